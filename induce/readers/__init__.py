"""Readers of corpus files and treebanks, with one module for each family of formats."""
