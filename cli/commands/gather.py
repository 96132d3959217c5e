"""The groups of options that commands share, each declared once and gathered into one record."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ...ocr.options import ReadOptions
from ...solver.drawing.options import DrawOptions
from ...solver.errors import UsageError
from ...solver.formats.word_list import WordList
from ...solver.letters import spelling
from ...solver.proofing.options import ProofOptions
from ..jobs.content import STDIN
from ..jobs.job import Job
from . import options

Command = Callable[..., Any]


def with_option_groups(**groups: Command) -> Callable[[Command], Command]:
    """Let a command take a whole group of options as one parameter.

    With `job=job_options`, Typer sees the parameters of `job_options`, and the command receives
    that function's result as `job`.
    """

    def decorate(run: Command) -> Command:
        parts = {name: _parameters(group) for name, group in groups.items()}
        own = {name: part for name, part in _parameters(run).items() if name not in groups}
        # A command may declare a group's option too, to get its value or to change its type.
        flat = {k: v for part in (own, *parts.values(), own) for k, v in part.items()}

        @functools.wraps(run)
        def command(**given: Any) -> Any:
            made = {name: groups[name](**{k: given[k] for k in parts[name]}) for name in groups}
            return run(**{name: given[name] for name in own}, **made)

        command.__dict__["__signature__"] = inspect.Signature(list(flat.values()))
        command.__annotations__ = {name: part.annotation for name, part in flat.items()}
        del command.__wrapped__
        return command

    return decorate


def _parameters(function: Command) -> dict[str, inspect.Parameter]:
    signature = inspect.signature(function, eval_str=True)
    return {k: part.replace(kind=part.KEYWORD_ONLY) for k, part in signature.parameters.items()}


def reading_options(
    words: options.Words = None,
    words_file: options.WordsFile = None,
    list_page: options.ListPage = None,
    dictionary: options.Dictionary = None,
    mode: options.Mode = "auto",
    game: options.Game = None,
    no_diagonals: options.NoDiagonals = False,
    wrap: options.Wrap = False,
    min_length: options.MinLength = None,
    lang: options.Lang = "auto",
    encoding: options.Encoding = None,
    password: options.Password = None,
) -> ReadOptions:
    """Gather the options that say what to find and how to read it."""
    # These load NumPy and Pillow, which --help must not wait for.
    from ..jobs.encryption import needs_password
    from ..jobs.given_words import given_words

    if dictionary is not None and (words is not None or words_file is not None):
        raise UsageError("--dictionary takes the place of a list. Give one or the other.")
    read_options = ReadOptions(
        lang=lang,
        mode=mode,
        game=game,
        diagonals=not no_diagonals,
        wrap=wrap,
        dictionary=dictionary,
        min_length=min_length,
        encoding=encoding,
        password=password,
    )
    listed = given_words(words, words_file, list_page, read_options)
    if isinstance(listed, WordList) and password and words_file and words_file.is_file():
        listed.is_encrypted = needs_password(words_file)
    return replace(read_options, words=listed)


def drawing_options(
    style: options.Style = "fill",
    paper: options.Paper = None,
    no_doubts: options.NoDoubts = False,
    upright: options.Upright = False,
) -> DrawOptions:
    return DrawOptions(style, doubts=not no_doubts, upright=upright, paper=paper)


def proofing_options(
    proof: options.Proof = False,
    avoid: options.Avoid = None,
    directions: options.Directions = None,
    lang: options.Lang = "auto",
    encoding: options.Encoding = None,
) -> ProofOptions | None:
    """Return None for no proofing. --avoid and --directions each imply --proof."""
    from ..jobs.given_words import given_words  # as above, not for --help

    if not proof and avoid is None and directions is None:
        return None
    avoided = given_words(None, avoid, None, ReadOptions(lang=lang, encoding=encoding))
    return ProofOptions.checked(avoided, directions)


@with_option_groups(
    read_options=reading_options, drawing=drawing_options, proofing=proofing_options
)
def job_options(
    source: options.Input,
    read_options: ReadOptions,
    drawing: DrawOptions,
    proofing: ProofOptions | None,
    words: options.Words = None,
    words_file: options.WordsFile = None,
    list_page: options.ListPage = None,
    avoid: options.Avoid = None,
    page: options.Page = None,
    puzzle: options.PuzzleNumber = None,
    settings: options.SetCells = None,
    rotate: options.Rotate = None,
    crop: options.Crop = None,
    corners: options.Corners = None,
    size: options.Size = None,
    debug: options.Debug = None,
    outputs: options.Outputs = None,
    style: options.StyleOrSheet = "fill",
    as_json: options.Json = False,
    show: options.Show = None,
    hint: options.Hint = None,
    print_all: options.All = False,
) -> Job:
    """Gather the options that `solve` and `correct` both take."""
    if not all(map(spelling, [*(show or ()), *(hint or ())])):
        raise UsageError("--show and --hint take a word. Give one with letters in it.")
    if source == words_file == STDIN:
        raise UsageError("Standard input can hold the puzzle or the list, not both.")
    framing: dict[str, Any] = {"crop": crop, "corners": corners, "size": size}
    framing = {name: options.parse_numbers(text) for name, text in framing.items()}
    return Job(
        source=source,
        read_options=replace(read_options, page=page, rotate=rotate, debug=debug, **framing),
        draw_options=replace(drawing, style=style, show=show or (), hint=hint or ()),
        words=words,
        words_file=words_file,
        list_page=list_page,
        avoid_file=avoid,
        proofing=proofing,
        puzzle_number=puzzle,
        settings=tuple(settings or ()),
        outputs=tuple(dict.fromkeys(outputs or ())),
        as_json=as_json,
        print_all=print_all,
    )
