"""Search parsed text with the query language of Grew-match. Nothing here needs JAX."""
