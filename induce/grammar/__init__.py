"""A learned grammar: its parsing pipeline, its summary and its file."""
