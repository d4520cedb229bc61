"""Count a corpus into a space."""
