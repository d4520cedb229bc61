"""One reader for each family of corpus formats. None of them guesses: each is given a layout."""
