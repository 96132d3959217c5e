"""Puzzles as text: typed grids, word lists and the saved document."""
