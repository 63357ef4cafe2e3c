"""The two indoor maps: the inn and the crystal cave."""

import cave_lighting
import inn_lighting
from areas import box, drift, lane, oval, ring
from canvas import TILE, Cell
from sheet import Document, Kit
from terraces import raise_terrace
from tilemap import DEPTHS, GROUND, MEADOW, PATHS, THINGS, TREES, WALLS, WATER, TileMap

_NORTH_WALL = {
    1: "wall", 2: "wall", 3: "wall", 4: "wall", 5: "wall", 6: "wall post",
    7: "wall picture", 8: "Hearth", 11: "wall post", 12: "stained glass", 14: "wall post",
    15: "wall", 16: "wall", 17: "wall picture", 18: "wall lantern", 19: "wall", 20: "wall",
}  # fmt: skip
_FURNITURE: dict[str, tuple[Cell, ...]] = {
    "Bottle shelves": ((1, 3), (4, 3)),
    "Bar": ((1, 6),),
    "Table": ((3, 10), (13, 10), (8, 6), (17, 9)),
    "Keg": ((19, 11),),
    "Bookcase": ((14, 3),),
    "Blue bed": ((16, 5),),
    "Red bed": ((19, 5),),
    "Potted plant": ((7, 3), (1, 11), (20, 8), (11, 11)),
    "stool": ((1, 7), (3, 7), (5, 7), (2, 10), (5, 10), (12, 10), (15, 10), (7, 6), (10, 6),
              (16, 9)),
    "chest": ((18, 3),),
    "candle stand": ((7, 11), (6, 5), (15, 5)),
    "barrel": ((6, 3), (18, 11), (3, 3)),
    "apple crate": ((17, 11),),
}  # fmt: skip
_LAVA_BAY = box(10, 3, 13, 3) | box(9, 4, 14, 8)
_FINDS: dict[str, tuple[Cell, ...]] = {
    "Great blue crystal": ((17, 7), (24, 12)),
    "Great violet crystal": ((6, 8), (21, 6)),
    "Great green crystal": ((4, 13),),
    "blue crystal": ((16, 7), (14, 11), (23, 13), (20, 15)),
    "violet crystal": ((8, 8), (5, 10), (24, 8), (11, 8)),
    "green crystal": ((7, 14), (26, 10)),
    "glowcaps": ((7, 13), (9, 15), (15, 9), (22, 14), (6, 11)),
    "Stalagmite": ((9, 11), (13, 8), (18, 16), (10, 16), (25, 9), (8, 15)),
    "Cave rock": ((15, 15),),
    "rubble": ((10, 12), (19, 6), (3, 11), (21, 15), (10, 8)),
    "chest": ((20, 6),),
    "Torch": ((11, 17),),
}


def _indoors(kit: Kit, title: str, name: str, width: int, height: int, edge: Document) -> TileMap:
    start = {"hour": 20, "view": [width * TILE // 2, height * TILE // 2, 2]}
    atmosphere = f"atmospheres/{name}.atmosphere.json"
    return TileMap(kit, title, width, height, indoors=True, atmosphere=atmosphere, start=start, edge=edge)


def inn(kit: Kit) -> TileMap:
    level = _indoors(kit, "The Ferryman's Rest", "the-inn", 22, 13, {"kind": "darkness", "fade": 8})
    stone = box(7, 3, 11, 3) | box(1, 3, 6, 5) | box(9, 12, 9, 12)
    for x, y in level.cells():
        boards = f"floorboards {level.random.randrange(4)}"
        level.paint(GROUND, "flagstones" if (x, y) in stone else boards, x, y)
    level.spread(PATHS, "Red rug", box(7, 5, 11, 8))
    level.spread(PATHS, "Green rug", box(17, 6, 20, 7))
    level.run(WALLS, "Wall top", ring(0, 0, 21, 12) - box(1, 0, 20, 0) - {(9, 12)})
    for x, name in _NORTH_WALL.items():
        level.paint(WALLS, name, x, 2)
    for x in (0, 21):
        level.paint(WALLS, "wall corner", x, 2)
    # A floor would show behind the back wall, and inside any wall that is cut away.
    for cell in level.layers[WALLS]:
        del level.layers[GROUND][cell]
    level.stand((THINGS, TREES), _FURNITURE)
    level.mark(box(7, 4, 14, 4) | box(11, 5, 14, 8) | box(1, 4, 5, 5), navigation=True)
    level.add_start(9, 10)
    level.add_door("Way out", 9, 12, "riverside", "Outside the inn")
    level.add_villager("Bess", "baker", 3, 4, "Come in out of the dark. There's a bed made up.")
    level.add_villager("Ned", "miller", 13, 7, "My grandfather leaded that window, pane by pane.")
    level.add_zone("DustMote", 11 * TILE, 2 * TILE, 4 * TILE, 5 * TILE)
    inn_lighting.light(level)
    return level


def cave(kit: Kit) -> TileMap:
    level = _indoors(kit, "The Crystal Cave", "the-crystal-cave", 30, 21, {"kind": "darkness", "fade": 40})
    hollow = oval(8, 11, 5.8, 4.2) | oval(20, 10.5, 7.4, 5) | oval(14, 12, 7, 5) | box(9, 15, 19, 16)
    floor = hollow | box(12, 16, 14, 20) | box(11, 16, 15, 18) | box(19, 5, 22, 6)
    open_ground = floor | _LAVA_BAY
    rock = set(level.cells()) - open_ground
    for x, y in level.cells():
        level.paint(GROUND, f"cave floor {level.random.randrange(6)}", x, y)
    edge = raise_terrace(level, "Cave wall", rock)
    for x, y in rock:
        # The floor shows beside the wall's rim. Under a face, it would show on top of the wall.
        if (x, y) not in edge or not open_ground.isdisjoint((x, y + step) for step in (1, 2)):
            level.paint(GROUND, "cave dark", x, y)
    level.spread(
        MEADOW,
        "Moss",
        {(x, y) for x, y in floor if drift(2 * x, 2 * y) > 0.5 and box(x - 1, y - 1, x, y) <= floor}
        | oval(6, 13, 3, 2),
    )
    level.spread(WATER, "Shallow water", oval(19, 11.3, 3.7, 2.1) | oval(21.5, 10, 2.4, 1.6))
    level.spread(DEPTHS, "Deep water", oval(19.8, 11, 2.2, 1.1))
    level.spread(PATHS, "Cave slabs", lane((13.5, 21), (13.5, 15), (11.5, 12), (12.5, 9.5)))
    level.stand((THINGS, TREES), _FINDS)
    level.add_start(13, 18)
    for x in range(12, 15):
        level.add_door("Way out", x, 20, "riverside", "Outside the cave")
    level.add_zone("Sparkles", 15 * TILE, 7 * TILE, 10 * TILE, 7 * TILE)
    level.spread(WATER, "Lava", box(11, 4, 13, 4) | box(10, 5, 14, 5) | box(11, 6, 12, 6))
    level.add_zone("Ember", 10 * TILE, 4 * TILE, 4 * TILE, 2 * TILE)
    cave_lighting.light(level)
    return level
