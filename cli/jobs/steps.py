"""The steps that `solve` and `correct` share: choose a puzzle, edit it, solve it and write it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...solver.drawing.options import DrawOptions
from ...solver.editing.edits import parse_setting, set_cell
from ...solver.errors import UsageError
from ...solver.exporting import password_of
from ...solver.formats.safe_save import DocumentWriter
from ...solver.formats.word_list import parse_words
from ...solver.model.puzzle import Puzzle
from ...solver.model.solution import Solution
from ...solver.proofing.checks import compare_on_page
from ...solver.proofing.documents import proof_document
from ...solver.search.solve import with_asked_words
from ...solver.wording import counted
from . import outputs
from .inputs import Loaded
from .job import Job
from .loading import inputs_of
from .outputs import OutputWriter


def choose_puzzle(job: Job, loaded: Loaded, needed_by: str | None) -> int | None:
    """Return the index of the one puzzle to work on, or None for all of them."""
    count = len(loaded.document.puzzles)
    if job.puzzle_number is not None:
        if job.puzzle_number > count:
            there = counted(count, "puzzle")
            raise UsageError(f"There is no puzzle {job.puzzle_number}: the page has {there}.")
        return job.puzzle_number - 1
    if needed_by and count > 1:
        raise UsageError(
            f"The page has {count} puzzles, and {needed_by} works on one. "
            f"Choose it with --puzzle 1 to {count}."
        )
    return 0 if count == 1 else None


def set_cells(job: Job, loaded: Loaded, index: int) -> Puzzle:
    """Return the chosen puzzle with the corrections of --set applied."""
    puzzle = loaded.document.puzzles[index]
    for setting in job.settings:
        puzzle = set_cell(puzzle, *parse_setting(setting))
    return puzzle


def with_puzzle(loaded: Loaded, index: int, puzzle: Puzzle) -> Loaded:
    """Return `loaded` with one puzzle replaced by a person's edited version of it."""
    document = loaded.document
    old = document.puzzles[index]
    if puzzle == old:
        return loaded
    dictionary = document.dictionary
    if dictionary and puzzle.words != old.words:
        # Someone who edits the list wants it to be used, with the rules unchanged.
        dictionary, puzzle = None, replace(document.solutions[index], puzzle=puzzle).pinned_puzzle
    puzzles = (*document.puzzles[:index], puzzle, *document.puzzles[index + 1 :])
    edited = replace(document, puzzles=puzzles, dictionary=dictionary, edited=True)
    return replace(loaded, document=edited)


def output_paths(job: Job, loaded: Loaded) -> list[Path]:
    """Return the files to write, after checking that none is an input."""
    paths = list(job.outputs)
    if not (paths or job.as_json or loaded.kind == "typed"):
        suffix = ".pdf" if password_of(loaded.original) else ".jpg"  # a PDF keeps the password
        paths.append(outputs.default_path(job.source, loaded, suffix))
    dictionary = loaded.document.dictionary
    inputs = inputs_of(job, with_source=loaded.kind != "document")
    inputs += [loaded.document.source, Path(dictionary) if dictionary else None]
    outputs.check_paths(paths, inputs, loaded.piped_picture)
    return paths


def solve_and_write(
    job: Job,
    loaded: Loaded,
    index: int | None,
    paths: Sequence[Path],
    writer: DocumentWriter | None = None,
) -> tuple[Loaded, OutputWriter]:
    """Solve the puzzles and write the files. The returned `loaded` has only the chosen puzzle."""
    files, document = OutputWriter(), loaded.document
    if job.proofing:
        document = proof_document(document, job.proofing, compare_on_page(document.solutions))
    # Saving a document over itself must not drop the puzzles that were not chosen.
    own = [p for p in paths if outputs.is_same_file(p, job.source) and loaded.kind == "document"]
    files.write(own, replace(loaded, document=document), job.draw_options, writer)
    if index is not None and len(document.puzzles) > 1:
        only = replace(document, puzzles=(document.puzzles[index],))
        document = only.with_solutions([document.solutions[index]]) if job.proofing else only
    options = split_asked_words(job.draw_options, document.solutions)
    asked = [with_asked_words(s, (*options.show, *options.hint)) for s in document.solutions]
    loaded = replace(loaded, document=document.with_solutions(asked))
    files.write((path for path in paths if path not in own), loaded, options, writer)
    return loaded, files


def split_asked_words(options: DrawOptions, solutions: Sequence[Solution]) -> DrawOptions:
    """Split the lists of --show and --hint into words, in the same way as that of --words."""

    def is_found(word: str) -> bool:
        return any(with_asked_words(solution, [word]).matches_of(word) for solution in solutions)

    def words_of(texts: Sequence[str]) -> tuple[str, ...]:
        words: list[str] = []
        for text in texts:
            for entry in parse_words(text, grid=solutions[0].puzzle) or [text]:
                is_run_on = not is_found(entry) and all(map(is_found, entry.split()))
                words += entry.split() if is_run_on else [entry]
        return tuple(dict.fromkeys(words))

    return replace(options, show=words_of(options.show), hint=words_of(options.hint))
