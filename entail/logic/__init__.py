"""From two sentences to a verdict: parse, align, compare step by step, and weigh the steps."""
