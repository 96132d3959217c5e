"""What to do on the command line about an error or a concern, by its code."""

from __future__ import annotations

from ...solver.errors import GlyphPhotoError
from ...solver.model.concerns import as_concern

_OTHER_ENCODING = "If its letters look wrong, name another with --encoding."
_CHECK_THE_LIST = (
    "Compare the list with the page. Give the right one with --words, or edit it with "
    "glyph-photo correct."
)
_PLACE_THE_GRID = "mark the grid's corners in glyph-photo serve, or with --corners"
_READ_IT_ANYWAY = "Take {} picture. To read this one anyway, " + _PLACE_THE_GRID + "."
_TAKE_IN_MORE = "If the grid is cut off, take a picture that shows all of it."
_CROP_TO_THE_PUZZLE = "If the puzzle is elsewhere in the picture, choose that part with --crop."
_ADVICE = {
    "no-puzzle": f"Take a sharp picture of the whole grid, or {_PLACE_THE_GRID}.",
    "no-puzzle-as-framed": "Check --rotate and --crop.",
    "password": "Give it with --password.",
    "wrong-password": "Check --password.",
    "rotate": "--rotate takes 0, 90, 180 or 270.",
    "crop": "--crop takes X,Y,WIDTH,HEIGHT, such as 100,250,1800,1800.",
    "corners": "--corners takes X1,Y1,X2,Y2,X3,Y3,X4,Y4: the corner cells' centres, clockwise.",
    "size": "--size takes rows by columns, such as 12x15.",
    "lone-size": "Give --corners too.",
    "archive": "For a ZIP or CBZ of pages, use glyph-photo batch. Export others as PDF or CSV.",
    "which-list-page": "Name it with --list-page N.",
    "which-puzzle": "Choose it with --puzzle N.",
    "debug-folder": "Give --debug another folder.",
    "no-such-dictionary": "Give --dictionary a language, such as english, or a word file.",
    "too-many-paths": "Use shorter words, or --mode line.",
    "too-many-matches": "Use a shorter list or a larger --min-length.",
    "many-doubts": "Check them, or take a sharper, closer picture.",
    "grid-cut-off": _TAKE_IN_MORE,
    "may-go-on": _TAKE_IN_MORE,
    "labels-dropped": f"If they are cells, {_PLACE_THE_GRID}.",
    "gaps": "If the picture has letters there, add each with --set ROW,COLUMN=LETTER.",
    "too-large": "Read a part of it with --crop.",
    "blurred": _READ_IT_ANYWAY.format("a sharper"),
    "too-small": _READ_IT_ANYWAY.format("a closer"),
    "unknown-script": "Type the grid into a text file, and solve that.",
    "illegible": "Type the grid into a text file, and solve that.",
    "foreign-letters": "Name the language with --lang.",
    "list-cut-off": "Take a picture that shows the whole list, or give it with --words.",
    "no-dictionary": "Give your own with --dictionary FILE.",
    "wrong-encoding": "Save it as UTF-8, or name its encoding with --encoding.",
    "code-page": _OTHER_ENCODING,
    "poor-picture": "Check the grid, or take a sharper, closer picture.",
    "doubtful-edge": f"If the grid is wrong there, {_PLACE_THE_GRID}.",
    "covered": f"Take a picture with nothing in the way, or {_PLACE_THE_GRID} and --size.",
    "rows-are-words": _CROP_TO_THE_PUZZLE,
    "maybe-no-puzzle": _CROP_TO_THE_PUZZLE,
    "unread-grid": f"Take a closer picture of it, or {_PLACE_THE_GRID}.",
    "unread-lines": _CHECK_THE_LIST,
    "doubtful-list": _CHECK_THE_LIST,
    "no-list": "If the puzzle has a list, give it with --words or --words-file.",
    "list-lacks-words": _CHECK_THE_LIST,
    "unexplained-grid": "Check the letters, name the language with --lang, or try --mode path.",
    "guessed-rules": "Choose the rules with --mode or --game.",
    "no-cover": "Check the letters and the language, or give the words you know with --words.",
    "wrap-would-find": "Try --wrap.",
    "paths-would-find": "Try --mode path.",
    "only-as-path": "Draw it with --mode path.",
    "not-listed": "Add it with --words.",
    "too-short": "Lower that with --min-length.",
    "not-in-dictionary": "Look for it with --words.",
}


def explained(error: GlyphPhotoError) -> str:
    """Return an error's cause, with the next step that suits the command line."""
    return f"{error.cause} {_ADVICE[error.code]}" if error.code in _ADVICE else str(error)


def code_page_note(name: str, code_page: str) -> str:
    return f"{name} was read as {code_page}. {_OTHER_ENCODING}"


def advice_for(code: str) -> str:
    return _ADVICE.get(code, "")


def advised(warning: str) -> str:
    """Return a warning followed by its next step, if it has one."""
    return " ".join(filter(None, (warning, advice_for(as_concern(warning).code))))
