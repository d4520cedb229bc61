"""SVI, MCMC and checkpoints: from a space of grammars to a posterior over it."""
