"""Turn a clean page into what a camera or a scanner makes of it."""

from __future__ import annotations

import io
import math
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .scene import Points, Scene

Pixels = NDArray[Any]  # of uint8; OpenCV's annotations lose the type

_MESH = 8  # pixels between the points at which the warp is worked out exactly
_NOISE_TILE = 509
_WOODS = [(150, 105, 66), (186, 146, 100), (96, 66, 46), (128, 124, 120)]


@dataclass(frozen=True, slots=True)
class Camera:
    """The defaults are a careful phone photo."""

    size: int | tuple[int, int] | None = None  # the longer side, or both; None keeps the scale
    rotation: float = 2.0  # degrees clockwise
    perspective: float = 0.08  # about how much shorter the far edge is than the near one
    curl: float = 0.02  # how far the rows bend near the spine, in page widths
    shadow: float = 0.2  # the share of the light that the darkest part loses
    glare: float = 0.0  # how near to white the brightest spot goes
    blur: float = 0.6  # Gaussian sigma in pixels of the photo
    noise: float = 3.0  # standard deviation in grey levels
    jpeg: int | None = None  # the quality of a round trip through JPEG
    table: bool = True  # else the paper's colour goes on to the edges
    margin: float = 0.05  # around the page, as a share of its size


SCANNER = Camera(rotation=1.0, perspective=0, curl=0, shadow=0.08, table=False, margin=0)


