"""Correcting a puzzle in the terminal."""
