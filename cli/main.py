"""The command line's entry point. Commands import what is heavy only when they run."""

from __future__ import annotations

import atexit
import gc
import os
import signal
import sys
import traceback
import warnings
from types import FrameType
from typing import Annotated

import typer

from ..solver.errors import GlyphPhotoError
from .commands.batch import batch
from .commands.correct import correct
from .commands.doctor import doctor, own_version
from .commands.serve import serve
from .commands.solve import solve
from .terminal import console
from .terminal.advice import explained

BUG, INTERRUPTED = 70, 130

app = typer.Typer(
    name="glyph-photo",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (solve, correct, serve, batch, doctor):
    app.command()(command)


def _print_version(wanted: bool) -> None:
    if wanted:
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
    """Solve a word search or a Boggle board from a photo.

    Example: glyph-photo solve puzzle.jpg
    """


def main() -> None:
    console.prepare_streams()
    _tune_for_a_short_run()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)

    verbose = _take_verbose(sys.argv)
    sys.argv[1:] = map(_as_path_if_file, sys.argv[1:])
    if not verbose:
        warnings.filterwarnings("ignore", module="PIL")  # odd metadata, which we do not use
    try:
        app(prog_name="glyph-photo")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except GlyphPhotoError as error:
        console.error(explained(error))
        sys.exit(error.exit_code)
    except Exception as error:
        if verbose:
            traceback.print_exc()
        console.error(
            f"This is a bug in glyph-photo ({type(error).__name__}: {error}). "
            "Please report it, with the input and the output of --verbose."
        )
        sys.exit(BUG)


def _tune_for_a_short_run() -> None:
    # Starting a pool of BLAS threads takes longer than our small matrices do.
    for variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(variable, "1")
    atexit.register(gc.freeze)  # spares the collector's passes over every module at exit


def _take_verbose(argv: list[str]) -> bool:
    """Remove --verbose from wherever it stands, so that no command has to declare it."""
    end = argv.index("--") if "--" in argv else len(argv)
    kept = [argument for argument in argv[:end] if argument != "--verbose"]
    argv[:end] = kept
    return len(kept) < end


def _as_path_if_file(argument: str) -> str:
    """A file named -a.jpg is no option."""
    is_file = argument.startswith("-") and "." in argument and os.path.isfile(argument)  # noqa: PTH113
    return f".{os.sep}{argument}" if is_file else argument


def _interrupt(_number: int, _frame: FrameType | None) -> None:
    """Unwind as for Ctrl-C. Only this thread hears signals, so tell those waiting on Tesseract."""
    tesseract = sys.modules.get("glyph_photo.ocr.engines.tesseract")
    if stop := getattr(tesseract, "stop", None):
        stop()
    raise KeyboardInterrupt
