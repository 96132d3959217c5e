"""Trains the glyph network on rendered fonts: `python -m tools.training`."""
