"""`glyph-photo solve`."""

from __future__ import annotations

import typer

from ..jobs.job import Job
from .gather import job_options, with_option_groups


@with_option_groups(job=job_options)
def solve(job: Job) -> None:
    """Read a puzzle, find its words, print them and draw them on the picture.

    With neither -o nor --json, a picture, PDF or document writes <stem>.solved.jpg here. \
A PDF with a password writes <stem>.solved.pdf, with the same password.

    Example: glyph-photo solve puzzle.jpg -o solved.png
    """
    # These load NumPy and Pillow, which --help must not wait for.
    from ..jobs import printing, steps
    from ..jobs.loading import load_input

    loaded = load_input(job)
    index = steps.choose_puzzle(job, loaded, needed_by="--set" if job.settings else None)
    if index is not None:
        loaded = steps.with_puzzle(loaded, index, steps.set_cells(job, loaded, index))
    loaded, written = steps.solve_and_write(job, loaded, index, steps.output_paths(job, loaded))
    raise typer.Exit(printing.print_results(job, loaded, written))
