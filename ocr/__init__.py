"""Picture to puzzles."""

from .api import PuzzlePage, read, read_book

__all__ = ["PuzzlePage", "read", "read_book"]
