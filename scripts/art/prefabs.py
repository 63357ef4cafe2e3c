"""Things of several parts. The village is built from the same ones that are saved as prefabs."""

from dataclasses import dataclass

from areas import box
from canvas import TILE, Cell
from sheet import Kit
from tilemap import THINGS, TREES, TileMap

_RAMP = (4, 8, 12)
_DECK_HEIGHT = 16
_BAY = 4


@dataclass(frozen=True)
class Building:
    """Bodies from west to east, and each chimney's top in px east of and above the bottom left."""

    parts: tuple[str, ...]
    chimneys: tuple[Cell, ...] = ()


BUILDINGS = {
    "Inn": Building(("Inn wing", "Inn"), ((141, 94),)),
    "Bakery": Building(("Bakery",), ((10, 91),)),
    "Cottage": Building(("Cottage",), ((57, 78),)),
    "Chapel": Building(("Chapel tower", "Chapel")),
    "Boathouse": Building(("Boathouse",), ((61, 62),)),
    "Windmill": Building(("Windmill",)),
}


def build(level: TileMap, name: str, x: int, y: int) -> set[Cell]:
    """Returns the cells that it covers."""
    for east, up in BUILDINGS[name].chimneys:
        level.add_zone("Smoke", x * TILE + east - 2, (y + 1) * TILE - up, 4, 4, onFacade=True)
    covered: set[Cell] = set()
    for part in BUILDINGS[name].parts:
        level.stand((THINGS,), {part: ((x, y),)})
        covered.update(level.tiles_of(part, x, y))
        x += level.kit.art[part].width
    return covered


def span(level: TileMap, west: int, north: int, bays: int) -> set[Cell]:
    """A bridge of three rows, over a fourth of arches. Returns the cells that it covers."""
    east, south = west + 2 * len(_RAMP) + _BAY * bays - 1, north + 2
    for x in range(west, east + 1):
        from_end, end = min((x - west, "west"), (east - x, "east"))
        column = box(x, north, x, south)
        if from_end < len(_RAMP):
            level.paint(THINGS, f"ramp {end}" if from_end else f"ramp foot {end}", x, south)
            level.mark(column, elevation=_RAMP[from_end], deck=True, ramp=True)
        else:
            level.paint(THINGS, f"deck {x % 2}", x, south)
            level.mark(column | {(x, south + 1)}, elevation=_DECK_HEIGHT, deck=True)
            level.mark([(x, south + 1)], collision=True)
        for side, y in (("north", north), ("south", south)):
            level.paint(TREES, f"railing {side} {'middle' if from_end else end}", x, y)
    for bay in range(bays):
        level.paint(THINGS, "arch", west + len(_RAMP) + bay * _BAY, south + 1)
    for x in (west + len(_RAMP), (west + east) // 2 + 1, east - len(_RAMP) + 1):
        level.paint(TREES, "Railing lantern", x, north)
    return box(west, north, east, south + 1)


def light_campfire(level: TileMap, x: int, y: int) -> None:
    level.stand((THINGS,), {"Campfire": ((x, y),), "stump": ((x - 2, y), (x + 3, y))})
    level.add_zone("Ember", x * TILE + 11, y * TILE - 4, 10, 6)


def all_of(kit: Kit) -> list[TileMap]:
    prefabs = []
    for name, building in BUILDINGS.items():
        parts = [kit.art[part] for part in building.parts]
        width, height = sum(part.width for part in parts), max(part.height for part in parts)
        prefabs.append(TileMap(kit, name, width, height))
        build(prefabs[-1], name, 0, height - 1)
    bridge, camp = TileMap(kit, "Bridge", 16, 5), TileMap(kit, "Campfire", 6, 2)
    span(bridge, 1, 1, bays=2)
    light_campfire(camp, 2, 1)
    return [*prefabs, bridge, camp]
