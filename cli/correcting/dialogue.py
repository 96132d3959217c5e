"""The questions that `correct` asks in a terminal. All of it goes to standard error."""

from __future__ import annotations

import importlib
from collections.abc import Sequence
from contextlib import suppress
from difflib import SequenceMatcher

from ...solver.editing.doubts import cells_to_fix_alike, doubts_in_order
from ...solver.editing.edits import (
    confirm_word,
    fix_word,
    has_digits,
    parse_setting,
    remove_word,
    set_cell,
)
from ...solver.errors import GlyphPhotoError, UsageError
from ...solver.letters import fold, tidy
from ...solver.model.frames import Position
from ...solver.model.puzzle import UNSEEN
from ...solver.model.sentences import title
from ...solver.model.solution import Solution
from ...solver.search.listed import find_words
from ...solver.tiles import is_tile
from ...solver.wording import counted, name_position
from ..terminal import console
from ..terminal.advice import advised, explained
from ..terminal.console import Line, Span
from .correction import Correction
from .keyboard import QUIT, ask
from .screen import HELP, Screen, alternatives_by_key, describe_changes

Doubt = Position | str  # a cell, or a word of the list

_KEEP = ("", "ok", "okay", "keep", "yes")
_NOT_MEANT_AS_LETTERS = ("q", "no", "No")  # a capital Q is the letter
_VERBS = ("add", "remove", "fix", "keep", "words", "delete", "insert", "undo", "redo", "save")
_LIKE_THE_WORD = 0.5  # share of letters in common, from which an answer respells a word


def ask_which_puzzle(solutions: Sequence[Solution]) -> int:
    console.note(f"The page has {len(solutions)} puzzles:")
    for number, solution in enumerate(solutions, 1):
        first_row = " ".join(text or "." for text in solution.puzzle.grid[0][:10])
        console.note(f"  {number}  {title(solution)}, starting {first_row}")
    numbers = [str(number + 1) for number in range(len(solutions))]
    while (answer := ask(f"Which one, 1 to {len(solutions)}? ")) not in numbers:
        if answer.lower() in QUIT:
            raise UsageError("No puzzle was chosen. Choose one here, or with --puzzle N.")
    return numbers.index(answer)


