"""Small pictures for the faces that only the 3D view shows."""

import math
from random import Random

from canvas import Canvas
from palette import LEAF, PLASTER, ROSE, STONE, WOOD, Color, Ramp

BLOOMS = (LEAF[3:], LEAF[2:], LEAF[3:], ROSE[3:], PLASTER[2:])


def planks(width: int, height: int, level: int = 3, upright: bool = False) -> Canvas:
    """Boards that are 4 px wide, in step `level` of the wood's ramp."""
    art = Canvas(width, height)
    for x, y in art.points():
        along, across = (y, x) if upright else (x, y)
        is_grain = across % 4 == 0 and (along + 5 * across) % 13 < 4
        art.put(x, y, WOOD[level - (across % 4 == 3) + is_grain])
    return art


def striped(*colors: Color) -> Canvas:
    art = Canvas(len(colors), 1)
    art.stripes(0, 0, 1, *colors)
    return art


def framed(art: Canvas, color: Color) -> Canvas:
    inner = art.cropped(1, 1, art.width - 2, art.height - 2)
    return Canvas(art.width, art.height, color).paste(inner, 1, 1)


def posts(width: int, height: int, thickness: int = 2) -> Canvas:
    """A post at each end, with nothing between them."""
    art = Canvas(width, height)
    for x in (0, width - thickness):
        art.stripes(x, 0, height, *(WOOD[4], WOOD[3], WOOD[2])[-thickness:])
    return art


def rings(art: Canvas, *colors: Color | None) -> Canvas:
    """Draws ovals of 1 px over `art`, from its edge inwards. The first also fills the corners."""
    radius = min(art.width, art.height) / 2
    for x, y in art.points():
        reach = math.hypot((2 * x + 1) / art.width - 1, (2 * y + 1) / art.height - 1)
        if (ring := max(0, int((1 - reach) * radius))) < len(colors):
            art.put(x, y, colors[ring])
    return art


def staves(height: int) -> Canvas:
    art = planks(8, height, upright=True)
    for y in (2, height - 4):
        art.bands(0, y, 8, STONE[3], STONE[2])
    art.bands(0, 0, 8, WOOD[4])
    return art


def heap(width: int, height: int, *ramps: Ramp) -> Canvas:
    """Fruit or flowers from above, each in the first two steps of one of `ramps`."""
    art, random = Canvas(width, height, LEAF[2] if len(ramps) > 1 else WOOD[1]), Random(width)
    for y in range(0, height, 2):
        for x in range(-(y % 4 // 2), width, 3):
            art.draw(x, y, "ba. aaa", dict(zip("ab", random.choice(ramps))))
    return art
