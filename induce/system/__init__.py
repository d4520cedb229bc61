"""What any stage needs of the machine: files, the cache, locks and JAX."""
