"""Builds the tables in solver/data/frequencies."""
