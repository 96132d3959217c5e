"""The QR code of the editor's address, for the terminal and for the start screen."""

from __future__ import annotations

import io

import segno

from ..terminal import console
from ..terminal.console import Span

_QUIET_ZONE = 2  # modules around the code
_BLACK, _WHITE = 16, 231  # of the 256-colour palette, which no theme changes


def print_code(url: str) -> None:
    """Print white blocks on black, so that the code scans on any background."""
    code, text = segno.make(url), io.StringIO()
    if console.can_print("▀▄█"):
        code.terminal(text, border=_QUIET_ZONE, compact=True)
        console.show([Span(line, fg=_WHITE, bg=_BLACK)] for line in text.getvalue().splitlines())
    else:
        code.terminal(text, border=_QUIET_ZONE)
        console.write(text.getvalue())


def code_as_svg(url: str) -> bytes:
    image = io.BytesIO()
    segno.make(url).save(image, kind="svg", border=_QUIET_ZONE, light="white", omitsize=True)
    return image.getvalue()
