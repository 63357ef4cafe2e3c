"""Animated water: shallows with their shore, the deep that lies over them, and a waterfall."""

import math
from random import Random

from canvas import TILE, Canvas, digits
from cliffs import FACE
from palette import EARTH, ROCK, WATER, Color, tone
from sheet import Sheet
from stonework import boulder
from terrain import FULL, Patch, add_corner_set

_FRAMES = 4
# A ripple swells and fades while it drifts south.
_RIPPLE = ("..++..", "+....+ .++++.", "+....+ .+**+.", ".+..+. ..++..")


def _open_water(patch: Patch, level: int) -> Canvas:
    random = Random(patch.mask * 5 + patch.variant + level)
    tile = Canvas(fill=WATER[level])
    legend = {"+": WATER[level + 1], "*": WATER[level + 2], "-": WATER[level - 1]}
    if patch.mask != FULL or patch.variant:
        age = (patch.frame + patch.variant) % _FRAMES
        tile.draw(random.randrange(10), random.randrange(9) + age, _RIPPLE[age], legend)
    sway = (0, 1, 1, 0)[patch.frame]
    return tile.draw(random.randrange(10) + sway, random.randrange(15), "+++.+", legend)


def _shore(patch: Patch, x: int, y: int, water: Color | None) -> Color | None:
    depth = patch.depth(x, y) + 2
    if depth < 0:
        return None
    # Only a bank with land to its north shows the viewer its face.
    below_bank = min(depth, patch.depth(x, y - 2) + 2)
    if below_bank < 1:
        return EARTH[2 if depth < 1.2 else 1]
    lap = 0.7 * math.sin(math.tau * (patch.frame / _FRAMES + (x + y) / TILE))
    if below_bank < 2.2 + lap:
        return WATER[5 if lap > 0.3 else 4]
    if below_bank < 6.5 + lap + y % 2:
        return WATER[3]
    return water


def _shallows(patch: Patch) -> Canvas:
    tile = _open_water(patch, 2)
    for x, y in tile.points():
        tile.put(x, y, _shore(patch, x, y, tile.get(x, y)))
    return tile


def _deep(patch: Patch) -> Canvas:
    tile = _open_water(patch, 1)
    for x, y in tile.points():
        if patch.depth(x, y) + 2 * math.sin(math.tau * (y / 4 + patch.frame / 16 % 0.125)) < 0:
            tile.put(x, y, None)
    return tile


def _waterfall(frame: int) -> Canvas:
    fall = Canvas(4 * TILE, 2 * TILE)
    lags = Random(1).choices(range(TILE), k=fall.width)
    for x, y in fall.points():
        streak = (y - 4 * frame + lags[x]) % TILE
        level = 2 + y / 30 + (streak < 9) * (0.6 + x % 3 / 3) + (streak < 3) * 0.7 + (1 < y < 4)
        spray = y > 28 + (lags[x // 2] + 5 * frame) % 4
        fall.put(x, y, WATER[5] if spray else tone(WATER, level), (0, -0.6))
    for y in (4, 13, 22):
        rock = boulder(14, 14, 13, (ROCK[1], *ROCK[:5]), y)
        fall.paste(rock, -4 + y % 3, y - 4).paste(rock, fall.width - 11 + y % 2, y - 4)
    return fall


def _foam(frame: int) -> Canvas:
    foam = Canvas()
    for x, y in foam.points():
        churn = y + (x // 2 * 5 + y // 2 * 3 + 2 * frame) % 7
        if churn < 9:
            foam.put(x, y, WATER[5 if churn < 5 else 4])
    for x, phase in ((1, 0), (6, 2), (11, 1)):
        foam.draw(x, 6 + 2 * ((frame + phase) % _FRAMES), "4..4 .55.", digits(WATER))
    return foam


def add_tiles(sheet: Sheet) -> None:
    add_corner_set(sheet, "Shallow water", WATER[3], _shallows, _FRAMES, True, material="water")
    add_corner_set(sheet, "Deep water", WATER[1], _deep, _FRAMES, True, material="deepWater")
    sheet.add("waterfall", [_waterfall(frame) for frame in range(_FRAMES)], 0.1, **FACE)
    sheet.add("foam", [_foam(frame) for frame in range(_FRAMES)], 0.14, material="water")
