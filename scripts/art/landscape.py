"""The village's ground: meadow, terrace, river, beach and lanes."""

from dataclasses import dataclass

from areas import box, drift, grown, lane, oval, stroke
from canvas import Cell
from terraces import cut_stairs, raise_terrace
from tilemap import CLIFFS, DEPTHS, GROUND, MEADOW, PATHS, PAVING, SHORE, WATER, TileMap

# From each column eastward, the row of the cliff's foot.
_CLIFF_FOOT = {
    0: 21, 4: 20, 7: 18, 12: 17, 15: 18, 23: 17, 26: 16, 30: 17, 36: 18, 40: 17, 43: 16, 51: 17,
    54: 18, 61: 17, 63: 18, 66: 20, 73: 21, 77: 23,
}  # fmt: skip
CAVE = (56, 18)
_STAIRS = ((18, 18), (68, 20))
_FALLS = (45, 16)
_STREAM = stroke((52, -2, 1.8), (51, 3, 1.8), (48, 7, 2.3), (47, 11, 1.6), (47, 15, 1.4))
_COURSE = (
    (47, 19, 3.6), (48, 23, 3), (47.5, 27, 2.7), (47.5, 33, 2.7), (48.5, 37, 3), (52, 42, 4),
    (54, 48, 5.5), (55, 54, 9), (55, 62, 15),
)  # fmt: skip
_ISLET = oval(57.5, 55, 3.4, 2.2)
_RIVER = (stroke(*_COURSE) | box(45, 16, 49, 18)) - box(0, 0, 80, 15) - _ISLET
_DEEP = stroke(*((x, y, radius - 1.9) for x, y, radius in _COURSE)) - box(0, 0, 80, 18) - oval(57.5, 55, 5.2, 4)
_SAND = (
    stroke((49, 44, 3), (44, 49, 6), (41, 55, 7), (36, 61, 7))
    | stroke((58, 45, 3), (63, 51, 3.5), (68, 59, 5))
    | oval(51, 21, 2.6, 2.6)
)
_LANES = (
    lane((-1, 33.5), (6, 33.5), (11, 31.5), (22, 31.5))
    | lane((19.5, 19), (19.5, 23), (18.5, 27), (20, 31))
    | lane((19.5, 16), (19.5, 13.5), (24, 12.5), (31, 12.5), (37, 13.5))
    | lane((19, 13.5), (15.5, 12.5), (15.5, 11.5))
    | lane((41.5, 21.5), (42.5, 25), (42.5, 36), (43.5, 41), (42, 47))
    | lane((29, 35), (33, 39.5), (38, 38.5), (42.5, 36.5))
    | lane((26, 35), (24.5, 42), (25.5, 47.5), (31, 49.5), (39, 49.5))
    | lane((25, 47.5), (18.5, 47.5), (18.5, 46.5))
    | lane((56, 30.5), (61, 30.5), (68, 31.5), (74, 33.5), (81, 33.5))
    | lane((57.5, 30), (58.5, 25), (57.5, 19))
    | lane((68, 31), (69.5, 27), (69.5, 21))
    | lane((69.5, 18), (69.5, 14.5))
    | lane((59, 31), (58.5, 36), (59.5, 41.5), (62.5, 41.5))
    | lane((63.5, 28.5), (63.5, 30))
    | lane((9.5, 33), (9.5, 35.5))
    | lane((11.5, 29.5), (11.5, 31))
)
_SQUARE = oval(27.5, 32, 7, 4.6) | oval(34.5, 30.5, 4.4, 2.6) | box(23, 28, 37, 29) | oval(16, 12, 2.6, 1.6)
_FIELDS = box(6, 38, 13, 43) | box(73, 12, 77, 16)
_FLOWER_BEDS = (
    (24, 21), (39, 21), (35, 42), (54, 25), (28, 9), (63, 12), (13, 34), (70, 41), (39, 10),
)  # fmt: skip


@dataclass(frozen=True)
class Land:
    """The cells that nothing grows on, those that people keep to, and those with water."""

    bare: set[Cell]
    ways: set[Cell]
    wet: set[Cell]


def _meadow(level: TileMap, bare: set[Cell]) -> None:
    random = level.random
    for x, y in level.cells():
        kind = random.choices(range(8), (9, 6, 6, 3, 3, 2, 2, 0.25))[0]
        for index, (bed_x, bed_y) in enumerate(_FLOWER_BEDS):
            if random.random() > (abs(x - bed_x) + abs(y - bed_y)) / 5:
                kind = 8 + index % 4 * 2 + random.randrange(2)
        level.paint(GROUND, f"grass {0 if (x, y) in bare else kind}", x, y)
    rims = grown(set(level.layers[CLIFFS]))
    free = set(level.cells()) - rims - {cell for x, y in _FLOWER_BEDS for cell in oval(x, y, 3, 3)}
    shade = {cell for cell in free if drift(*cell) + 2.4 * wildness(level, *cell) > 1.15}
    level.spread(MEADOW, "Long grass", shade)
    level.spread(MEADOW, "Sunny grass", {at for at in free - grown(shade) if drift(*at) < -0.9})


def wildness(level: TileMap, x: int, y: int) -> float:
    """1 in the forest at the map's edge, falling to 0 in the village."""
    inland = min(x + 1, y - 1, level.width - x, level.height - y + max(0, x - 28))
    return min(1, max(0, (7.5 + 1.2 * drift(y, x) - inland) / 4))


def lay(level: TileMap) -> Land:
    terrace = {(x, y) for x, y in level.cells() if y <= _CLIFF_FOOT[max(at for at in _CLIFF_FOOT if at <= x)]}
    rock = raise_terrace(level, "Cliff", terrace)
    stairs = {cell for x, foot in _STAIRS for cell in cut_stairs(level, x, foot)}
    level.paint(CLIFFS, "cave mouth", *CAVE)
    level.paint(CLIFFS, "waterfall", *_FALLS)
    wet = level.spread(WATER, "Shallow water", _RIVER | _STREAM)
    level.spread(DEPTHS, "Deep water", _DEEP)
    for x in range(_FALLS[0], _FALLS[0] + 4):
        del level.layers[CLIFFS][x, _FALLS[1] - 2]
        level.paint(PAVING, "foam", x, _FALLS[1] + 1)
    sand = level.spread(SHORE, "Sand", _SAND - _DEEP | _ISLET)
    # The shallows show their bed.
    level.spread(SHORE, "Sand", _SAND | _ISLET | _RIVER)
    soil = level.spread(PATHS, "Soil", _FIELDS)
    lanes = level.spread(PATHS, "Dirt path", _LANES | _SQUARE)
    # A lane that runs under a cliff's face would show on top of the terrace.
    for cell in rock - stairs:
        level.layers[PATHS].pop(cell, None)
    level.spread(PAVING, "Cobbles", _SQUARE | oval(56.5, 31, 3.2, 1.9))
    bare = rock | stairs | wet | sand | soil | lanes
    _meadow(level, wet | sand | soil)
    return Land(bare, lanes - sand, wet)
