"""From phrases to scores, tables and verdicts."""
