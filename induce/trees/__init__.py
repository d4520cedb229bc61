"""Dependency arcs, their labels and their confidences."""
