"""From a corpus to the counts of a space."""
