"""What a batch folder keeps between runs."""
