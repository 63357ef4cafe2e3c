"""Ground that is walked on. Each is an overlay with a clear surround."""

from random import Random

from canvas import Canvas, digits
from palette import EARTH, FLAG, SAND, WOOD, Ramp
from sheet import Sheet
from stonework import facet, repeated
from terrain import Patch, add_corner_set

_RAGGED = (0, 0.9, -0.5, 0.3, 1.2, -0.8, 0.4, -0.3)
_GRIT = ("5 3", "33", "55. 332", "3..3", ".55 5", "333. ..33", "5")
_SAND_MARKS = (".333. 1...1", "1", "3", "33.. ..11", "1.3")
_COBBLES = ((2.2, 2), (7.6, 2.6), (12.8, 1.7), (4.6, 7.2), (10.2, 7.7), (15.2, 6.9),
            (1.6, 12.4), (7, 12.8), (12.4, 12.5))  # fmt: skip
_PAVING = repeated(_COBBLES)


def _loose(patch: Patch, ramp: Ramp, marks: tuple[str, ...], count: int) -> Canvas:
    """Earth or sand in the last but one step of `ramp`, darker where it frays."""
    random = Random(patch.mask * 11 + patch.variant)
    tile = Canvas(fill=ramp[-2])
    for _ in range(count):
        tile.draw(random.randrange(12), random.randrange(14), random.choice(marks), digits(ramp))
    for x, y in tile.points():
        depth = patch.depth(x, y) + 1.5 + _RAGGED[(x + y // 2 * 3) % 8]
        if depth < 0:
            tile.put(x, y, None)
        elif depth < 2.6:
            tile.put(x, y, ramp[-4] if patch.depth(x, y - 2) < -2.6 else ramp[-3])
    return tile


def cobbles(patch: Patch) -> Canvas:
    random = Random(patch.mask + 16 * patch.variant + 3)
    tile = Canvas()
    # Only the stones that lie wholly in the tile may differ between variants.
    shifts = {stone: random.choice((0, 0, 0, 1, -1)) for stone in (1, 3, 4, 7, 8)}
    for x, y in tile.points():
        place = facet(x, y, _PAVING, 0.9)
        # Near the edge the stones come loose, and the ground shows between them.
        depth = patch.depth(*_PAVING[place.stone])
        if depth < -2.5 or (depth < 1 and place.joint < 1.1 and place.dy < 1):
            continue
        if place.joint < 0.8:
            tile.put(x, y, FLAG[1])
        else:
            level = 2 + (place.dx * 0.5 + place.dy < 0.2) + shifts.get(place.stone, 0)
            tile.put(x, y, FLAG[max(2, level)], (place.dx / 12, place.dy / 12))
    return tile


def _soil(patch: Patch) -> Canvas:
    tile = Canvas()
    for x, y in tile.points():
        depth = patch.depth(x, y) + 3 + _RAGGED[(x + y) % 8] / 2
        furrow = (y + (x + patch.variant * 3) // 5 % 2) % 8
        if depth > 1.5:
            color = (WOOD[1], EARTH[1], EARTH[2], EARTH[1], EARTH[1], EARTH[1], WOOD[2], WOOD[1])
            tile.put(x, y, color[furrow], (0, (furrow - 3.5) / 10))
        elif depth > 0:
            tile.put(x, y, EARTH[1])
    return tile


def add_tiles(sheet: Sheet) -> None:
    add_corner_set(sheet, "Dirt path", EARTH[4], lambda patch: _loose(patch, EARTH, _GRIT, 4))
    add_corner_set(sheet, "Cobbles", FLAG[3], cobbles)
    add_corner_set(sheet, "Sand", SAND[2], lambda patch: _loose(patch, SAND, _SAND_MARKS, 3))
    add_corner_set(sheet, "Soil", EARTH[1], _soil)
