"""Text that has no tags."""