class _Warp:
    """Page to picture and back: a bend towards the spine, then a homography."""

    def __init__(self, page: tuple[int, int], camera: Camera, rng: np.random.Generator) -> None:
        width, height = page
        self._middle = height / 2
        self._xs = np.linspace(-width, 2 * width, 1201)
        from_spine = self._xs / width if rng.random() < 0.5 else 1 - self._xs / width
        depth = camera.curl * np.exp(-3.5 * np.maximum(from_spine, 0))
        squeeze = 1 / np.hypot(1, 6 * depth)
        self._bent_xs = np.cumsum(squeeze) * (self._xs[1] - self._xs[0])
        self._sag, self._shrink = 0.6 * width * depth, 1 - depth

        centre = self._bend(np.array([[width / 2, height / 2]]))[0]
        lean, turn = rng.uniform(0, 2 * math.pi), math.radians(camera.rotation)
        tilt = camera.perspective * np.array([math.cos(lean) / width, math.sin(lean) / height])
        cos, sin = math.cos(turn), math.sin(turn)
        self._matrix = np.array([[cos, -sin, 0], [sin, cos, 0], [*tilt, 1]]) @ _shift(-centre)

        outline = self.forward(
            np.array([(x, y) for x in np.linspace(0, width, 9) for y in (0, height)])
        )
        low, high = outline.min(axis=0), outline.max(axis=0)
        extent = (high - low) * (1 + 2 * camera.margin)
        if isinstance(camera.size, tuple):
            extent = np.array(camera.size) * (extent / camera.size).max()
        self.size = round(extent[0]), round(extent[1])
        self._matrix = _shift((np.array(self.size) - low - high) / 2) @ self._matrix

    def _bend(self, points: Points) -> Points:
        x, y = points.T
        bent_x, sag, shrink = _look_up(x, self._xs, self._bent_xs, self._sag, self._shrink)
        return np.column_stack([bent_x, (y - self._middle) * shrink + sag])

    def forward(self, points: Points) -> Points:
        return _project(self._matrix, self._bend(points))

    def backward(self, points: Points) -> Points:
        bent_x, bent_y = _project(np.linalg.inv(self._matrix).astype(np.float64), points).T
        x, sag, shrink = _look_up(bent_x, self._bent_xs, self._xs, self._sag, self._shrink)
        return np.column_stack([x, (bent_y - sag) / shrink + self._middle])

    def sources(self) -> NDArray[Any]:
        """For each pixel of the picture, the page pixel that it shows."""
        width, height = self.size
        # One mesh point beyond each edge, where resizing would repeat values and not extend them.
        ys, xs = np.indices((height // _MESH + 3, width // _MESH + 3), np.float64)
        mesh: Points = (np.dstack([xs, ys]) - 0.5) * _MESH
        coarse = (self.backward(mesh.reshape(-1, 2)) - 0.5).reshape(mesh.shape).astype(np.float32)
        fine = cv2.resize(coarse, None, fx=_MESH, fy=_MESH, interpolation=cv2.INTER_LINEAR)
        return fine[_MESH : _MESH + height, _MESH : _MESH + width]


def _look_up(at: NDArray[Any], keys: NDArray[Any], *tables: NDArray[Any]) -> list[NDArray[Any]]:
    return [np.interp(at, keys, table) for table in tables]


def _shift(by: Points) -> Points:
    return np.array([[1, 0, by[0]], [0, 1, by[1]], [0, 0, 1]])


def _project(matrix: Points, points: Points) -> Points:
    projected = points @ matrix[:, :2].T + matrix[:, 2]
    return projected[:, :2] / projected[:, 2:]


def photograph(scene: Scene, camera: Camera | None = None, seed: int = 0) -> Scene:
    """The scene as photographed, with every cell centre carried along."""
    camera = camera or Camera()
    rng = np.random.default_rng(seed)
    warp = _Warp(scene.image.size, camera, rng)
    pixels = _light(_lay_down(np.asarray(scene.image), warp, camera, rng), camera, rng)

    size = camera.size or warp.size
    if isinstance(size, int):
        zoom = size / max(warp.size)
        size = round(warp.size[0] * zoom), round(warp.size[1] * zoom)
    method = cv2.INTER_AREA if size[0] < warp.size[0] else cv2.INTER_CUBIC
    image = _record(cv2.resize(pixels, size, interpolation=method), camera, rng)

    scale = np.divide(size, warp.size)
    answers = (
        answer.moved(lambda points: warp.forward(points) * scale) for answer in scene.answers
    )
    return Scene(image, tuple(answers))


def _lay_down(page: Pixels, warp: _Warp, camera: Camera, rng: np.random.Generator) -> Pixels:
    sources = warp.sources()
    paper = cv2.remap(page, sources, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    if not camera.table:
        return paper
    cover = cv2.remap(np.full(page.shape[:2], 255, np.uint8), sources, None, cv2.INTER_LINEAR)
    picture = Image.fromarray(_table(cover, rng))
    picture.paste(Image.fromarray(paper), mask=Image.fromarray(cover))
    return np.asarray(picture)


def _table(cover: Pixels, rng: np.random.Generator) -> Pixels:
    """Wood grain, darker where the page casts its shadow."""
    small = 480, 640

    def streaks(across: int, down: int) -> NDArray[Any]:
        seeds = rng.standard_normal((down, across), np.float32)
        return cv2.resize(seeds, small, interpolation=cv2.INTER_CUBIC)

    rings = np.sin(np.linspace(0, 150, small[1], dtype=np.float32)[:, None] + 3 * streaks(3, 9))
    grain = 1 + 0.04 * rings + 0.05 * streaks(3, 24) + 0.035 * streaks(14, 400)
    cast = cv2.blur(np.roll(cv2.resize(cover, small), (4, 3), axis=(0, 1)), (11, 11)) / 255
    wood = (grain * (1 - 0.6 * cast))[..., None] * _WOODS[rng.integers(len(_WOODS))]
    return cv2.resize(wood.clip(0, 255).astype(np.uint8), cover.shape[::-1])


def _light(pixels: Pixels, camera: Camera, rng: np.random.Generator) -> Pixels:
    size = pixels.shape[1], pixels.shape[0]
    x, y = np.meshgrid(np.linspace(-1, 1, 96), np.linspace(-1, 1, 96))
    if camera.shadow:
        angle = rng.uniform(0, 2 * math.pi)
        along = x * math.cos(angle) + y * math.sin(angle)
        edge = 1 / (1 + np.exp((rng.uniform(0, 0.6) - along - 0.2 * x * y) * rng.uniform(5, 25)))
        shade = 0.5 * edge + 0.12 * (along + 1.4) + 0.08 * (x * x + y * y)
        warmth = 1 - camera.shadow * np.array([0.0, 0.06, 0.2]) * rng.random()
        light = (255 * (1 - camera.shadow * shade)[..., None] * warmth).astype(np.uint8)
        pixels = cv2.multiply(pixels, cv2.resize(light, size), scale=1 / 255)
    if camera.glare:
        spot_x, spot_y = rng.uniform(-0.5, 0.5, 2)
        spot = 255 * camera.glare * np.exp(-12 * ((x - spot_x) ** 2 + (y - spot_y) ** 2))
        haze = cv2.resize(np.dstack([spot.astype(np.uint8)] * 3), size)
        pixels = cv2.add(pixels, cv2.multiply(255 - pixels, haze, scale=1 / 255))
    return pixels


def _record(pixels: Pixels, camera: Camera, rng: np.random.Generator) -> Image.Image:
    if camera.blur:
        pixels = cv2.GaussianBlur(pixels, (0, 0), camera.blur)
    if camera.noise:
        # One strip of noise, shifted for each band, costs far less than 48 million draws.
        strip = rng.normal(0, camera.noise, (_NOISE_TILE, _NOISE_TILE, 1)).round().astype(np.int16)
        strip = np.tile(strip, (1, pixels.shape[1] // _NOISE_TILE + 2, 3))
        for top in range(0, len(pixels), _NOISE_TILE):
            band, left = pixels[top : top + _NOISE_TILE], rng.integers(_NOISE_TILE)
            noise = strip[: len(band), left : left + band.shape[1]]
            band[:] = cv2.add(band, noise, dtype=cv2.CV_8U)
    image = Image.fromarray(pixels)
    if camera.jpeg:
        return Image.open(io.BytesIO(Scene(image).jpeg(camera.jpeg))).convert("RGB")
    return image
