"""The PDF back end."""
