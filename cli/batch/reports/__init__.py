"""What a batch run writes for people."""
