"""The hamlet's ground: meadow, river, terrace, lanes and bridge."""

import math
from collections.abc import Set
from random import Random

from tilemap import BRIDGE, GROUND, PATHS, THINGS, TileMap
from transitions import Cell, Piece, piece_at


def _area(*rectangles: tuple[int, int, int, int]) -> set[Cell]:
    """The cells of rectangles given as left, top, right, bottom, all inclusive."""
    return {
        (x, y)
        for left, top, right, bottom in rectangles
        for y in range(top, bottom + 1)
        for x in range(left, right + 1)
    }


# Areas run one cell past the map's border where they should show no edge there.
_RIVER = _area(
    (32, -1, 36, 3), (31, 2, 35, 6), (30, 5, 34, 9), (29, 8, 33, 22),
    (30, 20, 35, 25), (31, 22, 37, 28), (32, 27, 36, 32),
)  # fmt: skip
_TOWPATH = _area(
    (29, -1, 30, 1), (28, 0, 29, 4), (27, 3, 28, 7), (26, 6, 27, 9),
    (27, 8, 28, 27), (28, 26, 29, 32),
)  # fmt: skip
_LANES = _area(
    (-1, 16, 11, 17), (8, 6, 9, 16), (18, 15, 23, 17), (37, 15, 42, 17), (42, 16, 48, 17),
    (40, 13, 42, 15), (20, 17, 21, 27), (14, 26, 28, 27), (20, 10, 21, 15), (20, 10, 28, 11),
    (5, 6, 9, 7),
)  # fmt: skip
_SQUARE = _area((11, 14, 19, 20))
_FIELD = _area((4, 22, 10, 26))
_LONG_GRASS = _area(
    (-1, -1, 17, 2), (-1, -1, 2, 4), (-1, -1, 1, 6), (8, -1, 12, 3), (21, -1, 26, 3),
    (21, 3, 24, 5), (38, -1, 48, 3), (39, 3, 48, 5), (42, 5, 48, 7), (45, 7, 48, 11),
    (-1, 19, 1, 32), (-1, 29, 26, 32), (-1, 27, 2, 30), (38, 30, 48, 32), (46, 19, 48, 32),
)  # fmt: skip
_TERRACE = _area((-1, -1, 11, 9), (-1, -1, 19, 6))
_TERRACE_HEIGHT = 16
_STAIRS_X, _STAIRS_FOOT = 8, 9
_BRIDGE_WEST, _BRIDGE_EAST, _BRIDGE_NORTH, _BRIDGE_SOUTH = 23, 37, 15, 17
_BRIDGE_HEIGHTS = (6, 12, 18, 24)
_FLOWER_BEDS = (
    ("daisies", 14, 4), ("daisies", 24, 13), ("buttercups", 17, 8), ("pinks", 2, 7),
    ("daisies", 42, 23), ("pinks", 37, 12), ("buttercups", 6, 19), ("flax", 13, 23),
    ("daisies", 23, 7), ("flax", 39, 7), ("buttercups", 24, 23),
)  # fmt: skip


def _meadow(level: TileMap, random: Random) -> None:
    for x, y in sorted(_area((0, 0, level.width - 1, level.height - 1))):
        lush = math.sin(x * 0.55 + math.sin(y * 0.4) * 2) + math.sin(y * 0.7 + x * 0.15) > 0.7
        weights = (1, 2, 3, 5, 5, 1, 0, 0) if lush else (12, 6, 2, 0, 0, 0.4, 0.3, 6)
        name = f"grass {random.choices(range(8), weights)[0]}"
        for flower, bed_x, bed_y in _FLOWER_BEDS:
            distance = math.hypot(x - bed_x, y - bed_y)
            if distance < 2.6 and random.random() > distance / 4:
                name = f"{flower} {int(distance < 1.5)}"
        paved = (x, y) in _LANES or (x, y) in _TOWPATH or (x, y) in _SQUARE or (x, y) in _FIELD
        level.paint(GROUND, "grass 0" if paved else name, x, y, flip=random.random() < 0.5)


def _blend(level: TileMap, layer: int, terrain: str, area: Set[Cell], random: Random) -> None:
    for x, y in sorted(area):
        if level.contains(x, y):
            piece = piece_at(area, x, y, random.choice((0, 0, 1, 2, 3)))
            level.paint(layer, piece.name(terrain), x, y)


def _lanes(level: TileMap, random: Random) -> None:
    dirt = _LANES | _TOWPATH
    _blend(level, PATHS, "dirt", dirt, random)
    # Where the square covers a lane, the lane moves down a layer to show around the kerb.
    for x, y in sorted(dirt & _SQUARE):
        level.paint(GROUND, Piece().name("dirt"), x, y)
    _blend(level, PATHS, "cobble", _SQUARE, random)
    _blend(level, PATHS, "soil", _FIELD, random)
    for cell in dirt | _SQUARE:
        level.mark(cell, navigation=True)


def _terrace(level: TileMap, random: Random) -> None:
    stairs = _area((_STAIRS_X, _STAIRS_FOOT - 1, _STAIRS_X + 1, _STAIRS_FOOT))
    face = {(x, y) for x, y in _TERRACE if (x, y + 1) not in _TERRACE}
    for x, y in sorted(_TERRACE - stairs):
        if not level.contains(x, y):
            continue
        level.mark((x, y), elevation=_TERRACE_HEIGHT)
        piece = piece_at(_TERRACE - face, x, y, 0)
        if (x, y) in face:
            kind = random.choice("00112") if (x + 1, y) in _TERRACE else "east"
            level.paint(THINGS, f"cliff {kind}", x, y)
        elif (piece.dx or piece.dy) and not piece.inner:
            level.paint(GROUND, piece.name("rim"), x, y)
    for side in (0, 1):
        x = _STAIRS_X + side
        level.paint(PATHS, "stairs", x, _STAIRS_FOOT, flip=bool(side))
        level.mark((x, _STAIRS_FOOT), elevation=5, ramp=True, navigation=True)
        level.mark((x, _STAIRS_FOOT - 1), elevation=11, ramp=True, navigation=True)


def _bridge(level: TileMap) -> None:
    for x in range(_BRIDGE_WEST, _BRIDGE_EAST + 1):
        from_end, end = min((x - _BRIDGE_WEST, "west"), (_BRIDGE_EAST - x, "east"))
        step = min(from_end, 3)
        planks = (f"ramp foot {end}", f"ramp {end}", f"ramp {end}", f"deck {x % 2}")[step]
        level.paint(BRIDGE, planks, x, _BRIDGE_SOUTH)
        for side, y in (("north", _BRIDGE_NORTH), ("south", _BRIDGE_SOUTH)):
            level.paint(THINGS, f"railing {side} {'middle' if step else end}", x, y)
        for y in range(_BRIDGE_NORTH, _BRIDGE_SOUTH + 1):
            level.mark((x, y), elevation=_BRIDGE_HEIGHTS[step], deck=True, navigation=True)
            if step < 3:
                level.mark((x, y), ramp=True)


def lay(level: TileMap) -> None:
    random = Random(7)
    _meadow(level, random)
    _blend(level, GROUND, "long grass", _LONG_GRASS, random)
    _blend(level, GROUND, "water", _RIVER, random)
    _lanes(level, random)
    _terrace(level, random)
    _bridge(level)
