"""One puzzle under correction: its edits, and where they are saved."""

from __future__ import annotations

import sys
from contextlib import suppress
from pathlib import Path

from ...solver.editing.history import History, run_command
from ...solver.errors import InputError, UsageError
from ...solver.files import decode_text, write_atomic
from ...solver.formats.document import Document
from ...solver.model.puzzle import Puzzle
from ...solver.model.solution import Solution
from ..jobs import outputs, steps
from ..jobs.inputs import STDIN, Loaded
from ..jobs.job import Job
from ..terminal import console
from ..terminal.console import Span

QUIT = ("quit", "exit")
_LONGEST_LINE = 100_000  # bytes


class Correction:
    def __init__(self, job: Job, loaded: Loaded, index: int) -> None:
        self._job, self._opened, self._index = job, loaded, index
        self._to_back_up: Path | None = None
        paths = steps.output_paths(job, loaded)
        self._documents = list(filter(outputs.is_document, paths)) or [self._default_document()]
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

    def run(self, line: str) -> None:
        """One line command other than `quit`. If it raises, nothing has changed."""
        if line.lower() == "save":
            self.save()
        else:
            run_command(self._history, line)
            self._solve_again()

    def run_piped(self) -> None:
        """Run the commands on standard input, passing over those that are wrong."""
        lines = iter(lambda: sys.stdin.buffer.readline(_LONGEST_LINE), b"") if sys.stdin else ()
        for number, data in enumerate(lines, 1):
            try:
                line = decode_text(data, "It").strip()
                if line.lower() in QUIT:
                    return
                if line and not line.startswith("#"):
                    self.run(line)
            except (UsageError, InputError) as error:
                console.warn(f"Line {number} changes nothing. {error}")

    def save(self) -> None:
        self._back_up()
        steps.write(self._job, self._current(), self._index, self._documents)
        self._saved = self.puzzle
        console.note("Saved ", Span(", ".join(map(str, self._documents)), bold=True))

    def finish(self) -> None:
        self._back_up()
        steps.finish(self._job, self.loaded, self._index, self._paths)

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
        self._to_back_up = path
        return path

    def _back_up(self) -> None:
        """Starting again from a picture must not cost the corrections saved from it before."""
        path, self._to_back_up = self._to_back_up, None
        with suppress(InputError):
            if path and Document.load(path).edited:
                backup = path.with_name(f"{path.name}.bak")
                write_atomic(backup, path.read_bytes())
                console.warn(f"{path} held earlier corrections. They are now in {backup}.")
