"""What the learner is told before it sees the text."""
