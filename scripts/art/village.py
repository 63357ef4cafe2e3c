"""What stands in the hamlet. Positions are the cell of a thing's bottom-left tile."""

import landscape
from canvas import TILE
from sheet import Sheet, lamp_light
from tilemap import MORE_TREES, PATHS, PEOPLE, THINGS, TREES, TileMap
from transitions import Cell

_THINGS: dict[str, tuple[Cell, ...]] = {
    "Inn": ((13, 13),),
    "Mill house": ((39, 12),),
    "Cottage": ((2, 15), (14, 25)),
    "Cabin": ((4, 5),),
    "Well": ((13, 18),),
    "Market stall": ((16, 19),),
    "Lamp post": ((10, 15), (19, 13), (11, 19), (10, 7), (22, 25), (39, 19), (26, 13)),
    "barrel": ((12, 13), (18, 13), (44, 12), (6, 15), (26, 20)),
    "crate": ((12, 12), (38, 12), (26, 21), (25, 21)),
    "apple crate": ((19, 19), (44, 26)),
    "sign": ((22, 14), (44, 15)),
    "planter": ((13, 14), (17, 14), (39, 13), (43, 13)),
    "hay": ((18, 25), (13, 25), (45, 12)),
    "Bench": ((15, 4), (24, 9)),
    "bush": ((0, 10), (7, 10), (11, 10), (20, 7), (25, 19), (36, 19), (19, 7), (8, 4), (12, 21),
             (13, 28), (26, 4), (46, 14)),
    "rose bush": ((3, 5), (10, 10), (1, 15), (19, 22), (36, 14), (18, 3), (7, 14)),
    "gorse": ((12, 7), (24, 19), (35, 13), (9, 19), (46, 19)),
    "boulder": ((13, 7), (25, 5), (35, 10), (30, 27), (1, 7)),
    "stones": ((34, 11), (26, 24), (21, 8), (37, 20)),
    "stump": ((11, 4), (24, 24), (37, 6)),
    "reeds": ((29, 21), (29, 22), (30, 23), (30, 24), (30, 25), (31, 26), (34, 20), (35, 20),
              (35, 21), (36, 22), (37, 22), (37, 23), (37, 26), (37, 27), (36, 28), (29, 8),
              (30, 6), (30, 5), (34, 8), (34, 9), (35, 6), (33, 10), (31, 28)),
    "cabbage": tuple((x, y) for x in range(4, 7) for y in range(22, 26)),
    "wheat": tuple((x, y) for x in range(8, 11) for y in range(22, 26)),
}  # fmt: skip
_TREES: dict[str, tuple[Cell, ...]] = {
    "Oak": ((20, 4), (44, 8), (0, 23), (15, 31), (38, 4), (5, 31)),
    "Maple": ((23, 4), (21, 31)),
    "Cherry tree": ((13, 3), (23, 22), (36, 11), (2, 20)),
    "Apple tree": ((40, 24), (43, 23), (42, 27)),
    "Alder": ((9, 3), (22, 8), (0, 13), (11, 30), (25, 31), (46, 13), (40, 5), (39, 31), (1, 27)),
    "Pine": ((0, 2), (2, 2), (1, 4), (0, 6), (8, 2), (10, 2), (12, 2), (15, 2), (17, 2), (26, 2),
             (22, 2), (37, 2), (41, 2), (43, 2), (45, 2), (42, 4), (44, 4), (46, 4), (46, 7),
             (46, 10), (46, 22), (46, 25), (46, 28), (45, 30), (43, 31), (41, 31),
             (46, 31), (37, 31), (0, 26), (0, 29), (1, 31), (3, 31), (2, 30), (8, 31), (10, 31),
             (7, 30), (13, 31), (14, 30), (18, 31), (19, 30), (24, 30), (0, 20), (42, 7)),
}  # fmt: skip
_LILY_PADS = ((32, 24), (35, 25), (34, 23), (33, 27), (32, 5), (30, 11))
_PEOPLE = (
    ("player-start", "Start", "player", 21, 16),
    ("npc", "Miller", "villager-a", 41, 14),
    ("npc", "Baker", "villager-b", 16, 15),
)


def _enclose(level: TileMap, kind: str, corner: Cell, opposite: Cell, gate: range) -> None:
    """Rings a rectangle with a fence or wall, open on the north side in the `gate` columns."""
    (left, top), (right, bottom) = corner, opposite
    for y, start, end in (
        (top, left, gate.start - 1),
        (top, gate.stop, right),
        (bottom, left, right),
    ):
        for x in range(start, end + 1):
            piece = "west" if x == start else "east" if x == end else "middle"
            if (kind, piece, x % 3) == ("wall", "middle", 0):
                piece = "mossy"
            elif y == bottom and piece != "middle":
                piece += " corner"
            level.stand((THINGS,), f"{kind} {piece}", x, y)
    for y in range(top + 1, bottom):
        for x in (left, right):
            level.stand((THINGS,), f"{kind} side", x, y)


def _bring_to_life(level: TileMap) -> None:
    for x in (23 * TILE + 8, 37 * TILE + 8):
        level.add_item("lights", lamp_light(x, 16 * TILE + 8, height=16, radius=72, intensity=1))
    for x, y, width, height in ((29, 19, 10, 10), (29, 4, 8, 7)):
        bounds = {"x": x * TILE, "y": y * TILE, "width": width * TILE, "height": height * TILE}
        level.add_item("zones", {**bounds, "particle": "Firefly"})
    for kind, name, sheet, x, y in _PEOPLE:
        feet = {"x": x * TILE + TILE // 2, "y": (y + 1) * TILE}
        actor = {"sheet": f"images/{sheet}.png"}
        level.add_item(
            "objects", {"layer": PEOPLE, "type": kind, "name": name, **feet, "actor": actor}
        )


def compose(sheet: Sheet) -> TileMap:
    level = TileMap(sheet, 48, 32)
    landscape.lay(level)
    _enclose(level, "fence", (3, 21), (11, 27), gate=range(7, 8))
    _enclose(level, "wall", (39, 20), (45, 28), gate=range(42, 44))
    for name, cells in _THINGS.items():
        for x, y in cells:
            level.stand((THINGS,), name, x, y)
            for column in range(x, x + sheet.regions[name].width):
                level.unmark((column, y), "navigation")
    # Sweeping from the north-west lets two layers hold a whole wood.
    for y, x, name in sorted((y, x, name) for name, cells in _TREES.items() for x, y in cells):
        level.stand((TREES, MORE_TREES), name, x, y)
    for x, y in _LILY_PADS:
        level.paint(PATHS, "lily pads", x, y)
    level.paint(PATHS, "boat", 30, 21)
    _bring_to_life(level)
    return level
