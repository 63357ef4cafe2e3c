"""Grass: the lawn, the flowers that lie in it, and patches of other greens."""

from functools import partial
from random import Random

from canvas import Canvas, digits
from palette import GRASS, PLASTER, ROSE, STONE, STRAW, TURF, WATER, Color, tone
from sheet import Sheet
from terrain import Patch, add_corner_set

_TUFTS = ("+.+ .+.", "..+.. +.+.+ -.-.-", "-.- .-.", ".+. +-+ -.-", "+ -", "-..- .--.")
_SPOTS = ((1, 1), (9, 3), (3, 8), (10, 11))
_BLADE_LENGTHS = (0, 2, 0.5, -1, 1.5, -0.5, 2.5, -1)
_BLADE_HEIGHT = 4


def lawn(level: int, tufts: int, seed: int) -> Canvas:
    random = Random(seed)
    tile = Canvas(fill=TURF[level])
    legend = {"+": tone(TURF, level + 1), "-": tone(TURF, level - 1)}
    for x, y in random.sample(_SPOTS, tufts):
        tile.draw(x + random.randrange(3), y + random.randrange(3), random.choice(_TUFTS), legend)
    return tile


def _flowers(petal: Color, heart: Color, seed: int) -> Canvas:
    random = Random(seed)
    tile = Canvas(fill=GRASS)
    legend = {**digits(TURF), "p": petal, "h": heart}
    for (x, y), bloom in zip(random.sample(_SPOTS, 3), (".p. php 2p2 .2.", "pp 21", "p 2")):
        tile.draw(x + random.randrange(3), y + random.randrange(2), bloom, legend)
    return tile


def _sward(patch: Patch, level: int) -> Canvas:
    tile = lawn(level, 3 + patch.variant % 2, patch.mask * 7 + patch.variant)
    for x, y in tile.points():
        if patch.depth(x, y) + _BLADE_LENGTHS[(x + y // 3 * 3) % 8] * 1.3 < 1:
            tile.put(x, y, None)
    return tile


def add_tiles(sheet: Sheet) -> None:
    lawns = [lawn(3, tufts, seed) for seed, tufts in enumerate((2, 1, 2, 3, 3, 4, 4))]
    lawns.append(lawn(3, 1, 9).draw(4, 8, ".54. 5443 .22.", digits(STONE)))
    petals = (PLASTER[3], STRAW[4], ROSE[4], WATER[4])
    lawns += [_flowers(petals[index // 2], STRAW[3], index) for index in range(8)]
    for index, art in enumerate(lawns):
        sheet.add(f"grass {index}", art, material="grass", blades=_BLADE_HEIGHT)
    for name, level in (("Long grass", 2), ("Sunny grass", 4)):
        add_corner_set(sheet, name, TURF[level], partial(_sward, level=level), material="grass", blades=_BLADE_HEIGHT)
