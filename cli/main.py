"""The command line's entry point, which handles SIGINT, SIGTERM and SIGHUP for every command."""

import atexit
import os
import signal
import sys
from collections.abc import Callable

from . import cleanup
from .exit_codes import INTERRUPTED


def main() -> None:
    _on_signals(_exit_at_once)
    # Starting a pool of BLAS threads takes longer than multiplying our small matrices does.
    for variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(variable, "1")
    from .app import run  # imported here, so that Ctrl-C while it loads prints no traceback

    atexit.register(cleanup.finish)
    cleanup.use_private_temporary_folder()
    try:
        try:
            _on_signals(_interrupt)
            run(sys.argv[1:])
        finally:
            _on_signals(_exit_at_once)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    finally:
        if cleanup.is_interrupted:
            cleanup.keep_killing_child_processes()


def _on_signals(handler: Callable[[int, object], None]) -> None:
    """Install `handler`, except for a signal that is ignored, as SIGHUP is under nohup."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handler)


def _interrupt(_number: int, _frame: object) -> None:
    """Unwind the running command as for Ctrl-C, so that it can save its work."""
    cleanup.is_interrupted = True
    raise KeyboardInterrupt


def _exit_at_once(_number: int, _frame: object) -> None:
    """Exit without waiting for other threads. Before and after the command, no work is unsaved."""
    _on_signals(lambda _number, _frame: None)
    try:
        cleanup.finish()
    finally:
        os._exit(INTERRUPTED)
