"""Sentences, their annotations and their tag sets."""
