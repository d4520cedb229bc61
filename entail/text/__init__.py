"""Read and tag English text, and hold what is known of a language."""
