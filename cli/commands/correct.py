"""`glyph-photo correct`."""

from __future__ import annotations

import sys

import typer

from ..jobs.job import Job
from ..terminal import console
from .gather import job_options, with_option_groups


@with_option_groups(job=job_options)
def correct(job: Job) -> None:
    """Fix misread cells and words in the terminal, save the document, then go on as solve.

    It walks the doubts, and takes one command a line, also from a pipe: 3,7=Q, add WORD, \
remove WORD, fix OLD=NEW, words, keep all, delete row 1, insert column 4 ABCD, undo, \
redo, save, quit.

    Example: glyph-photo correct puzzle.jpg
    """
    # These load NumPy and Pillow, which --help must not wait for.
    from ..correcting import dialogue
    from ..correcting.correction import Correction
    from ..jobs import steps
    from ..jobs.loading import load_input

    loaded = load_input(job)
    is_interactive = console.is_terminal(sys.stdin)
    if is_interactive and job.puzzle_number is None and len(loaded.document.puzzles) > 1:
        index = dialogue.ask_which_puzzle(loaded.document.solutions)
    else:
        index = steps.choose_puzzle(job, loaded, needed_by="correct") or 0
    correction = Correction(job, loaded, index)
    try:
        if is_interactive:
            dialogue.Dialogue(correction).run()
        else:
            correction.run_piped()
    except BaseException:  # Ctrl-C above all
        if correction.has_unsaved_edits:
            correction.save_or_rescue()
        raise
    raise typer.Exit(correction.finish())
