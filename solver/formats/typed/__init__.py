"""Typed puzzles."""
