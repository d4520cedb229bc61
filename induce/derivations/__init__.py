"""The chart parser, and the generation of sentences."""
