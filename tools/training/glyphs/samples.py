"""Labelled crops: scenes as a camera, a scanner or a screen delivers them."""

from __future__ import annotations

import math
from random import Random

import cv2
import numpy as np
from glyph_photo.ocr.models import glyph_classes as classes

from . import scenes
from .fonts import STAMP_HEIGHT, Family, Stamp
from .repertoire import CLASSES, ICON

IGNORED = -100  # the label that the loss skips
FINE = 2 * classes.CROP_SIDE  # pixels of a crop before it is degraded
SCENES = {
    scenes.printed_cell: 0.64,
    scenes.die_face: 0.12,
    scenes.app_tile: 0.09,
    scenes.other_script: 0.03,
    scenes.not_a_letter: 0.12,
}
SHARP = 0.2  # the share of the crops that come from a screenshot or a PDF
_RAMP = np.linspace(-0.5, 0.5, FINE, dtype=np.float32)


def make_samples(
    families: list[Family],
    other_scripts: list[list[Stamp]],
    icons: list[Stamp],
    count: int,
    seed: int,
) -> tuple[np.ndarray, np.ndarray]:
    """Crops, (count, side, side), and a label for each head, (count, 3)."""
    rng, noise = Random(seed), np.random.default_rng(seed)
    crops = np.empty((count, classes.CROP_SIDE, classes.CROP_SIDE), np.uint8)
    labels = np.empty((count, 3), np.int64)
    for i, family in enumerate(rng.choices(families, [f.weight for f in families], k=count)):
        (draw,) = rng.choices(list(SCENES), list(SCENES.values()))
        font = rng.choice(family.fonts)
        if draw is scenes.other_script:
            font = {**font, classes.OTHER_SCRIPT: rng.choice(rng.choice(other_scripts))}
        elif draw is scenes.not_a_letter:
            font = {**font, ICON: rng.choice(icons)}
        scene = draw(rng, font)
        picture = _framed(rng, noise, scene)
        is_sharp = rng.random() < SHARP
        crop = _screenshot(rng, picture) if is_sharp else _degraded(rng, noise, picture)
        crops[i] = np.rot90(crop, scene.turn)
        labels[i] = _labels(scene)
    return crops, labels


def _labels(scene: scenes.Scene) -> tuple[int, int, int]:
    drawn = CLASSES.shape_and_mark(scene.text[0]) if scene.text else None
    if drawn is None:
        return CLASSES.not_a_letter, IGNORED, IGNORED
    shape, mark = drawn
    if scene.turn:
        return scene.turn * len(CLASSES.shapes) + shape, IGNORED, IGNORED
    if scene.text in ("0", classes.OTHER_SCRIPT):  # a zero may have a stroke
        mark = IGNORED
    return shape, mark, CLASSES.second_letters.index(scene.text[1:].upper())


def _framed(rng: Random, noise: np.random.Generator, scene: scenes.Scene) -> np.ndarray:
    """The scene through a crop that is a little off in place, size, angle and aspect."""
    scale = 2 * classes.CAPITAL_HEIGHT / STAMP_HEIGHT * math.exp(rng.gauss(0, 0.11))
    if len(scene.text) > 1:
        scale *= (
            rng.uniform(0.5, 0.95) if classes.ODD_TILE in scene.text else rng.uniform(0.62, 1.05)
        )
    aspect, shear = math.exp(rng.gauss(0, 0.13 if scene.tilt < 5 else 0.05)), rng.gauss(0, 0.05)
    angle = math.radians(rng.gauss(0, scene.tilt))
    cos, sin = math.cos(angle), math.sin(angle)
    linear = scale * np.array([[cos, -sin], [sin, cos]]) @ [[aspect, shear], [0, 1]]
    shift = [max(-9, min(9, rng.gauss(0, spread))) for spread in (3, 2.4)]
    offset = FINE / 2 + np.array(shift) - linear @ [scenes.MIDDLE, scenes.MIDDLE]
    matrix = np.column_stack([linear, offset])
    picture = cv2.warpAffine(scene.picture, matrix, (FINE, FINE), borderMode=cv2.BORDER_REPLICATE)
    if rng.random() < 0.12:  # the wobble of a hand
        wobble = noise.normal(0, 1.5, (5, 5, 2)).astype(np.float32)
        places = np.dstack(np.meshgrid(*[np.arange(FINE, dtype=np.float32)] * 2))
        places += cv2.resize(wobble, (FINE, FINE), interpolation=cv2.INTER_CUBIC)
        picture = cv2.remap(picture, places, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    return picture


def _screenshot(rng: Random, picture: np.ndarray) -> np.ndarray:
    side = rng.randint(17, 48)
    picture = cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)
    picture = np.clip(picture, 0, 1) ** rng.uniform(0.5, 1.6)  # screens draw type thin or heavy
    return _as_crop((picture * rng.uniform(90, 255)).astype(np.uint8))


