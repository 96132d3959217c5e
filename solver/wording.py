"""Phrases that every front end shares."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    """Return a phrase such as "1 word" or "1,200 words"."""
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def name_position(position: tuple[int, int]) -> str:
    """Return a position as people read it, counted from 1: "row 3, column 7"."""
    return f"row {position[0] + 1}, column {position[1] + 1}"


def in_a_sentence(items: Sequence[str], conjunction: str = "and") -> str:
    """Return a phrase such as "A", "A and B" or "A, B and C"."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"
