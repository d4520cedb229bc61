"""UD's enhanced dependencies: the graph that a labelled tree implies, and the DEPS column."""
