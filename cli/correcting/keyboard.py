"""Reading a person's answers."""

from __future__ import annotations

import sys

from ..terminal import console

QUIT = ("quit", "exit")


def ask(prompt: str) -> str:
    """Return the answer to a prompt, or "quit" at the end of the input."""
    try:
        if console.is_terminal_output():
            return input(console.safe(prompt)).strip()
        print(console.safe(prompt), end="", file=sys.stderr, flush=True)
        return input().strip()
    except UnicodeDecodeError:
        return ask(prompt)
    except (EOFError, OSError):
        console.note()
        return QUIT[0]
    except KeyboardInterrupt:
        console.note()
        raise
