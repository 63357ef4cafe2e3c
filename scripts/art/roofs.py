"""Roofs with an east-west ridge. Each fills its rectangle, with the eave on the bottom edge."""

from random import Random

from canvas import Canvas, digits
from palette import STONE, STRAW, WOOD, Ramp, tone

_RIDGE = 9
_CHIMNEY = """
    0000000000 0555555540 0500000040 0501111040 0544444430 0333333220 .01111110.
    .04431330. .03321220. .01111110. .04143320. .03132220. .00000000.
"""


def shingled(width: int, height: int, ramp: Ramp, rounded: bool, seed: int) -> Canvas:
    """Courses of `rounded` clay tiles, or of square slates."""
    random = Random(seed)
    roof = Canvas(width, height, ramp[1])
    shape = (
        "122221 233332 233332 233332 123321" if rounded else "111111 333332 333332 333332 222221"
    )
    for course, y in enumerate(range(height - 7, -5, -5)):
        for x in range(-3 * (course % 2) - 2, width, 6):
            weathering = random.random()
            legend = digits(ramp)
            if weathering < 0.12:
                legend["3"] = ramp[2]
            roof.draw(x, y, shape, legend)
            if weathering > 0.25 + 0.6 * y / height:
                roof.draw(x + 1, y + 1, "444 4.." if weathering > 0.85 else "44", legend)
    roof.darken(0, 0, width, _RIDGE, ramp[1:])
    roof.bands(0, _RIDGE - 2, width, ramp[0], ramp[4], ramp[3], ramp[2], ramp[0])
    for x in range(3, width, 8):
        roof.stripes(x, _RIDGE - 1, 3, ramp[1])
    roof.bands(0, height - 3, width, ramp[0], WOOD[3], WOOD[0])
    roof.stripes(0, 0, height, WOOD[0], WOOD[4], WOOD[2], ramp[0])
    roof.stripes(width - 4, 0, height, ramp[0], WOOD[3], WOOD[2], WOOD[0])
    roof.bands(0, 0, width, WOOD[0])
    roof.bands(0, height - 1, width, WOOD[0])
    return roof


def thatched(width: int, height: int, seed: int) -> Canvas:
    random = Random(seed)
    roof = Canvas(width, height)
    for top, length in ((height - 11, 11), (height - 18, 9), (height - 25, 9), (0, 9)):
        for x in range(width):
            strand = random.choice((-0.6, 0, 0, 0.6))
            end = length - (random.randrange(2) if top + length < height else 0)
            edge = max(0, 4 - min(x, width - 1 - x)) * 0.3
            for y in range(end):
                roof.put(x, top + y, tone(STRAW[1:], 1.1 + 1.5 * y / length + strand - edge))
            roof.bands(x, top + end, 1, STRAW[1], STRAW[2])
    for x in range(width):
        scallop = (0, 1, 2, 2, 2, 2, 1, 0)[x % 8]
        roof.bands(x, 3, 1, STRAW[1], STRAW[4], STRAW[3], *[STRAW[2]] * (2 + scallop), STRAW[0])
        roof.put(x, 5 + (0, 1, 2, 1)[x % 4], STRAW[1])
        roof.bands(x, height - 4, 1, STRAW[2], STRAW[1 + x % 2], STRAW[1], WOOD[0])
    roof.bands(0, 0, width, STRAW[0])
    for x in (0, width - 1):
        roof.stripes(x, 0, height, STRAW[0])
    return roof


def add_chimney(roof: Canvas, x: int, y: int) -> None:
    roof.draw(x, y, _CHIMNEY, digits(STONE))
