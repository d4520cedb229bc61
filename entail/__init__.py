"""Score whether one phrase entails another."""
