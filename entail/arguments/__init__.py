"""From sentences to verbs and adjectives with their arguments."""
