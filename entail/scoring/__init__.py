"""Score phrases with composition models and measures, and report the scores."""
