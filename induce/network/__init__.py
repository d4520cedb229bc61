"""The pretrained network: what it reads of a text and of the user's trees, and its scores."""
