"""Puzzles redrawn on paper: answer keys and word cards."""
