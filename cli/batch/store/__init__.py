"""What a batch folder keeps between runs: readings, documents and a manifest of its files."""
