"""Finding the faults of a puzzle itself, as a publisher would before printing it."""
