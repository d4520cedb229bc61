"""The space of grammars for a corpus."""
