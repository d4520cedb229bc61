"""The stages of training, and the choice of what to teach next."""
