"""Proofs in first-order logic with arithmetic, for what takes more than word-for-word steps."""
