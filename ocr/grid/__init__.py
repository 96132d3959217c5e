"""Finding the grids of a page."""
