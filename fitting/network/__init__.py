"""Pretrain the network on real treebanks, and on languages made up from them."""
