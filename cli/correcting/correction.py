"""One puzzle under correction: its edits, and where they are saved."""

from __future__ import annotations

import sys
from dataclasses import replace
from pathlib import Path

from ...solver.editing.edits import confirm_cell, parse_setting, set_cell
from ...solver.editing.history import History, run_command
from ...solver.errors import InputError, OutputError, UsageError
from ...solver.files import code_page_for, decode_text
from ...solver.formats.safe_save import DocumentWriter
from ...solver.model.frames import Position
from ...solver.model.puzzle import Puzzle
from ...solver.model.solution import Solution
from ..jobs import outputs, printing, steps
from ..jobs.content import STDIN
from ..jobs.inputs import Loaded
from ..jobs.job import Job
from ..terminal import console
from ..terminal.advice import explained
from ..terminal.console import Line, Span
from .keyboard import QUIT
from .screen import list_lines

_LONGEST_LINE = 100_000  # bytes


class Correction:
    def __init__(self, job: Job, loaded: Loaded, index: int) -> None:
        self._job, self._opened, self._index = job, loaded, index
        self._writer = DocumentWriter()
        paths = steps.output_paths(job, loaded)
        self._documents = list(filter(outputs.is_document, paths)) or [self._default_document()]
        for path in self._documents:
            outputs.check_parent(path)  # now, before any work is at stake
        self._paths = list(dict.fromkeys([*self._documents, *paths]))
        self._saved = loaded.document.puzzles[index]
        self._history = History(self._saved)
        self.loaded = loaded
        self.change(steps.set_cells(job, loaded, index))

    @property
    def puzzle(self) -> Puzzle:
        return self._history.current

    @property
    def solution(self) -> Solution:
        return self.loaded.document.solutions[self._index]

    @property
    def has_unsaved_edits(self) -> bool:
        return self.puzzle != self._saved

    def change(self, puzzle: Puzzle) -> None:
        self._history.push(puzzle)
        self._solve_again()

    def set(self, position: Position, text: str) -> None:
        """Set a cell. Giving it the letter that it already has confirms it and its look-alikes."""
        puzzle, (row, column) = set_cell(self.puzzle, position, text), position
        if puzzle.grid[row][column] == self.puzzle.grid[row][column] is not None:
            puzzle = confirm_cell(replace(self.solution, puzzle=self.puzzle), position)
        self.change(puzzle)

    def run(self, line: str) -> list[Line]:
        """Run one command other than `quit`, and return its reply. An error changes nothing."""
        if line.lower() == "save":
            return self.save()
        if line.lower() == "words":
            return list_lines(self.solution)
        if line[:1].isdigit():
            self.set(*parse_setting(line))
        else:
            run_command(self._history, line)
            self._solve_again()
        return []

    def run_piped(self) -> None:
        """Run the commands on standard input, passing over those that are wrong."""
        code_page = code_page_for(self._job.read_options.encoding, self._job.read_options.lang)
        lines = iter(lambda: sys.stdin.buffer.readline(_LONGEST_LINE), b"") if sys.stdin else ()
        for number, data in enumerate(lines, 1):
            try:
                line = decode_text(data, "It", code_page).strip()
                if line.lower() in QUIT:
                    return
                if line and not line.startswith("#"):
                    console.tell(self.run(line))
            except (UsageError, InputError) as error:
                console.warn(f"Line {number} changes nothing. {explained(error)}")

    def save(self) -> list[Line]:
        """Save the document, and return the lines that report success or failure."""
        _, written = self._write(self._documents)
        lines = [console.warning_line(notice) for notice in written.notices]
        lines += [console.error_line(explained(error)) for error in written.failures.values()]
        if written.paths:
            lines.append(("Saved ", Span(", ".join(map(str, written.paths)), bold=True)))
        return lines

    def save_or_rescue(self) -> None:
        console.tell(self.save())
        console.tell(self._rescue())

    def finish(self) -> int:
        """Write and print everything, and return the exit code."""
        loaded, written = self._write(self._paths)
        rescued = self._rescue()
        try:
            return printing.print_results(self._job, loaded, written)
        finally:
            console.tell(rescued)

    def _write(self, paths: list[Path]) -> tuple[Loaded, outputs.OutputWriter]:
        loaded, written = steps.solve_and_write(
            self._job, self.loaded, self._index, paths, self._writer
        )
        if any(path in written.paths for path in self._documents):
            self._saved = self.puzzle
        return loaded, written

    def _rescue(self) -> list[Line]:
        """Put edits that could not be saved in another file or, failing that, on the screen."""
        if not self.has_unsaved_edits:
            return []
        try:
            path = outputs.rescue(self.loaded.document, self._documents[0].name)
        except OutputError as error:
            rows = [(" ".join(text or "." for text in row),) for row in self.puzzle.grid]
            typed = [(), *rows, (), (", ".join(self.puzzle.words),)]
            return [console.error_line(f"{error} Copy them from here, as a typed grid:"), *typed]
        return [("Your corrections are safe in ", Span(str(path), bold=True))]

    def _current(self) -> Loaded:
        return steps.with_puzzle(self._opened, self._index, self.puzzle)

    def _solve_again(self) -> None:
        loaded = self._current()
        try:
            _ = loaded.document.solutions
        except InputError:  # the edit took the search past a limit
            if self._history.past:
                self._history.undo()
            raise
        self.loaded = loaded

    def _default_document(self) -> Path:
        source = self._job.source
        if self._opened.kind == "document" and source != STDIN and source.is_file():
            return source
        path = outputs.default_path(source, self._opened, ".json")
        outputs.check_paths([path], [source, self._job.words_file])
        return path
