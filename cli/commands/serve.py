"""`glyph-photo serve`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ...ocr.options import ReadOptions
from ...solver.errors import UsageError
from ..terminal import console
from . import options
from .gather import gathers, reading_options


@gathers(reading=reading_options)
def serve(
    reading: ReadOptions,
    source: Annotated[
        Path | None,
        Argument(
            metavar="[INPUT | DIR]",
            help="A picture, a PDF, a typed grid, a document, or the folder that batch wrote.",
            readable=False,
        ),
    ] = None,
    port: Annotated[
        int, Option("--port", metavar="N", min=0, max=65535, help="0 takes any free port.")
    ] = 0,
    host: Annotated[
        str, Option("--host", metavar="H", help="The address to listen on.")
    ] = "127.0.0.1",
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    page: options.Page = None,
    style: options.Style = "fill",
) -> None:
    """Solve and correct a puzzle in the browser.

    Corrections are saved at once: to INPUT when that is a document,
    else to a new <stem>.solved.json in the current folder.

    Example: glyph-photo serve puzzle.jpg
    """
    from ...solver.drawing.options import DrawOptions
    from ..jobs.inputs import STDIN
    from ..web import server
    from ..web.workspace import Workspace

    if source == STDIN:
        raise UsageError("serve does not read standard input. Paste the grid into its page.")
    if source and source.is_dir() and (reading.words or page):
        raise UsageError("--words, --words-file and --page are for one puzzle, not for a folder.")
    if not host:
        raise UsageError("--host is empty. Give an address, such as 127.0.0.1.")
    # A list belongs to INPUT, and not to the next picture that is dropped on the page.
    workspace = Workspace(replace(reading, words=None) if source else reading, DrawOptions(style))
    with server.listen(host, port) as listener:
        if source:
            workspace.open_path(source, replace(reading, page=page))
            _mention_earlier_corrections(source)
        server.run(workspace, listener, host, not no_browser)


def _mention_earlier_corrections(source: Path) -> None:
    from ..web.saving import stem_of

    earlier = Path(f"{stem_of(source.name)}.solved.json")
    if source.is_file() and earlier.is_file() and not earlier.samefile(source):
        console.note(
            f"{earlier} is left as it is. To go on from it: "
            f"glyph-photo serve {console.as_argument(earlier)}"
        )
