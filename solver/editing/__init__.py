"""A person's corrections."""
