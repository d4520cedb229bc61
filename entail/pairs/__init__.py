"""Pairs of phrases: built-in tasks, and the files of users."""
