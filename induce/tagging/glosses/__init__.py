"""What a gloss says of its word before anything is tagged: its likely tags, and its features."""

from induce.tagging.glosses.features import ud_features
from induce.tagging.glosses.model import gloss_language, gloss_log_probabilities
from induce.tagging.glosses.reading import Gloss, read_gloss

__all__ = ["Gloss", "gloss_language", "gloss_log_probabilities", "read_gloss", "ud_features"]
