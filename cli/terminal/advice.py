"""What to do on the command line about an error or a concern, by its code."""

from __future__ import annotations

from ...solver.errors import GlyphPhotoError
from ...solver.model.concerns import as_concern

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
    "which-list-page": "Name it with --words-page N.",
    "debug-folder": "Give --debug another.",
    "no-such-dictionary": "Give --dictionary a language, such as english, or a word file.",
    "too-many-paths": "Use shorter words, or --mode line.",
    "too-many-matches": "Use a shorter list or a larger --min-length.",
    "many-doubts": "Check them, or take a sharper, closer picture.",
    "grid-cut-off": "If so, take it again from further away.",
    "gaps": "If the picture has letters there, check the rows around them.",
    "too-large": "Read a part of it with --crop.",
    "foreign-letters": "Name the language with --lang.",
    "list-cut-off": "If so, take it again from further away, or give the list with --words.",
    "no-dictionary": "Give your own with --dictionary FILE.",
}


def explained(error: GlyphPhotoError) -> str:
    return f"{error.cause} {_ADVICE[error.code]}" if error.code in _ADVICE else str(error)


def advised(warning: str) -> str:
    return " ".join(filter(None, (warning, _ADVICE.get(as_concern(warning).code))))
