"""A posterior: storing it, reading it and generating from it."""
