"""SVI, MCMC and their checkpoints."""
