"""From English text to tagged sentences."""
