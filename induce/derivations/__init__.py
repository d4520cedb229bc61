"""From the chart to derivations."""
