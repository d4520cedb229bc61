"""JAX's set-up, compiled programs, and clusters of hosts."""
