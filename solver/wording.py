"""Phrases that every front end shares."""


def counted(number: int, noun: str) -> str:
    """Return a phrase such as "1 word" or "1,200 words"."""
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def name_position(position: tuple[int, int]) -> str:
    """Return a position as people read it, counted from 1: "row 3, column 7"."""
    return f"row {position[0] + 1}, column {position[1] + 1}"
