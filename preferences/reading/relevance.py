"""Which saved preferences bear on a message."""

RELEVANT = 0.5
