"""The scripts that rebuild the weights which the packages ship."""
