"""The look of every mark. Pictures, SVG and PDF all take it from here."""

from __future__ import annotations

from typing import Literal

Colour = tuple[int, int, int]
Pen = Literal["fill", "outline"]  # how a word is ringed

WHITE: Colour = (255, 255, 255)
INK: Colour = (20, 20, 20)
FAINT_INK: Colour = (105, 108, 115)
RULE_COLOUR: Colour = (200, 202, 206)
TILE_COLOUR: Colour = (243, 243, 240)
DOUBT_COLOUR: Colour = (220, 20, 60)
MISSING_COLOUR: Colour = (150, 12, 12)
FINDING_COLOUR: Colour = (200, 0, 0)

# Okabe and Ito's colour-blind-safe palette, without its black and its faint yellow.
PALETTE: tuple[Colour, ...] = (
    (0, 114, 178),
    (230, 159, 0),
    (0, 158, 115),
    (204, 121, 167),
    (213, 94, 0),
    (86, 180, 233),
)
BLUE, ORANGE, GREEN, PINK, VERMILION, SKY = PALETTE
# A thin path needs a deeper colour than a capsule does, to show on wood and on coloured tiles.
DEEP: dict[Colour, Colour] = {
    BLUE: (0, 84, 230),
    ORANGE: (190, 110, 0),
    GREEN: (0, 135, 75),
    PINK: (205, 20, 150),
    VERMILION: (200, 60, 0),
    SKY: (0, 135, 170),
}
# What tells a board's first three paths apart when there is no colour.
SHADES: dict[Colour, Colour] = {DEEP[PINK]: WHITE, DEEP[GREEN]: (150, 150, 150)}

FILL_OPACITY = 0.36
FILL_OPACITY_ON_DARK = 0.3
PATH_OPACITY = 0.26
START_OPACITY = 0.2  # on top of the fill
ENTRY_OPACITY = 0.45
RIM_OPACITY = 0.95
CASING_OPACITY = 0.85

# In cell pitches.
LINE_WIDTH = 0.78
DIAGONAL_WIDTH = 0.7  # neighbouring diagonals are 0.707 apart
PATH_WIDTH = 0.13
PATH_START_WIDTH = 0.74
PATH_LANE = 0.07  # from a cell's centre, so that paths through one cell stay apart
HINT_WIDTH = 1.1
WRAP_STUB = 0.5  # how far a line that wraps runs on past its last cell
LETTER_ROOM = 0.27  # from a cell's centre to the arrows of a path
ARROW_LENGTH = 0.21  # of the head
ARROW_WIDTH = 0.22
SHAFT_WIDTH = 0.085
ARROW_CASING = 0.022
ARROW_SPACING = 0.25  # of arrows that share a step
ARROWS_SPAN = 0.66  # of all that do
DOUBT_REACH = 0.47  # from the centre
FINDING_RIM = 0.1
FINDING_BORDER = 0.62  # beyond the centres of the outer cells
CHANGE_SIDE = 0.9  # of the box round a cell to change
NEW_LETTER_SIZE = 0.42
TAG_TEXT = {"line": 0.31, "path": 0.21}
LARGEST_TAG_TEXT = 0.44
LETTER_SIZE = 0.54
SMALL_LETTER_SIZE = 0.6  # of a word search on paper, which may be printed very small
TILE_SIDE = 0.94

# In a stroke's radii.
RIM = 0.11
START_RIM = 0.19

# In the side of a doubtful cell's square.
DOUBT_ARM = 0.28
DOUBT_WIDTH = 0.055

# In the height of a printed entry.
ENTRY_PADDING = (0.4, 0.19)  # along the text, and across it
ENTRY_RIM = 0.11
BADGE_RADIUS = 0.6

# In a tag's text size.
TAG_HEIGHT = 1.18
TAG_PADDING = 0.36
TAG_RIM = 0.085

SMALLEST_TAG_TEXT = 10  # pixels


def paler(colour: Colour, share: float) -> Colour:
    red, green, blue = (round(level + share * (255 - level)) for level in colour)
    return red, green, blue


def css(colour: Colour) -> str:
    return "#" + bytes(colour).hex()
