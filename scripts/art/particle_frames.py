"""Builds particle frames from pictures: whitespace-separated rows of letters, a dot for nothing.

Sprites that the engine tints use: # white, o light grey, x grey, + translucent, : faint.
"""

from collections.abc import Mapping
from typing import TypeAlias

from PIL import Image, ImageOps

CELL = 12
FRAMES = 4
Frame: TypeAlias = Image.Image
Animation = list[Frame]
Inks = Mapping[str, str]

GREYS: Inks = {"#": "#ffffff", "o": "#d8d8d8", "x": "#a8a8a8", "+": "#ffffff90", ":": "#ffffff38"}


def whole(picture: str, inks: Inks = GREYS) -> Frame:
    """The picture, centred in a cell."""
    rows = picture.split()
    width = len(rows[0])
    if max(width, len(rows)) > CELL or any(len(row) != width for row in rows):
        raise ValueError(f"not a rectangle that fits a cell: {picture}")
    frame = Image.new("RGBA", (CELL, CELL))
    left, top = (CELL - width) // 2, (CELL - len(rows)) // 2
    for y, row in enumerate(rows, top):
        for x, letter in enumerate(row, left):
            if letter != ".":
                frame.paste(inks[letter], (x, y, x + 1, y + 1))
    return frame


def half(picture: str, inks: Inks = GREYS) -> Frame:
    """A symmetric frame from its left half."""
    return whole(" ".join(row + row[::-1] for row in picture.split()), inks)


def quarter(picture: str, inks: Inks = GREYS) -> Frame:
    """A doubly symmetric frame from its top left quarter."""
    rows = picture.split()
    return half(" ".join(rows + rows[::-1]), inks)


def over(below: Frame, above: Frame) -> Frame:
    return Image.alpha_composite(below, above)


def mirrored(frame: Frame) -> Frame:
    return ImageOps.mirror(frame)


def still(frame: Frame) -> Animation:
    return [frame] * FRAMES


def swinging(first: Frame, middle: Frame, last: Frame) -> Animation:
    return [first, middle, last, middle]


def turning(frame: Frame) -> Animation:
    """One clockwise revolution."""
    return [frame.rotate(-90 * turn) for turn in range(FRAMES)]
