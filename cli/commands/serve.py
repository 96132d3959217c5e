"""`glyph-photo serve`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from ...ocr.options import ReadOptions
from ...solver.drawing.options import DrawOptions
from ...solver.errors import UsageError
from ..jobs.content import STDIN
from ..terminal import console
from . import options
from .gather import reading_options, with_option_groups


@with_option_groups(read_options=reading_options)
def serve(
    read_options: ReadOptions,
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
        str | None, Option("--host", metavar="H", help="The address to listen on: 127.0.0.1.")
    ] = None,
    phone: Annotated[
        bool, Option("--phone", help="Listen on the local network, and print a QR code.")
    ] = False,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    hide_answers: Annotated[
        bool, Option("--hide-answers", help="Start with the answers hidden, and give hints.")
    ] = False,
    page: options.Page = None,
    style: Annotated[
        Literal["fill", "outline"], Option("--style", help="How words are ringed.")
    ] = "fill",
    paper: options.Paper = None,
) -> None:
    """Solve and correct a puzzle in the browser.

    Corrections are saved at once: to INPUT when that is a document,
    else to a new <stem>.solved.json in the current folder.

    Example: glyph-photo serve puzzle.jpg
    """
    # These load the web server, which --help must not wait for.
    from ..web import server
    from ..web.server_state import ServerState
    from ..web.workspace import Workspace

    if source == STDIN:
        raise UsageError("serve does not read standard input. Paste the grid into its page.")
    if source and source.is_dir() and (read_options.words or page):
        raise UsageError("--words, --words-file and --page are for one puzzle, not for a folder.")
    if host == "":
        raise UsageError("--host is empty. Give an address, such as 127.0.0.1.")
    host = host or ("0.0.0.0" if phone else "127.0.0.1")
    phone_hosts = server.addresses_for_a_phone(host) if phone else []
    # A list belongs to INPUT, and not to the next picture that is dropped on the page.
    for_uploads = replace(read_options, words=None) if source else read_options
    workspace = Workspace(ServerState(for_uploads, DrawOptions(style, paper=paper), hide_answers))
    with server.listen(host, port) as listener:
        if source:
            workspace.open_path(source, replace(read_options, page=page))
            _mention_earlier_corrections(source)
        server.run(workspace, listener, host, not no_browser, phone_hosts)


def _mention_earlier_corrections(source: Path) -> None:
    from ..web.saving import stem_of  # as above, not for --help

    earlier = Path(f"{stem_of(source.name)}.solved.json")
    if source.is_file() and earlier.is_file() and not earlier.samefile(source):
        console.note(
            f"{earlier} is left as it is. To go on from it: "
            f"glyph-photo serve {console.as_argument(earlier)}"
        )
