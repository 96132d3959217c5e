"""`glyph-photo batch`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from ..terminal import console
from . import options

_BOOK = "The book"

Inputs = Annotated[
    list[Path],
    typer.Argument(
        metavar="INPUT...",
        help="PDFs, multi-page TIFFs, photos, or folders of them.",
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


def batch(
    inputs: Inputs,
    out: Out,
    jobs: Jobs = None,
    pages: Pages = None,
    force: Force = False,
    words: options.Words = None,
    words_file: options.WordsFile = None,
    dictionary: options.Dictionary = None,
    mode: options.Mode = "auto",
    min_length: options.MinLength = None,
    lang: options.Lang = "en",
    password: options.Password = None,
    style: options.Style = "fill",
) -> None:
    """Solve whole books. Run it again to resume, or to take in corrections.

    Example: glyph-photo batch book.pdf --out solved
    """
    from ...ocr.options import ReadOptions
    from ...solver.languages import language
    from ...solver.search.dictionary import load_dictionary
    from ..batch.closing import close
    from ..batch.order import PageRanges
    from ..batch.results import SolveOptions
    from ..batch.run import Request, run_batch
    from ..batch.workers import core_count
    from ..jobs.inputs import given_words

    options.check_one_list(words, words_file, dictionary)
    chosen, lang = PageRanges.parse(pages), language(lang).code
    listed = given_words(words, words_file, lang)
    if dictionary is not None:
        load_dictionary(dictionary, frozenset())  # refuse a bad one now, not on every page
        listed = ()
    reading = ReadOptions(lang, mode, listed)
    solving = SolveOptions(dictionary, min_length, style)
    request = Request(inputs, out, chosen, jobs or core_count(), force, password, reading, solving)
    try:
        outcome = run_batch(request)
    except KeyboardInterrupt:
        console.note("Interrupted. Run the same command to go on from here.")
        raise
    raise typer.Exit(close(outcome, out))
