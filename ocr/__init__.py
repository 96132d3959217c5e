"""Picture to puzzles."""
