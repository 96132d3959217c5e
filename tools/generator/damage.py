"""What happens to a page after it is printed."""

from __future__ import annotations

from dataclasses import replace

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageOps

from .scene import Colour, Point, Points, Scene


def mirrored(scene: Scene) -> Scene:
    """As a phone's front camera takes it."""

    def move(points: Points) -> Points:
        return points * (-1, 1) + (scene.image.width, 0)

    return Scene(ImageOps.mirror(scene.image), tuple(a.moved(move) for a in scene.answers))


def folded(scene: Scene, through: Point, angle: float = 0, lost: float = 0.6) -> Scene:
    """A crease, `angle` degrees off the level, into which `lost` pitches of the paper dip."""
    pitch, turn = scene.answers[0].pitch, np.exp(1j * np.radians(angle))

    def source(points: Points) -> tuple[Points, Points]:
        beyond = np.imag(((points - through) @ np.array([1, 1j])) / turn) / pitch
        slope = np.maximum(beyond, 0)
        slip: Points = (
            pitch * turn * (0.06 * slope + 1j * (0.1 * slope + lost / 2 * np.tanh(1.8 * beyond)))
        )
        return points + np.stack([np.real(slip), np.imag(slip)], axis=-1), beyond

    def move(points: Points) -> Points:
        landed = points
        for _ in range(30):
            landed = landed + (points - source(landed)[0]) / 2
        return landed

    ys, xs = np.indices(scene.image.size[::-1], np.float64)
    spots, beyond = source(np.dstack([xs, ys]))
    page = np.asarray(scene.image)
    pixels = cv2.remap(page, spots.astype(np.float32), None, 1, borderMode=cv2.BORDER_REPLICATE)
    light = 1 - 0.45 * np.exp(-((beyond / 0.1) ** 2)) - 0.12 * (beyond > 0)
    image = Image.fromarray((pixels * light[..., None]).astype(np.uint8))
    return Scene(image, tuple(answer.moved(move) for answer in scene.answers))


def covered(scene: Scene, start: Point, end: Point, width: float, colour: Colour) -> Scene:
    """Under a pen or a finger, `width` pitches wide."""
    image, radius = scene.image.copy(), width * scene.answers[0].pitch / 2
    draw = ImageDraw.Draw(image)
    draw.line((start, end), colour, round(2 * radius))
    for end_point in (start, end):
        draw.circle(end_point, radius, colour)
    return replace(scene, image=image)


def glared(scene: Scene, spot: Point, radius: float) -> Scene:
    """Burnt out within `radius` pitches of a spot, and paler around it."""
    y, x = np.indices(scene.image.size[::-1])
    away = np.hypot(x - spot[0], y - spot[1]) / (radius * scene.answers[0].pitch)
    glare = np.minimum(np.exp((1 - away**2) / 2), 1)[..., None]
    pixels = np.asarray(scene.image) * (1 - glare) + 255 * glare
    return replace(scene, image=Image.fromarray(pixels.astype(np.uint8)))
