"""Run the glyph network on the sites of a lattice. An unclear glyph is seen in several views."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace

import numpy as np

from ..imaging.geometry import EPSILON, Array, in_basis
from ..imaging.ink import Blobs, GrayscaleMode, saturation
from ..imaging.pyramid import Pyramid
from ..models.glyph_classes import (
    MARKS,
    OTHER_SCRIPT,
    SECOND_LETTERS,
    SHAPES,
    TURNS,
    likeliest_letter_probability,
)
from ..models.glyph_network import classify, classify_any_way_up
from .lattice import SIZE_RANGE, Frames, fit_frames, spans_rows_and_columns
from .style import GlyphStyle, contrast_of

CLEAR = 0.93  # the legibility from which one view of a glyph is enough
UNCLEAR = 0.7  # the legibility below which a glyph may be light ink in a dark cell
HOPELESS = 0.03  # the letter probability below which no other view will show a letter
OFF_CENTRE = 0.17  # capital heights between a blob and its site
BLANK = 0.13  # the contrast of a blank cell, as a share of a letter's; show-through is below it
COLOURFUL = 8  # grey levels by which the saturation of some crops varies
# The further views of an unclear glyph: a shift in capital heights, and a scale.
JITTERS = ((0.16, 1), (-0.16, 1), (0.08j, 1.15), (-0.08j, 0.87))
DOMINANT_VIEW = 0.6  # a view with this share of all the weight supplies the glyph's crop

# For a glyph that consists of several blobs.
WIDEST_GLYPH = 1.45  # median blob sizes that fit in a crop
MOST_WIDENED = 1.5  # the factor by which a crop may grow
LARGEST_PART = 2.4  # median blob sizes
PART_DISTANCE = 0.38  # pitches between a site and a part of its glyph
SAME_LINE = 0.3  # capital heights between the middles of a pair of letters


@dataclass(frozen=True, eq=False)
class Glyphs:
    """The glyph network's opinion of some sites, before any language is known."""

    crops: Array  # grey and upright, with dark ink
    letter_probability: Array  # that the site holds a letter at all
    shapes: Array  # the probability of each shape, given that it does
    marks: Array  # the probability of each accent
    second_letters: Array  # the probability of each second letter, as on a QU tile
    confidence: Array  # in the likeliest letter, given that there is one; look-alikes count as one
    weight: Array  # the total weight of the views that were averaged; 0 for a blank site

    @staticmethod
    def unread(crops: Array) -> Glyphs:
        count = len(crops)
        shapes, marks, second_letters = (
            np.full((count, len(head)), 1 / len(head)) for head in (SHAPES, MARKS, SECOND_LETTERS)
        )
        letter_probability, confidence, weight = np.zeros((3, count))
        return Glyphs(crops, letter_probability, shapes, marks, second_letters, confidence, weight)

    def __len__(self) -> int:
        return len(self.crops)

    def __getitem__(self, index: Array) -> Glyphs:
        return Glyphs(*(getattr(self, field.name)[index] for field in fields(self)))

    @property
    def legibility(self) -> Array:
        """The probability that there is a letter, and that the likeliest one is right."""
        return self.letter_probability * self.confidence

    @property
    def in_known_script(self) -> Array:
        """The probability of a script that can be read. A bad crop or an icon looks foreign too."""
        return 1 - self.shapes[:, SHAPES.index(OTHER_SCRIPT)]

    @property
    def is_blank(self) -> Array:
        return self.weight == 0

    def add_view(self, which: Array, crops: Array, dice: bool) -> Array:
        """Classify other crops of the glyphs that `which` marks, and average the result in.

        The more legible a view is, the more it counts. Return its own letter probabilities.
        """
        if not len(crops):
            return np.empty(0)
        index, view = np.flatnonzero(which), _classify_view(crops, dice)
        self.weight[index] += view.weight
        share = view.weight / self.weight[index]
        self.crops[index[share > DOMINANT_VIEW]] = view.crops[share > DOMINANT_VIEW]
        difference = view.letter_probability - self.letter_probability[index]
        self.letter_probability[index] += share * difference
        for name in ("shapes", "marks", "second_letters"):
            own, new = getattr(self, name), getattr(view, name)
            own[index] += share[:, None] * (new - own[index])
        self.confidence[index] = likeliest_letter_probability(self.shapes[index])
        return view.letter_probability


