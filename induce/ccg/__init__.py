"""Categories, combinators and derivations."""
