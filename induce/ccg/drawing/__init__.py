"""Derivations as pictures, for the terminal and the browser."""
