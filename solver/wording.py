"""Phrases that every front end shares."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def name_position(position: tuple[int, int]) -> str:
    """A position as people read it, counted from 1."""
    return f"row {position[0] + 1}, column {position[1] + 1}"
