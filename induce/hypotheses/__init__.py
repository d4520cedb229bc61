"""The space of grammars that a corpus allows."""
