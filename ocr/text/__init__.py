"""The text around the grids."""
