"""From the grammar's derivations to labelled trees with calibrated confidences."""
