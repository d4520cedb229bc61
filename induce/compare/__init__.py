"""`induce compare`: the model with and without shared base distributions."""
