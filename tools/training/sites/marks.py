"""What is drawn over a grid's words, and what hides its letters."""

from __future__ import annotations

import cv2
import numpy as np

from .sheet import PITCH, PLACES, Canvas, Pen

_WAYS = (1, 1j, 1, 1j, 1 + 1j, 1 - 1j, -1, -1j, -1 - 1j, -1 + 1j)


def _words(sheet: Canvas) -> list[list[complex]]:
    rng, places = sheet.rng, sheet.places()
    cells, words = set(places), []
    for _ in range(rng.choice((2, 4, 8, 16))):
        word, way, length = [rng.choice(places)], rng.choice(_WAYS), rng.randint(3, 11)
        while len(word) < length and word[-1] + way in cells:
            word.append(word[-1] + way)
        words += [word] * (len(word) > 2)
    return words


def streak_words(sheet: Canvas, pen: Pen) -> set[complex]:
    """Colour the paper under some words. Returns the cells that need light ink."""
    rng, dark, as_tiles = sheet.rng, sheet.rng.random() < 0.5, sheet.rng.random() < 0.55
    half, roundness, words = rng.uniform(0.33, 0.5), rng.choice((0, 0, 0.4, 1)), _words(sheet)
    if dark and rng.random() < 0.4:  # labels that are hardly larger than their letters
        size = pen.height * complex(rng.uniform(0.5, 0.9), rng.uniform(0.7, 1.2))
        reach = complex(min(size.real / sheet.across, 0.5), min(size.imag / sheet.down, 0.5))
        found, tone = {site for word in words + _words(sheet) for site in word}, rng.uniform(0, 0.5)
        for site in found:
            cv2.rectangle(
                sheet.pixels, sheet.pixel(site - reach), sheet.pixel(site + reach), tone, -1
            )
        return found
    for word in words:
        tone = rng.uniform(0, 0.55) if dark else rng.uniform(0.45, 0.9)
        if not as_tiles:
            sheet.line([word[0], word[-1]], tone, round(2 * half * min(sheet.across, sheet.down)))
        for place in word * as_tiles:
            sheet.tile(place, half, roundness, tone)
    return {place for word in words for place in word} if dark else set()


def ring_words(sheet: Canvas) -> None:
    """Ring some words or strike them out, by hand or in print."""
    rng = sheet.rng
    tone, width = rng.choice((0, rng.uniform(0, 0.6))), rng.choice((1, 1, 2, 2, 3, 4))
    struck, shake, radius = rng.random() < 0.55, rng.choice((0, 0.06)), rng.uniform(0.33, 0.52)
    if struck and rng.random() < 0.3:  # the key of a book: the other letters are paler
        sheet.pixels += (1 - sheet.pixels) * rng.uniform(0.3, 0.7)
    for word in _words(sheet):
        way = (word[1] - word[0]) / abs(word[1] - word[0])
        cap = way * radius * np.exp(1j * np.linspace(-np.pi / 2, np.pi / 2, 7))
        path = [*(word[-1] + cap), *(word[0] - cap), word[-1] + cap[0]]
        path = [word[0] - way * 0.3, *word[1:-1], word[-1] + way * 0.3] if struck else path
        sheet.line(
            [p + complex(rng.gauss(0, shake), rng.gauss(0, shake)) for p in path], tone, width
        )


def swipe(sheet: Canvas) -> None:
    """Draw the trail that a finger leaves from tile to tile in a game."""
    rng, cells = sheet.rng, set(sheet.places())
    before, tone, width = sheet.pixels.copy(), rng.random(), rng.choice((1, 2, 3, 5, 8))
    for _ in range(rng.choice((1, 1, 3))):
        trail = [rng.choice(sheet.places())]
        for way in rng.choices(_WAYS, k=12):
            if trail[-1] + way in cells - set(trail):
                trail.append(trail[-1] + way)
        sheet.line(trail, tone, width)
    opacity = rng.uniform(0.3, 1 if width < 4 else 0.65)
    sheet.pixels[:] = before + opacity * (sheet.pixels - before)


def cover(sheet: Canvas) -> None:
    """A pen, a finger or glare."""
    rng, start = sheet.rng, sheet.rng.choice(sheet.places())
    kind, tone = rng.random(), rng.uniform(0, 0.85)
    opacity = np.zeros_like(sheet.pixels)
    if kind < 0.3:
        y, x = np.indices(opacity.shape, np.float32)
        spot = sheet.at(start + complex(rng.gauss(0, 0.5), rng.gauss(0, 0.5)))
        away = (x - spot.real) ** 2 * rng.uniform(0.6, 1.6) + (y - spot.imag) ** 2
        opacity = np.minimum(
            rng.uniform(1.1, 2.5) * np.exp(-away / (rng.uniform(2, 12) * PITCH**2)), 1
        )
        sheet.pixels *= rng.choice((1, rng.uniform(0.7, 1)))
        tone, hides = 1, opacity > 0.93
    else:
        way = rng.choice((1, 1j, -1, -1j)) if kind < 0.5 else np.exp(1j * rng.uniform(0, 7))
        width = rng.uniform(0.7, 1.3) if kind < 0.65 else rng.uniform(1.3, 3.2)
        ends = (
            start - way * rng.choice((0, 4, PLACES)) * (kind < 0.65),
            start + way * rng.uniform(4, 16),
        )
        cv2.line(opacity, *map(sheet.pixel, ends), 1, round(width * PITCH))
        hides = opacity > 0
        if rng.random() < 0.5:  # a real one has a shadow, and a shine or a nail
            sheet.pixels *= 1 - 0.4 * np.roll(cv2.blur(opacity, (15, 15)), 5, (0, 1))
            tone = tone + rng.uniform(0, 0.12) * sheet.field(rng.randint(6, 30))
            tone += rng.uniform(-0.2, 0.4) * cv2.blur(opacity, (round(width * PITCH),) * 2) ** 3
    sheet.pixels += (tone - sheet.pixels) * opacity
    fine = cv2.resize(hides.astype(np.float32), (4 * PLACES,) * 2, interpolation=cv2.INTER_AREA)
    sheet.hidden = fine.reshape(PLACES, 4, PLACES, 4)[:, 1:3, :, 1:3].mean(axis=(1, 3))
