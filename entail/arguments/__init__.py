"""Extract verbs and adjectives, with their arguments, from sentences."""
