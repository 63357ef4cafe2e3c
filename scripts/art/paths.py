"""Ground that is walked on. Each is an overlay with a clear surround."""

from itertools import pairwise
from random import Random

from canvas import TILE, Canvas, digits
from palette import EARTH, FLAG, SAND, WOOD, Ramp, tone
from sheet import Sheet
from terrain import Patch, add_corner_set

_RAGGED = (0, 0.9, -0.5, 0.3, 1.2, -0.8, 0.4, -0.3)
_GRIT = ("5 3", "33", "55. 332", "3..3", ".55 5", "333. ..33", "5")
_SAND_MARKS = (".333. 1...1", "1", "3", "33.. ..11", "1.3")
# Each course's top and height, then the joints along it; the last stone runs into the next tile.
_COURSES = ((0, 5, (0, 6, 11, 16)), (5, 6, (3, 10, 14, 19)), (11, 5, (1, 7, 13, 17)))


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


def _sett(width: int, height: int, level: int) -> Canvas:
    """A rounded stone, with the joint to its right and below it."""
    stone = Canvas(width, height, FLAG[1])
    for x, y in stone.points():
        across, down = 2 * x / (width - 2) - 1, 2 * y / (height - 2) - 1
        if max(across, down) <= 1 and abs(across * down) < 1:
            shine = y == 0 or (x == 0 and down < 0.2)
            stone.put(x, y, tone(FLAG, level + shine), (0.3 * across, 0.3 * down))
    return stone


def cobbles(patch: Patch) -> Canvas:
    random = Random(patch.mask + 16 * patch.variant + 3)
    tile = Canvas()
    for top, height, joints in _COURSES:
        for left, right in pairwise(joints):
            # Only the stones that lie wholly in the tile may differ between variants.
            level = random.choice((2, 2, 3)) if right <= TILE else 2
            edge = random.uniform(-6, 2) if right <= TILE else -2
            for x in (left, left - TILE):
                if patch.depth(x + (right - left) / 2, top + height / 2) > edge:
                    tile.paste(_sett(right - left, height, level), x, top)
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
    add_corner_set(sheet, "Cobbles", FLAG[3], cobbles, surfaces={"relief": 1.5})
    add_corner_set(sheet, "Sand", SAND[2], lambda patch: _loose(patch, SAND, _SAND_MARKS, 3))
    add_corner_set(sheet, "Soil", EARTH[1], _soil)
