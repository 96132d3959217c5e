"""Make a clean page look like a leaf of an open paperback."""

from __future__ import annotations

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from .scene import Scene, compose

_COVER = (40, 84, 110)
_LEAVES = 7


def open_book(page: Scene, overleaf: Scene) -> Scene:
    """The page with the book folded back: gutter shade, show-through, fibres and leaves below."""
    width, height = page.image.size
    behind = ImageOps.mirror(overleaf.image).convert("L").resize((width, height))
    show_through = 0.95 + 0.05 * np.asarray(behind.filter(ImageFilter.GaussianBlur(2))) / 255
    gutter = 1 - 0.4 * np.exp(-np.linspace(0, 24, width)) - 0.08 * np.exp(-np.linspace(0, 4, width))
    fibres = np.random.default_rng(0).normal(1, 0.006, (height // 4, width // 4))
    light = show_through * gutter * cv2.resize(fibres, (width, height))
    leaf = Image.fromarray(
        (np.asarray(page.image) * light[..., None]).clip(0, 255).astype(np.uint8)
    )

    step = width // 300
    size = width + (_LEAVES + 2) * step, height + (_LEAVES // 2 + 3) * step
    book = compose(size, _COVER, [(Scene(leaf, page.answers), (0, step))])
    draw = ImageDraw.Draw(book.image)
    for i in range(_LEAVES, 0, -1):
        box = -1, step, width + i * step, height + step + i * step // 2
        draw.rectangle(box, (226, 219, 202), (176, 168, 150))
    book.image.paste(leaf, (0, step))
    return book
