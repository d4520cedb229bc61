"""Readers of interlinear text. Each yields records, which one function makes sentences of."""
