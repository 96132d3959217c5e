"""The first step of `solve` and `correct`: check the options, then read the input."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ...solver.editing.edits import parse_setting
from ...solver.formats.document import Document
from ...solver.formats.word_list import is_from_encrypted_file
from ...solver.search.from_dictionary import default_dictionary
from ...solver.search.which_rules import choose_rules
from ..terminal import console, waiting
from ..terminal.advice import code_page_note, explained
from ..terminal.console import as_argument
from . import outputs
from .content import name_of
from .inputs import Loaded, load
from .job import Job


def load_input(job: Job) -> Loaded:
    """Check what can be checked at once, then read the input and pass on its warnings."""
    for setting in job.settings:
        parse_setting(setting)
    # A .json output may be the input document itself, so `output_paths` checks it later.
    for path in job.outputs:
        outputs.check_paths([path], inputs_of(job, with_source=not outputs.is_document(path)))
    if job.read_options.debug:
        _check_debug_folder(job.read_options.debug, inputs_of(job, with_source=True))
    loaded = load(job.source, job.read_options)
    if is_from_encrypted_file(job.read_options.words):
        loaded = replace(loaded, is_encrypted=True)
    _pass_on_warnings(job, loaded)
    _announce_dictionary_builds(loaded.document)
    return loaded


def _check_debug_folder(folder: Path, inputs: list[Path | None]) -> None:
    """Refuse a folder in which a picture of a reading stage would replace an input."""
    from ...ocr.debug import check_folder  # it loads OpenCV

    with suppress(OSError):
        check_folder(folder, (p for p in folder.glob("*.png") if outputs.is_among(p, inputs)))


def _pass_on_warnings(job: Job, loaded: Loaded) -> None:
    for warning in loaded.warnings:
        console.warn(warning)
    if loaded.code_page:
        console.note(code_page_note(name_of(job.source), loaded.code_page))
    if problem := loaded.picture_problem:
        console.warn(f"{explained(problem)} Without it, the words are drawn on a rendered grid.")
    for option in ("page", "rotate", "crop", "corners", "debug"):
        if loaded.kind != "picture" and getattr(job.read_options, option) is not None:
            console.warn(f"--{option} is for reading a picture, and is not used.")
    if (
        loaded.kind == "picture"
        and loaded.pages
        and loaded.pages.count > 1
        and not job.read_options.page
    ):
        console.note(
            f"This is page {loaded.page_number} of {loaded.pages.count}. Choose another with "
            f"--page N, or solve them all: glyph-photo batch {as_argument(job.source)} --out solved"
        )


def _announce_dictionary_builds(document: Document) -> None:
    boards = (p for p in document.puzzles if not (p.words or choose_rules(p, False).hides_words))
    for name in (
        [document.dictionary] if document.dictionary else set(map(default_dictionary, boards))
    ):
        waiting.announce_dictionary_build(name)


def inputs_of(job: Job, with_source: bool) -> list[Path | None]:
    return [job.source if with_source else None, job.words_file, job.avoid_file]
