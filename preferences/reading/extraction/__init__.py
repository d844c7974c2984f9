"""The things that a cue speaks of."""
