"""What to do in the editor about an error or a concern, by its code."""

from __future__ import annotations

from ...solver.errors import GlyphPhotoError, NoPuzzleError, UnreadableGridError
from ...solver.formats.json_fields import Json
from ...solver.model.concerns import as_concern

PASSWORD_CODES = ("password", "wrong-password")
_NO_GRID = "No grid of letters was found"

_FOR_ERRORS = {
    "blurred": "Hold the camera still, in good light, and tap the grid to focus.",
    "too-small": "Go closer, so that the puzzle fills the picture.",
    "unknown-script": "You can still type the grid.",
    "illegible": "You can still type the grid.",
    "too-large": "Crop to a part of it.",
    "no-puzzle": "Take the whole grid, flat, sharp and in even light, or show where it is.",
    "no-puzzle-as-framed": "Check the box and which way is up, or place the corners.",
    "password": "Type it in.",
    "wrong-password": "Try again.",
    "corners": "Put a handle on the middle of each corner letter.",
    "no-such-dictionary": "Choose another language.",
    "too-many-paths": "Use shorter words, or let words run in straight lines.",
    "too-many-matches": "Use a shorter list.",
    "wrong-encoding": "Save it as UTF-8.",
}

# A sentence, and the buttons that go with it: see REMEDIES in static/editor/main.js.
_FOR_CONCERNS: dict[str, tuple[str, ...]] = {
    "many-doubts": ("Check them, or take a sharper, closer picture.", "retake"),
    "poor-picture": ("Compare the letters with the page.", "retake"),
    "grid-cut-off": ("If so, step back a little.", "retake"),
    "doubtful-edge": ("Choose a cell there to delete or insert a row or column.", "corners"),
    "may-go-on": ("If so, step back a little.", "retake"),
    "labels-dropped": ("If they are cells, place the grid by its corners.", "corners"),
    "gaps": ("If the picture has a letter there, choose the gap and type it.", "corners"),
    "covered": ("Clear the page, or type what is hidden.", "retake", "corners"),
    "rows-are-words": ("If the puzzle is elsewhere in the picture, crop to it.", "crop"),
    "maybe-no-puzzle": ("", "retake", "crop"),
    "unread-grid": ("", "retake", "crop"),
    "too-large": ("Read a part of it.", "crop"),
    "foreign-letters": ("Choose its language.", "rules"),
    "list-cut-off": ("If so, add the rest.", "list", "retake"),
    "unread-lines": ("Add the words that are lacking.", "list"),
    "doubtful-list": ("Compare it with the page.", "list"),
    "no-list": ("Type it, paste it or add a photo of it.", "adopt", "list"),
    "list-lacks-words": ("Compare it with the page.", "adopt", "list"),
    "unexplained-grid": ("Check its letters and its language.", "rules", "retake"),
    "guessed-rules": ("", "rules"),
    "no-cover": ("Check its letters and its language.", "rules"),
    "wrap-would-find": ("", "wrap"),
    "paths-would-find": ("", "rules"),
    "code-page": ("If its letters look wrong, save it as UTF-8.",),
    "no-dictionary": ("Add the words to find, or choose another language.", "rules"),
}


def explain(error: Exception) -> str:
    if not isinstance(error, GlyphPhotoError):
        return f"This is a bug in glyph-photo ({type(error).__name__}: {error}). Please report it."
    if error.code not in _FOR_ERRORS:
        return str(error)
    is_gridless = error.code.startswith("no-puzzle")
    return f"{f'{_NO_GRID}.' if is_gridless else error.cause} {_FOR_ERRORS[error.code]}"


def heading(error: NoPuzzleError) -> str:
    return (
        "This grid cannot be read" if isinstance(error, UnreadableGridError) else "No puzzle found"
    )


def note(warning: str, impossible: set[str]) -> Json:
    """Describe a concern with its advice, leaving out the `impossible` remedies."""
    advice, *remedies = _FOR_CONCERNS.get(as_concern(warning).code, ("",))
    return {
        "text": f"{warning} {advice}".rstrip(),
        "remedies": [remedy for remedy in remedies if remedy not in impossible],
    }
