"""The list and the grid check each other."""
