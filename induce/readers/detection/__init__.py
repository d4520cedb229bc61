"""What a file shows of its own layout, where the user has not named it."""
