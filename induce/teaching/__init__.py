"""Learning from trees that the user hands over."""
