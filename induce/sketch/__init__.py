"""A short descriptive grammar, each of whose claims rests on the counts of a query."""
