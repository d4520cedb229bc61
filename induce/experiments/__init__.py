"""Whole runs: train, parse, score and compare."""
