"""The letter of each cell."""