def _degraded(rng: Random, noise: np.random.Generator, picture: np.ndarray) -> np.ndarray:
    fault = rng.random()  # one heavy fault at most, or nobody could read the letter
    blur = rng.uniform(1.5, 3.8) if fault < 0.3 else rng.uniform(0.3, 1.4)
    side = rng.randint(10, 18) if 0.3 < fault < 0.46 else rng.randint(20, 44)
    grain = rng.uniform(0.06, 0.25) if 0.46 < fault < 0.54 else rng.uniform(0, 0.05)
    if rng.random() < 0.3:  # paper fibre, and sensor noise that a phone has smoothed
        picture = picture + noise.standard_normal((FINE, FINE), np.float32) * rng.uniform(0, 0.22)
    picture = cv2.GaussianBlur(picture, (0, 0), blur, sigmaY=blur * rng.uniform(0.7, 1.3))
    if fault < 0.15:  # a phone smooths its noise into blotches, and sharpens them with the letters
        blotches = noise.standard_normal((rng.randint(10, 22),) * 2, np.float32)
        blotches = cv2.resize(blotches, (FINE, FINE), interpolation=cv2.INTER_CUBIC)
        picture += blotches * (rng.uniform(0, 0.2) * (picture.max() - picture) + 0.01)
        picture += rng.uniform(0, 1.2) * (picture - cv2.GaussianBlur(picture, (0, 0), 2 * blur))
    if rng.random() < 0.2:  # ink that bleeds, or a camera's tone curve
        picture = np.clip(picture, 0, 1.1) ** rng.uniform(0.6, 3)
    if rng.random() < 0.4:  # shadow, glare and moiré
        picture = picture * (1 + rng.gauss(0, 0.2) * _RAMP + rng.gauss(0, 0.2) * _RAMP[:, None])
        picture += cv2.resize(noise.normal(0, 0.06, (5, 5)).astype(np.float32), (FINE, FINE))
    picture = cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)
    picture += noise.standard_normal((side, side), np.float32) * grain * picture.std() * 3.5
    if rng.random() < 0.15:  # a phone's sharpening
        picture += rng.uniform(0.3, 1.5) * (picture - cv2.GaussianBlur(picture, (0, 0), 1.2))
    if fault > 0.94:  # a photocopier
        picture = (picture > rng.uniform(0.5, 0.75)).astype(np.float32)
    contrast = rng.uniform(25, 90) if rng.random() < 0.25 else rng.uniform(90, 255)
    picture = picture * contrast + rng.uniform(0, 255 - contrast)
    picture += noise.standard_normal((side, side), np.float32) * rng.uniform(0, 2)
    grey = np.clip(picture, 0, 255).astype(np.uint8)
    if rng.random() < 0.3 and contrast > 70:
        quality = [cv2.IMWRITE_JPEG_QUALITY, rng.randint(35, 85)]
        grey = cv2.imdecode(cv2.imencode(".jpg", grey, quality)[1], cv2.IMREAD_GRAYSCALE)
    return _as_crop(grey)


def _as_crop(grey: np.ndarray) -> np.ndarray:
    method = cv2.INTER_AREA if len(grey) > classes.CROP_SIDE else cv2.INTER_CUBIC
    return cv2.resize(grey, (classes.CROP_SIDE, classes.CROP_SIDE), interpolation=method)
