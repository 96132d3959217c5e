"""Undo and redo."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Generic, TypeVar

from ..errors import UsageError
from ..model.puzzle import Puzzle
from .edits import apply_command

State = TypeVar("State")


@dataclass
class History(Generic[State]):
    """Undo and redo for immutable states, such as a Puzzle or a Document."""

    current: State
    past: list[State] = field(default_factory=lambda: [])
    future: list[State] = field(default_factory=lambda: [])

    def push(self, state: State) -> None:
        """Record the result of one or more edits as one step."""
        if state != self.current:
            self.past.append(self.current)
            self.future.clear()
            self.current = state

    def undo(self) -> None:
        if not self.past:
            raise UsageError("There is nothing to undo.")
        self.future.append(self.current)
        self.current = self.past.pop()

    def redo(self) -> None:
        if not self.future:
            raise UsageError("There is nothing to redo.")
        self.past.append(self.current)
        self.current = self.future.pop()


def run_command(history: History[Puzzle], line: str) -> None:
    """Run one typed command, undo and redo included. The caller handles `save` and `quit`."""
    match line.strip().lower():
        case "undo":
            history.undo()
        case "redo":
            history.redo()
        case _:
            history.push(apply_command(history.current, line))
