"""Tokens, word classes and the tagger."""
