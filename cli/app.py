"""The commands under one name, and the exit code of whatever goes wrong in them."""

from __future__ import annotations

import os
import sys
import traceback
import warnings
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from ..solver.errors import GlyphPhotoError
from .exit_codes import BUG
from .terminal import console
from .terminal.advice import explained

_COMMANDS = ("solve", "correct", "serve", "batch", "doctor")
_OWN_OPTIONS = ("-h", "--help", "--version", "--install-completion", "--show-completion")


class _SolveByDefault(TyperGroup):
    """Adds the default command during parsing, so that shell completion sees it too."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, _with_a_command(args))


app = typer.Typer(
    name="glyph-photo",
    cls=_SolveByDefault,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from .commands.doctor import own_version  # a command is loaded only when it is needed

        console.say(f"glyph-photo {own_version()}")
        raise typer.Exit


@app.callback()
def glyph_photo(
    version: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ] = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="With any command: show the traceback of a bug.")
    ] = False,
) -> None:
    """Solve a word search or a Boggle board from a photo. A file with no command is solved.

    Example: glyph-photo puzzle.jpg
    """


def run(arguments: list[str]) -> None:
    console.prepare_streams()
    verbose = _take_verbose(arguments)
    arguments = list(map(_as_path_if_file, arguments))
    if not verbose:
        warnings.filterwarnings("ignore", module="PIL")  # odd metadata, which we do not use
    try:
        _load_commands(_with_a_command(arguments))
        # On Windows, Typer would expand $, ~ and [1] in every argument, passwords included.
        app(arguments, prog_name="glyph-photo", windows_expand_args=False)
    except GlyphPhotoError as error:
        console.error(explained(error))
        sys.exit(error.exit_code)
    except Exception as error:
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            raise KeyboardInterrupt from error  # it broke off the loading of a library
        if verbose:
            traceback.print_exc()
        console.error(
            f"This is a bug in glyph-photo ({type(error).__name__}: {error}). "
            "Please report it, with the input and the output of --verbose."
        )
        sys.exit(BUG)


def _load_commands(arguments: list[str]) -> None:
    """Register only the command that is named, since Typer is slow to inspect them all."""
    names = arguments[:1] if arguments and arguments[0] in _COMMANDS else _COMMANDS
    app.registered_commands.clear()
    for name in names:
        app.command()(getattr(import_module(f".commands.{name}", __package__), name))


def _take_verbose(arguments: list[str]) -> bool:
    """Remove --verbose from wherever it stands, so that no command has to declare it."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    kept = [argument for argument in arguments[:end] if argument != "--verbose"]
    arguments[:end] = kept
    return len(kept) < end


def _as_path_if_file(argument: str) -> str:
    """Put ./ before the name of a file such as -a.jpg, so that it is not taken for an option."""
    is_file = argument.startswith("-") and "." in argument and os.path.isfile(argument)  # noqa: PTH113
    return f".{os.sep}{argument}" if is_file else argument


def _with_a_command(arguments: list[str]) -> list[str]:
    """Add `solve` if no command is given. A bare word that is no file is a mistyped command."""
    if not arguments or arguments[0] in (*_COMMANDS, *_OWN_OPTIONS):
        return arguments
    first = arguments[0]
    if first.startswith("-"):
        is_for_solve = set(_COMMANDS).isdisjoint(arguments)
    else:
        is_for_solve = any(mark in first for mark in "./\\") or os.path.lexists(first)
    return ["solve", *arguments] if is_for_solve else arguments
