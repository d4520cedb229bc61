"""Learn a Combinatory Categorial Grammar from tagged sentences, and parse with it."""
