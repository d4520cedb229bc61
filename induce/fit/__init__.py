"""From a space of grammars to a posterior over it."""
