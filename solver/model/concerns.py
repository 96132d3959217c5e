"""What a person should know about a puzzle, beyond its doubtful cells and words.

Each sentence states a fact. The terminal and the editor look up their own advice by its code.
The `warnings` fields of a puzzle and of a solution hold concerns. A finding is something else: a
fault in the puzzle itself, which proofing found.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple, Self

About = Literal["grid", "list", "rules", "setup"]
Fields = Mapping[str, str | int]


class Kind(NamedTuple):
    about: About
    sentence: str
    of_solving: bool = False  # worked out at every solve, and so never read back from a document


KINDS = {
    "many-doubts": Kind("grid", "{doubtful} of {cells} cells are in doubt: {cause}."),
    "poor-picture": Kind("grid", "Some letters may be misread: {cause}."),
    "grid-cut-off": Kind(
        "grid", "The grid may be cut off at its {edges}: its letters run out of the picture."
    ),
    "doubtful-edge": Kind("grid", "It is not clear where the grid ends at its {edges}."),
    "may-go-on": Kind("grid", "The picture may cut the grid off at its {edges}: {reason}."),
    "labels-dropped": Kind(
        "grid",
        "The letters or numbers along the grid's {edges} were taken for labels and left out.",
    ),
    "gaps": Kind("grid", "The grid has gaps, the first at {place}."),
    "covered": Kind("grid", "Part of the grid is covered, so it may have more cells."),
    "rows-are-words": Kind("grid", "Its rows are all words, so this may be another kind of game."),
    "maybe-no-puzzle": Kind("grid", "This may not be a word puzzle: {reason}."),
    "unread-grid": Kind("grid", "The page has another grid, which cannot be read: {cause}."),
    "too-large": Kind("grid", "The grid is larger than can be read whole."),
    "foreign-letters": Kind("grid", "Some letters are not of this language's alphabet."),
    "list-cut-off": Kind("list", "The list may be cut off: its words run out of the picture."),
    "unread-lines": Kind("list", "The list may lack words: {lines} could not be read."),
    "doubtful-list": Kind("list", "The list may be wrong: {reason}."),
    "no-list": Kind("list", "No word list was found for this grid.", True),
    "list-lacks-words": Kind(
        "list", "The list may lack words: the grid also seems to hide {words}.", True
    ),
    "unexplained-grid": Kind(
        "grid",
        "No {language} words seem to be hidden in this grid. It may be no puzzle, or badly read.",
        True,
    ),
    "guessed-rules": Kind(
        "rules",
        "No known game has a board of {rows} by {columns}, so solving it as {rules} is a guess.",
        True,
    ),
    "no-cover": Kind(
        "rules",
        "No likely set of words uses every letter once, so only the confident words are shown.",
        True,
    ),
    "wrap-would-find": Kind(
        "rules", "{words} would be found if lines ran off one edge and on at the other.", True
    ),
    "paths-would-find": Kind("rules", "{count} missing words would be found if words bent.", True),
    # Why a word that was asked for is no match.
    "absent": Kind("list", "{word} is not {where}.{nearest}", True),
    "only-as-path": Kind(
        "rules", "{word} is there only as a path, from {start}, not as a line.{nearest}", True
    ),
    "not-listed": Kind("list", "{word} is {where}, but it is not on the list.", True),
    "too-short": Kind(
        "rules", "{word} is {where}, but it is shorter than {shortest} letters.", True
    ),
    "not-in-dictionary": Kind("list", "{word} is {where}, but it is not in the dictionary.", True),
    # Something to install.
    "code-page": Kind("setup", "{name} was read as {code_page}.", True),
    "no-tesseract": Kind("setup", "Tesseract is not installed, so {effect}. Run: {command}"),
    "no-language-data": Kind(
        "setup", "Tesseract has no data for {language}, so {effect}. Run: {command}"
    ),
    "no-dictionary": Kind(
        "setup",
        "There is no built-in dictionary for {language}, so English words were sought.",
        True,
    ),
}

# These rest on guesses, so they are dropped once a person has confirmed the puzzle.
FROM_GUESSES = ("no-list", "list-lacks-words", "unexplained-grid", "guessed-rules", "no-cover")
# Other sentences for the concerns that name a hidden word, or say how one runs.
SPOILER_FREE = {
    "list-lacks-words": "The list may lack words.",
    "wrap-would-find": "More words would be found if lines ran off one edge and on at the other.",
}


class Concern(str):
    """A sentence for the user that also knows its code, its subject and its fields."""

    about: About
    code: str
    fields: Fields

    def __new__(
        cls, message: str, about: About = "grid", code: str = "note", fields: Fields | None = None
    ) -> Self:
        self = super().__new__(cls, message)
        self.about, self.code, self.fields = about, code, dict(fields or {})
        return self

    @property
    def message(self) -> str:
        return str(self)

    @property
    def without_spoilers(self) -> Concern:
        return Concern(SPOILER_FREE.get(self.code, self), self.about, self.code, self.fields)


def concern(code: str, **fields: str | int) -> Concern:
    kind = KINDS[code]
    return Concern(kind.sentence.format(**fields), kind.about, code, fields)


def as_concern(warning: str) -> Concern:
    return warning if isinstance(warning, Concern) else Concern(warning)


def many_doubts(doubtful: int, cells: int, cause: str | int) -> tuple[Concern, ...]:
    """Return a concern if so many cells are in doubt that the picture itself is to blame."""
    if doubtful <= max(3, 0.05 * cells):
        return ()
    return (concern("many-doubts", doubtful=doubtful, cells=cells, cause=cause),)
