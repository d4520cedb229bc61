"""How well predicted trees agree with gold ones."""
