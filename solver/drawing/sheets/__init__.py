"""Puzzles redrawn on paper: answer keys, word cards and blank copies."""
