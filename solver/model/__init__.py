"""What a puzzle and its solution are."""
