"""Things of several parts. The village is built from the same ones that are saved as prefabs."""

from dataclasses import dataclass

from areas import box
from bridge import BAY_CELLS, RAMP_CELLS
from canvas import TILE, Cell
from sheet import Kit
from tilemap import THINGS, TREES, TileMap

_RAMP = (4, 8, 12)
_DECK_HEIGHT = 16


@dataclass(frozen=True)
class Building:
    """Bodies from west to east, and each chimney's top in px east of and above the bottom left."""

    parts: tuple[str, ...]
    chimneys: tuple[Cell, ...] = ()


BUILDINGS = {
    "Inn": Building(("Inn wing", "Inn"), ((141, 94),)),
    "Bakery": Building(("Bakery",), ((10, 91),)),
    "Cottage": Building(("Cottage",), ((57, 78),)),
    "Townhouse": Building(("Townhouse",), ((10, 91),)),
    "Farmhouse": Building(("Farmhouse",), ((27, 76),)),
    "Chapel": Building(("Chapel tower", "Chapel")),
    "Boathouse": Building(("Boathouse",), ((61, 62),)),
    "Lighthouse": Building(("Lighthouse",)),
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
    """A bridge of four rows, whose middle two are walked on. Returns the cells that it covers."""
    first, south = west + RAMP_CELLS, north + 3
    last = first + BAY_CELLS * bays
    east = last + RAMP_CELLS - 1
    pieces = [(west, "ramp west", "parapet west", "side west")]
    pieces += [(x, "deck", "parapet", f"arch {x // BAY_CELLS % 2}") for x in range(first, last, BAY_CELLS)]
    for x, deck, parapet, side in (*pieces, (last, "ramp east", "parapet east", "side east")):
        level.paint(THINGS, deck, x, south)
        level.paint(TREES, parapet, x, north)
        level.paint(TREES, side, x, south)
    for x in range(last - 1, first, -6):
        level.paint(TREES, "Parapet lantern", x, north)
    level.mark(box(first, north, last - 1, south), elevation=_DECK_HEIGHT, deck=True)
    for step, elevation in enumerate(_RAMP):
        for x in (west + step, east - step):
            level.mark(box(x, north, x, south), elevation=elevation, deck=True, ramp=True)
    level.mark(box(west, north, east, north) | box(west, south, east, south), collision=True)
    return box(west, north, east, south)


def light_campfire(level: TileMap, x: int, y: int) -> None:
    level.stand((THINGS,), {"Campfire": ((x, y),), "Log": ((x - 2, y - 1),), "stump": ((x + 3, y),)})
    level.add_zone("Ember", x * TILE + 11, y * TILE - 4, 10, 6)


def building(kit: Kit, name: str) -> TileMap:
    parts = [kit.art[part] for part in BUILDINGS[name].parts]
    prefab = TileMap(kit, name, sum(part.width for part in parts), max(part.height for part in parts))
    build(prefab, name, 0, prefab.height - 1)
    return prefab


def street_lamp(kit: Kit) -> TileMap:
    post = kit.art["Lamp post"]
    prefab = TileMap(kit, "Street lamp", post.width, post.height)
    prefab.paint(THINGS, "Lamp post", 0, post.height - 1)
    return prefab


def all_of(kit: Kit) -> list[TileMap]:
    bridge, camp = TileMap(kit, "Bridge", 16, 5), TileMap(kit, "Campfire", 6, 2)
    span(bridge, 1, 1, bays=2)
    light_campfire(camp, 2, 1)
    return [*(building(kit, name) for name in BUILDINGS), street_lamp(kit), bridge, camp]
