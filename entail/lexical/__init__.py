"""Whether one word entails another: the evidence of a corpus, and of WordNet."""