def read_glyphs(
    pyramid: Pyramid, frames: Frames, anchors: Array, style: GlyphStyle, wanted: Array | bool = True
) -> Glyphs:
    """Classify each wanted site that has ink. Its crop is centred on its blob, if it has one.

    `anchors` and `wanted` have the lattice's shape. `frames` and the result are in reading order.
    """
    # White on a strong colour is clearest, and sometimes only visible, in the darkest channel.
    reverse = GrayscaleMode("lightest") if style.mode.light_ink else GrayscaleMode("darkest", True)

    def has_ink(crops: Array) -> Array:
        contrasts = (contrast_of(mode.convert(crops)) for mode in (style.mode, reverse))
        return np.maximum(*contrasts) > BLANK * style.contrast

    lattice, anchors = anchors, anchors.ravel()
    anchored = ~np.isnan(anchors)
    on_blobs = replace(frames, centers=np.where(anchored, anchors, frames.centers))
    colour = style.colour_crops(pyramid, on_blobs)
    inked = has_ink(colour)
    # In a dark cell with a light letter, a blob may be a bare part of the cell.
    if (beside_letter := anchored & ~inked).any():
        inked[beside_letter] = has_ink(style.colour_crops(pyramid, frames[beside_letter]))
    inked &= np.ravel(wanted) & pyramid.contains(frames.centers)
    glyphs = Glyphs.unread(style.mode.convert(colour))
    glyphs.add_view(inked, glyphs.crops[inked], style.dice)

    # A blob far from its site may be half a letter, or the rim of a cell with light ink.
    is_clear = glyphs.legibility >= CLEAR
    if not is_clear[inked].all():
        frames = _placed_by_clear_glyphs(frames, lattice, is_clear)
    offset = np.abs(on_blobs.centers - frames.centers) / (np.abs(frames.down) * style.down)
    astray = inked & (offset > OFF_CENTRE)
    if astray.any():
        glyphs.weight[:] *= np.exp(-((offset / OFF_CENTRE / 2) ** 2))
        glyphs.add_view(astray, style.grey_crops(pyramid, frames[astray]), style.dice)

    unclear = inked & (glyphs.legibility < UNCLEAR)
    if unclear.any() and not style.dice:
        glyphs.add_view(
            unclear, reverse.convert(style.colour_crops(pyramid, frames[unclear])), style.dice
        )

    unclear = (
        inked & (glyphs.legibility < CLEAR) & (anchored | (glyphs.letter_probability > HOPELESS))
    )
    if unclear.any() and saturation(colour[:, ::3, ::3]).std() > COLOURFUL:
        for mode in style.mode.in_each_channel():
            if mode != style.mode:
                glyphs.add_view(unclear, mode.convert(colour[unclear]), style.dice)

    centred_crops = glyphs.crops.copy()
    unclear = inked & (glyphs.legibility < CLEAR) & (glyphs.letter_probability > HOPELESS)
    opinions = [glyphs.letter_probability[unclear]]
    for shift, scale in JITTERS if unclear.any() else ():
        some = on_blobs[unclear]
        step = some.across * style.across * shift.real + some.down * style.down * shift.imag
        moved = replace(some, centers=some.centers + step)
        crops = style.scaled(scale).grey_crops(pyramid, moved)
        opinions.append(glyphs.add_view(unclear, crops, style.dice))
    # One lucky view must not make a letter of a sign, such as an I of an exclamation mark.
    likeliest_two = np.sort(opinions, axis=0)[-2:]
    glyphs.letter_probability[unclear] = np.minimum(
        glyphs.letter_probability[unclear], likeliest_two.mean(axis=0)
    )
    return replace(glyphs, crops=centred_crops)


def _placed_by_clear_glyphs(frames: Frames, lattice: Array, is_clear: Array) -> Frames:
    """Move each unclear site to where the clear glyphs put it. Its own blob may have misled it."""
    points = np.where(is_clear.reshape(lattice.shape), lattice, np.nan)
    if not spans_rows_and_columns(points):
        return frames
    centers = np.where(is_clear, frames.centers, fit_frames(points).centers.ravel())
    return replace(frames, centers=centers)


def frame_whole_glyphs(
    frames: Frames, anchors: Array, blobs: Blobs, blob_size: float, style: GlyphStyle
) -> tuple[Frames, Array]:
    """Return frames and anchors that take in all the blobs of each glyph.

    A glyph has several if it is a pair such as Qu, or if its hairlines are broken.
    """
    near = blobs.nearest(frames.centers, 4)
    offsets = blobs.centers[near] - frames.centers[:, None]
    steps = in_basis(offsets, frames.across[:, None], frames.down[:, None])
    ratio = blobs.sizes[near] / (blob_size * frames.pitch[:, None] + EPSILON)
    is_part = (ratio > SIZE_RANGE[0]) & (ratio < LARGEST_PART)
    is_part &= np.abs(np.real(steps)) < min(style.across, PART_DISTANCE)
    rise = (1 if style.dice else SAME_LINE) * style.down
    is_part &= np.abs(np.imag(steps)) < min(rise, PART_DISTANCE)
    boxes = blobs.boxes[near] / blobs.zoom
    # Two letters that touch are wide, but only a tile's rim or a ring is large both ways.
    is_part &= boxes[..., 2:].min(axis=2) < WIDEST_GLYPH * blob_size * frames.pitch[:, None]
    low = np.where(is_part[..., None], boxes[..., :2], 1e9).min(axis=1)
    high = np.where(is_part[..., None], boxes[..., :2] + boxes[..., 2:], 0).max(axis=1)
    span = (high - low).max(axis=1) / frames.pitch
    fits_cell = is_part.any(axis=1) & (span < 1)
    widen = np.where(fits_cell, np.clip(span / (WIDEST_GLYPH * blob_size), 1, MOST_WIDENED), 1)
    frames = Frames(frames.centers, frames.across * widen, frames.down * widen)
    return frames, np.where(fits_cell, (low + high) @ [0.5, 0.5j], anchors)


def _classify_view(crops: Array, dice: bool) -> Glyphs:
    if dice:
        predicted = classify_any_way_up(crops, dice=True)
        shapes, turns = predicted.turned_shapes.sum(axis=1), predicted.turns.argmax(axis=1)
        ways_up = np.stack([np.rot90(crops, -turn, (1, 2)) for turn in range(TURNS)])
        crops = ways_up[turns, np.arange(len(crops))]
    else:
        predicted = classify(crops)
        shapes = predicted.upright_shapes + EPSILON
    letter_probability = shapes.sum(axis=1)
    shapes = shapes / letter_probability[:, None]
    confidence = likeliest_letter_probability(shapes)
    weight = letter_probability**2 * confidence + 1e-12
    marks, second_letters = predicted.marks, predicted.second_letters
    return Glyphs(crops, letter_probability, shapes, marks, second_letters, confidence, weight)
