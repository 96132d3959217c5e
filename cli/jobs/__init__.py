"""One puzzle's way from its input to its outputs."""
