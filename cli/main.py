"""The command line's entry point. It loads nothing until Ctrl-C is provided for."""

import os
import sys

TYPE_CHECKING = False  # as typing's, which takes 5 ms to load
if TYPE_CHECKING:
    from collections.abc import Callable

INTERRUPTED = 130

_endings: list[object] = []  # the exit code, once there is one


def main() -> None:
    try:
        _on_signals(_leave)
        _tune_for_a_short_run()
        # Otherwise onnxruntime keeps a device identifier and reports its use to its makers.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        from .app import run

        _on_signals(_interrupt)
        try:
            run(sys.argv[1:])
        finally:
            _on_signals(_leave)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except SystemExit as leaving:
        _endings.append(leaving.code)
        raise


def _on_signals(handler: "Callable[[int, object], None]") -> None:
    import signal

    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handler)


def _tune_for_a_short_run() -> None:
    import atexit
    import gc

    # Starting a pool of BLAS threads takes longer than our small matrices do.
    for variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(variable, "1")
    # OpenCV's idle threads would spin on the core that Tesseract or a decoder needs.
    for waiter in ("WORKER", "MAIN"):
        os.environ.setdefault(f"OPENCV_THREAD_POOL_ACTIVE_WAIT_{waiter}", "0")
    gc.set_threshold(50_000)  # loading modules makes many objects and no garbage
    sys.setswitchinterval(0.001)  # a thread that is back from OpenCV waits this long to go on
    atexit.register(_end_at_once)  # the first to be registered is the last to run


def _end_at_once() -> None:
    """Spares taking every module apart, which lasts as long as encoding the picture."""
    from contextlib import suppress

    if _endings and isinstance(code := _endings[0], int):
        with suppress(OSError, ValueError):
            for stream in filter(None, (sys.stdout, sys.stderr)):
                stream.flush()
            os._exit(code)


def _leave(_number: int, _frame: object) -> None:
    """Before the command and after it, there is nothing to tidy up."""
    os._exit(INTERRUPTED)


def _interrupt(_number: int, _frame: object) -> None:
    """Unwind as for Ctrl-C. Only this thread hears signals, so tell those waiting on Tesseract."""
    tesseract = sys.modules.get("glyph_photo.ocr.engines.tesseract")
    if stop := getattr(tesseract, "stop", None):
        stop()
    raise KeyboardInterrupt
