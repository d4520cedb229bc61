"""Infer a file's layout from its first lines, where the user has not named it."""
