"""Files, locks, downloads and errors. Nothing here imports JAX."""
