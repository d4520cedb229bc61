"""What the tagger reads in a word: its spelling, gloss and use, and the tags of words like it."""
