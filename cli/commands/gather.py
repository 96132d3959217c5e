"""What `solve` and `correct` are asked to do. The two take the same options."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...ocr.options import check_rotate
from ...solver.errors import UsageError
from ...solver.letters import fold
from ..jobs.job import Job
from . import options

if TYPE_CHECKING:
    pass


def command(run: Callable[[Job], None]) -> Callable[..., None]:
    """A Typer command with `run`'s name and help, which gathers its options into a Job."""

    def gather(
        source: options.Input,
        words: options.Words = None,
        words_file: options.WordsFile = None,
        dictionary: options.Dictionary = None,
        mode: options.Mode = "auto",
        min_length: options.MinLength = None,
        lang: options.Lang = "en",
        page: options.Page = None,
        password: options.Password = None,
        puzzle: options.PuzzleNumber = None,
        settings: options.SetCells = None,
        rotate: options.Rotate = None,
        crop: options.Crop = None,
        debug: options.Debug = None,
        outputs: options.Outputs = None,
        as_json: options.Json = False,
        style: options.Style = "fill",
        show: options.Show = None,
        hint: options.Hint = None,
        print_all: options.All = False,
    ) -> None:
        from ...solver.drawing.options import DrawOptions
        from ..jobs.inputs import STDIN, Reading, given_words

        options.check_one_list(words, words_file, dictionary)
        if not all(map(fold, [*(show or ()), *(hint or ())])):
            raise UsageError("--show and --hint take a word. Give one with letters in it.")
        if source == words_file == STDIN:
            raise UsageError("Standard input can hold the puzzle or the list, not both.")
        reading = Reading(
            rotate=check_rotate(rotate),
            crop=options.parse_crop(crop),
            words=given_words(words, words_file, lang),
            dictionary=dictionary,
            mode=mode,
            min_length=min_length,
            lang=lang,
            page=page,
            password=password,
            debug=debug,
        )
        job = Job(
            source=source,
            reading=reading,
            draw_options=DrawOptions(style, show or (), hint or ()),
            words=words,
            words_file=words_file,
            puzzle_number=puzzle,
            settings=tuple(settings or ()),
            outputs=tuple(dict.fromkeys(outputs or ())),
            as_json=as_json,
            print_all=print_all,
        )
        run(job)

    gather.__name__, gather.__doc__ = run.__name__, run.__doc__
    return gather
