"""What to do on the command line about an error or a concern, by its code."""

from __future__ import annotations

from ...solver.errors import GlyphPhotoError
from ...solver.model.concerns import as_concern

_OTHER_ENCODING = "If its letters look wrong, name another with --encoding."
_CHECK_THE_LIST = "Compare it with the page, and mend it with correct or give it with --words."
_READ_IT_ANYWAY = "Take {} picture, or give its --corners to have it read as it is."
_ADVICE = {
    "no-puzzle": "Try a sharper picture of the whole grid, --crop to it, or give its --corners.",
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
    "debug-folder": "Give --debug another.",
    "no-such-dictionary": "Give --dictionary a language, such as english, or a word file.",
    "too-many-paths": "Use shorter words, or --mode line.",
    "too-many-matches": "Use a shorter list or a larger --min-length.",
    "many-doubts": "Check them, or take a sharper, closer picture.",
    "grid-cut-off": "If so, take it again from further away.",
    "may-go-on": "If so, take it again from further away.",
    "labels-dropped": "If they are cells, place the grid with --corners.",
    "gaps": "If the picture has letters there, check the rows around them.",
    "too-large": "Read a part of it with --crop.",
    "blurred": _READ_IT_ANYWAY.format("a sharper"),
    "too-small": _READ_IT_ANYWAY.format("a closer"),
    "unknown-script": "Type the grid into a text file, and solve that.",
    "foreign-letters": "Name the language with --lang.",
    "list-cut-off": "If so, take it again from further away, or give the list with --words.",
    "no-dictionary": "Give your own with --dictionary FILE.",
    "wrong-encoding": "Save it as UTF-8, or name its encoding with --encoding.",
    "code-page": _OTHER_ENCODING,
    "poor-picture": "Check the grid, or take a sharper, closer picture.",
    "doubtful-edge": "If the grid is wrong there, place it with --corners.",
    "covered": "Take it again with nothing in the way, or place it with --corners and --size.",
    "rows-are-words": "If the puzzle is elsewhere in the picture, --crop to it.",
    "maybe-no-puzzle": "If the puzzle is elsewhere in the picture, --crop to it.",
    "unread-grid": "Take a closer picture of it, or place it with --corners.",
    "unread-lines": _CHECK_THE_LIST,
    "doubtful-list": _CHECK_THE_LIST,
    "no-list": "If it has one, give it with --words or --words-file.",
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
    return f"{error.cause} {_ADVICE[error.code]}" if error.code in _ADVICE else str(error)


def code_page_note(name: str, code_page: str) -> str:
    return f"{name} was read as {code_page}. {_OTHER_ENCODING}"


def advised(warning: str) -> str:
    return " ".join(filter(None, (warning, _ADVICE.get(as_concern(warning).code))))
