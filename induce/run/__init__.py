"""One run of `induce`: train, parse, score and write a folder."""
