"""Pages that differ in every way at once, for measuring accuracy."""

from __future__ import annotations

from dataclasses import replace
from random import Random
from typing import Literal, get_args

from .camera import SCANNER, Camera, photograph
from .fonts import CYRILLIC_FONTS, FONTS
from .pages import Case, ListForm, PageStyle, print_page
from .puzzles import SHAPES, word_search
from .scene import Answer, Scene

Difficulty = Literal["print", "photo"]


def random_page(seed: int, difficulty: Difficulty = "print", lang: str = "en") -> Scene:
    """`print` is a screenshot or a scan; `photo` is the same seed's page, photographed."""
    rng = Random(seed)
    count = 2 if rng.random() < 0.08 else 1
    puzzles = [_puzzle(rng, lang, 24 if count == 1 else 13) for _ in range(count)]
    page = print_page(*puzzles, style=_style(rng, lang), seed=seed)
    longest = max(page.image.size)
    camera = _scanner(rng, longest) if difficulty == "print" else _phone(rng, longest)
    return photograph(page, camera, seed)


def _puzzle(rng: Random, lang: str, largest: int) -> Answer:
    rows = round(rng.triangular(6, largest, 13))
    columns = rows if rng.random() < 0.6 else max(7, rows + rng.randint(-4, 4))
    shaped = min(rows, columns) >= 12 and rng.random() < 0.15
    return word_search(
        rng.getrandbits(32),
        rows,
        columns,
        phrases=rng.choice([0, 0, 1, 3]),
        absent=rng.choice([0, 0, 0, 0, 1, 2]),
        shape=rng.choice(SHAPES[1:]) if shaped else "rectangle",
        lang=lang,
    )


def _style(rng: Random, lang: str) -> PageStyle:
    fonts = CYRILLIC_FONTS if lang == "ru" else FONTS
    style = PageStyle(
        font=rng.choice(fonts),
        text_font=rng.choice([None, rng.choice(fonts)]),
        stretch=rng.choice([1, 1, rng.uniform(0.9, 1.3)]),
        letter_height=round(rng.uniform(0.36, 0.6), 2),
        text_height=round(rng.uniform(0.3, 0.45), 2),
        lower_case=rng.random() < 0.15,
        border=rng.random() < 0.5,
        ruled=rng.random() < 0.25,
        ink=rng.choice([(0, 0, 0), (20, 20, 24), (55, 55, 55), (24, 44, 110)]),
        paper=rng.choice([(255, 255, 255), (255, 255, 255), (246, 240, 224), (226, 236, 246)]),
        title=rng.choice([None, None, f"No. {rng.randrange(1, 200)}", ""]),
        instructions=rng.random() < 0.4,
        footer=rng.choice(["", str(rng.randrange(1, 200))]),
        list_place=rng.choice(["below", "below", "below", "right", "left", "above"]),
        list_form=rng.choice(["columns", "columns", *get_args(ListForm)]),
        list_case=rng.choice(["upper", *get_args(Case)]),
        across=rng.random() < 0.5,
        margin=rng.uniform(0.8, 2.5),
    )
    if rng.random() < 0.07:
        return style.light_on_dark()
    if rng.random() < 0.15:
        return replace(style, marks=rng.choice(["highlighter", "pencil", "key"]))
    return style


def _scanner(rng: Random, longest: int) -> Camera:
    size, jpeg = round(longest * rng.uniform(0.5, 1.4)), rng.choice([None, rng.randint(55, 90)])
    if rng.random() < 0.5:
        return replace(SCANNER, size=size, jpeg=jpeg, rotation=0, shadow=0, blur=0, noise=0)
    return replace(
        SCANNER,
        size=size,
        jpeg=jpeg,
        rotation=rng.uniform(-2.5, 2.5) + rng.choice([0] * 9 + [90, 180, 270]),
        blur=rng.uniform(0.4, 0.9),
        noise=rng.uniform(1, 6),
    )


def _phone(rng: Random, longest: int) -> Camera:
    zoom = rng.uniform(0.9, 2.2)
    turn = rng.choice([0] * 6 + [90, 180, 270, rng.uniform(0, 360)])
    return Camera(
        size=min(4000, round(longest * zoom)),
        rotation=turn + rng.gauss(0, 5),
        perspective=rng.uniform(0.02, 0.3),
        curl=rng.choice([0, rng.uniform(0.01, 0.09)]),
        shadow=rng.uniform(0.1, 0.6),
        glare=rng.choice([0, 0, 0, rng.uniform(0.2, 0.5)]),
        blur=zoom * rng.uniform(0.4, 1.3),
        noise=rng.uniform(2, 8),
        jpeg=rng.randint(55, 92),
        table=rng.random() < 0.8,
        margin=rng.uniform(0, 0.1),
    )