class Dialogue:
    """Asks about each doubtful cell, then each doubtful word. Commands work at every prompt."""

    def __init__(self, correction: Correction) -> None:
        self._correction = correction
        self._skipped: set[Doubt] = set()
        self._next_command: str | None = None  # a command that was typed in answer to a question
        self._focus: Position = (0, 0)  # a grid that is too large is shown round this cell
        self._notes: list[Line] = []  # to print under the next grid

    def run(self) -> None:
        with suppress(ImportError):
            importlib.import_module("readline")  # gives `input` line editing and history
        self._notes += [console.warning_line(advised(c)) for c in self._solution.concerns]
        self._notes.append(
            (Span("Type help for the commands, and quit to save and end.", dim=True),)
        )
        doubt: Doubt | None = None
        while True:
            doubts = self._doubts()
            if doubt and not doubts:
                self._note("No doubtful cell is left to ask about. Type a command, or quit.")
            doubt = doubts[0] if doubts else None
            line = self._next_command or self._ask_about(doubt, len(doubts))
            self._next_command = None
            while line.lower() == "grid":
                self._screen().show_whole_grid(self._focus if doubt else None)
                line = ask(self._prompt(doubt))
            if line.lower() in QUIT:
                console.tell([*self._notes, ()])
                return
            try:
                self._answer(line, doubt)
            except GlyphPhotoError as error:
                self._notes.append(console.error_line(explained(error)))

    @property
    def _solution(self) -> Solution:
        return self._correction.solution

    def _doubts(self) -> list[Doubt]:
        doubts = (*doubts_in_order(self._solution), *self._solution.uncertain_words)
        return [doubt for doubt in doubts if doubt not in self._skipped]

    def _note(self, *parts: str | Span) -> None:
        self._notes.append(parts)

    def _screen(self) -> Screen:
        notes, self._notes = self._notes, []
        return Screen(self._correction.loaded, self._solution, notes)

    def _ask_about(self, doubt: Doubt | None, left: int) -> str:
        if doubt is None:
            self._screen().show_grid(self._focus)
        elif isinstance(doubt, str):
            self._screen().show_word(doubt, left)
        else:
            self._focus = doubt
            self._screen().show_cell(doubt, left)
        return ask(self._prompt(doubt))

    def _prompt(self, doubt: Doubt | None) -> str:
        if doubt is None:
            return "> "
        if isinstance(doubt, str):
            return f"Enter keeps {doubt}, a word replaces it, remove drops it > "
        if (text := self._text(doubt)) == UNSEEN:
            return "Enter leaves it open, a letter fills it > "
        return f"Enter keeps {text}, a letter replaces it > "

    def _text(self, position: Position) -> str:
        return self._correction.puzzle.grid[position[0]][position[1]] or ""

    def _answer(self, line: str, doubt: Doubt | None) -> None:
        before = self._solution
        if line.lower() in ("help", "?"):
            self._notes += HELP
        elif line.lower() in ("skip", "skip all"):
            self._skipped.update(self._doubts()[: 1 if line.lower() == "skip" else None])
        elif line[:1].isdigit() and "=" in line:
            self._set(*parse_setting(line))
        elif isinstance(doubt, tuple) and (text := self._cell_text_in_answer(line, doubt)):
            self._set(doubt, text)
        elif isinstance(doubt, str) and self._apply_word_answer(line, doubt):
            self._notes += describe_changes(before, self._solution)
        elif line:
            self._notes += self._correction.run(line)
            self._notes += describe_changes(before, self._solution)
            if self._correction.puzzle.shape != before.puzzle.shape:
                self._skipped.clear()

    def _cell_text_in_answer(self, line: str, doubt: Position) -> str | None:
        """Return the text that an answer gives the doubtful cell, or None if it is a command."""
        if line.lower() in _KEEP:
            return self._text(doubt)
        if line in _NOT_MEANT_AS_LETTERS:
            meant = f"{doubt[0] + 1},{doubt[1] + 1}={line.upper()}"
            raise UsageError(
                f"Nothing changed. If the cell is {line.upper()}, type {meant}. quit ends."
            )
        is_number = line.isdigit() and has_digits(self._correction.puzzle)
        if line == "." or (is_tile(line, 2) and (is_number or not line.isdigit())):
            return line
        return alternatives_by_key(self._correction.puzzle, doubt).get(line)

    def _apply_word_answer(self, line: str, word: str) -> bool:
        """Apply an answer about a doubtful word. Return False if it is a command instead."""
        puzzle, said = self._correction.puzzle, line.lower()
        if said in (*_KEEP, "y"):
            self._correction.change(confirm_word(puzzle, word))
        elif said in ("remove", "."):
            self._correction.change(remove_word(puzzle, word))
        elif said.split()[0] in _VERBS:
            return False
        else:
            new = tidy(line, puzzle.alphabet)
            is_alike = SequenceMatcher(None, fold(new), fold(word)).ratio() >= _LIKE_THE_WORD
            if len(new) < 3 or not (is_alike or find_words(puzzle, self._solution.mode, [new])):
                raise UsageError(f"Nothing changed. If the list says {new}, type fix {word}={new}.")
            self._correction.change(fix_word(puzzle, word, new))
        return True

    def _set(self, position: Position, text: str) -> None:
        if text == UNSEEN and position in self._doubts():
            self._skipped.add(position)
            return
        before = self._solution
        self._correction.set(position, text)
        self._focus, place = position, name_position(position).capitalize()
        old, new = before.puzzle.grid[position[0]][position[1]], self._text(position)
        if new == old:
            others = len(
                {*before.puzzle.uncertain} - {position, *self._correction.puzzle.uncertain}
            )
            self._note(
                f"{place} stays {new}",
                f", with {counted(others, 'look-alike')}." if others else ".",
            )
            return
        self._note(f"{place} is now {new or 'empty'}.")
        self._notes += describe_changes(before, self._solution)
        if new and (alike := cells_to_fix_alike(before, position, new)):
            self._offer_same_fix(alike, new)

    def _offer_same_fix(self, alike: Sequence[Position], text: str) -> None:
        self._screen().show_look_alikes(alike)
        which = "it" if len(alike) == 1 else f"all {len(alike)}"
        answer = ask(f"Change {which} to {text}? [y/N] ")
        if answer.lower() in ("y", "yes", "ok"):
            before, puzzle = self._solution, self._correction.puzzle
            for position in alike:
                puzzle = set_cell(puzzle, position, text)
            self._correction.change(puzzle)
            self._notes += describe_changes(before, self._solution)
        elif len(answer) > 2:
            self._next_command = answer
