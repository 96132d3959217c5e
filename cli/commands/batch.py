"""`glyph-photo batch`."""

from __future__ import annotations

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ...ocr.options import ReadOptions
from ...solver.drawing.options import DrawOptions
from ...solver.proofing.options import ProofOptions
from ..terminal import console
from .gather import drawing_options, proofing_options, reading_options, with_option_groups

_BOOK = "The book"

Inputs = Annotated[
    list[Path],
    typer.Argument(
        metavar="INPUT...",
        help="PDFs, multi-page TIFFs, .zip and .cbz archives, photos, or folders of them.",
        readable=False,
    ),
]
Out = Annotated[
    Path,
    typer.Option(
        "--out",
        metavar="DIR",
        help="The folder for solved.pdf, report.html, summary.csv and the pages' documents.",
        readable=False,
        rich_help_panel=_BOOK,
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs",
        metavar="N",
        min=1,
        help="Pages to read at once. Default: one a core.",
        rich_help_panel=_BOOK,
    ),
]
Pages = Annotated[
    str | None,
    typer.Option(
        "--pages",
        metavar="5-84",
        help="Read only these pages of each book: 5-84, or 1,4,10-.",
        rich_help_panel=_BOOK,
    ),
]
Force = Annotated[
    bool,
    typer.Option(
        "--force", help="Read every page again. Corrections are kept.", rich_help_panel=_BOOK
    ),
]
Keys = Annotated[
    bool,
    typer.Option(
        "--keys",
        help="Also write keys.pdf, with four redrawn answer keys to a page.",
        rich_help_panel=_BOOK,
    ),
]


@with_option_groups(
    read_options=reading_options, drawing=drawing_options, proofing=proofing_options
)
def batch(
    inputs: Inputs,
    out: Out,
    read_options: ReadOptions,
    drawing: DrawOptions,
    proofing: ProofOptions | None,
    jobs: Jobs = None,
    pages: Pages = None,
    force: Force = False,
    keys: Keys = False,
) -> None:
    """Solve whole books. Run it again to resume, or to take in corrections.

    Example: glyph-photo batch book.pdf --out solved
    """
    # These load OpenCV and NumPy, which --help must not wait for.
    from ...solver.search.dictionary import load_dictionary
    from ..batch.final_summary import print_final_summary
    from ..batch.page_ranges import PageRanges
    from ..batch.page_solving import SolveOptions
    from ..batch.run import Request, run_batch
    from ..batch.windows import expand_wildcards
    from ..batch.workers import core_count

    if read_options.dictionary is not None:
        # Refuse a bad dictionary now, rather than failing on every page.
        load_dictionary(read_options.dictionary, frozenset(), read_options.encoding)
        read_options = replace(read_options, words=())  # the dictionary replaces any printed list
    inputs = list(expand_wildcards(inputs)) if sys.platform == "win32" else inputs
    chosen, workers = PageRanges.parse(pages), jobs or core_count()
    request = Request(
        inputs, out, chosen, workers, force, keys, SolveOptions(read_options, drawing, proofing)
    )
    try:
        outcome = run_batch(request)
    except KeyboardInterrupt:
        console.note("Interrupted. Run the same command to go on from here.")
        raise
    raise typer.Exit(print_final_summary(outcome, out))
