"""From sentences to derivations and trees."""
