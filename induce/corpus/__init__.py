"""Tagged sentences, and the files and treebanks that hold them."""
