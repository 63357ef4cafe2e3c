"""The village: what stands where, and who lives there."""

import landscape
import prefabs
import village_lighting
import woods
from areas import box, ring
from cameras import CAMERAS
from canvas import TILE, Cell
from lights import magic
from palette import AZURE
from sheet import Kit
from tilemap import MORE_TREES, THINGS, TREES, UNDERGROWTH, TileMap
from waterside_shapes import JETTY_HEIGHT

_BUILDINGS = (
    ("Inn", 28, 27), ("Bakery", 22, 27), ("Cottage", 9, 28), ("Chapel", 14, 10),
    ("Farmhouse", 15, 45), ("Townhouse", 28, 47), ("Cottage", 61, 27), ("Boathouse", 61, 40),
    ("Lighthouse", 56, 55),
)  # fmt: skip
_LAMPS = (
    (37, 32), (41, 27), (44, 35), (24, 30), (17, 29), (21, 20), (17, 14), (27, 38), (38, 41), (23, 46), (42, 20),
    (56, 28), (67, 29), (60, 35), (71, 23), (6, 31), (33, 11), (75, 31),
)  # fmt: skip
_INN_DOOR = (34, 27)
_THINGS: dict[str, tuple[Cell, ...]] = {
    "Well": ((26, 31),),
    "Flower cart": ((34, 33),),
    "Table": ((29, 29),),
    "stool": ((28, 29), (31, 29)),
    "Red stall": ((30, 33),),
    "Blue stall": ((21, 35),),
    "Torch": ((55, 19), (59, 19), (60, 44)),
    "Tent": ((36, 53),),
    "Washing": ((20, 39),),
    "Sheep": ((9, 48), (13, 50), (60, 12)),
    "Ewe": ((12, 47), (7, 50), (57, 13)),
    "Log": ((38, 57), (64, 50), (17, 51)),
    "beehive": ((74, 37), (73, 36), (6, 29)),
    "headstone": ((11, 9), (12, 8), (10, 11), (9, 10)),
    "foxgloves": ((8, 29), (14, 29), (27, 47), (62, 28)),
    "lupins": ((9, 29), (15, 29), (39, 27), (66, 28), (16, 46), (18, 11)),
    "poppies": ((13, 29), (17, 46), (21, 46), (40, 28), (20, 11)),
    "Scarecrow": ((9, 40),),
    "Bench": ((36, 12), (40, 20), (34, 37)),
    "barrel": ((38, 27), (26, 27), (33, 33), (20, 35), (66, 40), (60, 40), (32, 47)),
    "crate": ((19, 35), (66, 41), (39, 54)),
    "apple crate": ((21, 27), (70, 39)),
    "planter": ((32, 28), (36, 28), (22, 28), (61, 28), (65, 28)),
    "sign": ((56, 33), (21, 23), (40, 35)),
    "hay": ((66, 14), (65, 13), (15, 38), (15, 39)),
    "Great rock": ((59, 55), (51, 19), (42, 18), (44, 12), (62, 47), (33, 56), (26, 19)),
    "boulder": ((46, 47), (65, 52), (50, 12), (42, 57)),
    "Azalea": ((14, 27), (38, 36), (30, 10), (53, 35), (38, 43)),
    "Shrub": ((6, 27), (12, 11), (37, 20), (32, 44), (59, 15), (72, 27), (22, 42)),
    "Dark shrub": ((8, 20), (63, 21), (30, 19), (53, 14)),
    "rose bush": ((39, 28), (38, 33), (40, 33), (54, 28), (54, 33), (22, 11)),
    "sunflower": ((21, 44), (22, 44), (21, 45), (66, 27), (8, 28)),
    "cabbage": tuple(sorted(box(6, 38, 8, 40))),
    "pumpkin": ((6, 42), (8, 42), (7, 41), (9, 42)),
    "wheat": tuple(sorted(box(10, 38, 12, 42) | box(73, 12, 76, 15))),
}  # fmt: skip
_TREES: dict[str, tuple[Cell, ...]] = {
    "Great cherry": ((38, 26), (26, 10)),
    "Festoon": ((24, 35),),
    "Willow": ((51, 27), (44, 43), (53, 39)),
    "Great oak": ((13, 23), (34, 45), (55, 11)),
    "Young maple": ((23, 9), (64, 45)),
    "Maple": ((39, 11), (15, 37), (73, 29)),
    "Golden birch": ((26, 23), (60, 22), (9, 13)),
    "Birch": ((24, 20), (33, 21), (42, 8), (53, 23), (62, 14), (29, 54), (66, 47)),
    "Cherry tree": ((32, 42), (64, 35), (7, 26)),
    "Alder": ((35, 20), (21, 52)),
    "Pine": ((31, 21), (33, 8), (51, 10), (65, 23), (10, 21)),
    "Apple tree": ((69, 38), (72, 39), (70, 42), (73, 42)),
}
_BARRIERS = {
    "Fence": ring(4, 36, 14, 44) - box(9, 36, 10, 36) | box(32, 14, 39, 14) | box(71, 17, 76, 17),
    "Hedge": box(7, 30, 9, 30) | box(7, 28, 7, 30) | box(13, 30, 15, 30) | box(60, 26, 60, 28),
    "Stone wall": ring(68, 35, 75, 44) - box(71, 35, 72, 35) | box(11, 14, 16, 14) | {(11, 13)},
}
_VILLAGERS = (
    ("Maud the baker", "baker", 32, 30, "Warm buns! Last of the day, two for one."),
    ("Old Tam", "miller", 68, 15, "A good west wind. We'll have flour by morning."),
    ("Pike", "fisher", 42, 23, "The towpath runs right under the bridge. Mind your head."),
    ("Sorrel", "herbalist", 57, 23, "The crystals in there shine all night. Who knows why?"),
    ("Rowan", "fisher", 41, 52, "Pull up a stump. The fish are nearly done."),
    ("Hazel", "herbalist", 23, 32, "Try the Ferryman's Rest. The fire's always lit."),
)
_AFLOAT: dict[str, tuple[Cell, ...]] = {
    "boat": ((54, 48), (46, 37)),
    "duck": ((47, 22), (48, 23), (52, 44), (49, 5)),
    "floating lantern": (
        (48, 19),
        (46, 24),
        (48, 26),
        (46, 27),
        (47, 34),
        (50, 39),
        (51, 48),
        (49, 54),
    ),
}
_FIREFLIES = ((43, 18, 10, 10), (44, 33, 10, 9), (45, 3, 8, 9), (5, 46, 12, 8))


def _moor_boat(level: TileMap) -> None:
    for x in range(53, 60):
        level.paint(THINGS, "jetty", x, 46)
        level.paint(TREES, "jetty posts", x, 46)
    level.mark(box(53, 45, 59, 46), elevation=JETTY_HEIGHT, deck=True)
    level.stand((THINGS,), _AFLOAT)


def _raise_windmill(level: TileMap, x: int, y: int) -> set[Cell]:
    """Returns the cells that are kept clear for it."""
    model = {"file": "models/windmill.glb", "clip": "turn", "scale": 1.15, "schedule": "DuskToDawn"}
    level.add_prop("Windmill", (x + 2) * TILE + 8, y * TILE - 8, model, turn=12)
    lantern = {"height": 22, "radius": 60, "color": [1, 0.72, 0.4], "flicker": 0.1, "schedule": "DuskToDawn"}
    level.add_light("Mill lantern", (x + 2) * TILE + 2, (y + 2) * TILE, lantern)
    clearing = set(level.tiles_of("Windmill", x, y))
    level.feet.update(cell for cell in clearing if cell[1] == y)
    return clearing


def _bring_to_life(level: TileMap) -> None:
    for area in _FIREFLIES:
        x, y, width, height = (TILE * cells for cells in area)
        level.add_zone("Firefly", x, y, width, height)
    level.add_zone("Fog", 42 * TILE, 15 * TILE, 9 * TILE, 6 * TILE)
    level.add_start(35, 30)
    for villager in _VILLAGERS:
        level.add_villager(*villager)
    cave = (landscape.CAVE[0] + 1, landscape.CAVE[1])
    for name, (x, y), inside in (("Inn", _INN_DOOR, "the-inn"), ("Cave", cave, "the-crystal-cave")):
        level.add_door(f"{name} door", x, y, inside, "Start")
        level.add_point(f"Outside the {name.lower()}", x, y + 2)
    level.add_light("Cave glow", cave[0] * TILE + 8, cave[1] * TILE + 20, magic(0, AZURE[2], 40, 0.8))


def compose(kit: Kit) -> TileMap:
    start = {"hour": 20.1, "weather": "Clear", "view": [636, 440, 2]}
    atmosphere = "atmospheres/riverside.atmosphere.json"
    settings = {"atmosphere": atmosphere, "start": start, "edge": {"kind": "landscape"}, "cameras": CAMERAS}
    level = TileMap(kit, "Riverside", 80, 60, **settings)
    land = landscape.lay(level)
    bridge = prefabs.span(level, 38, 29, bays=3)
    built = bridge.union(_raise_windmill(level, 67, 13), *(prefabs.build(level, *building) for building in _BUILDINGS))
    prefabs.light_campfire(level, 40, 50)
    _moor_boat(level)
    for name, cells in _BARRIERS.items():
        level.run(THINGS, name, cells)
    for x, y in _LAMPS:
        # A prefab keeps to its own layer, so a lamp that overlaps a house is painted on another.
        if level.tiles_of("Lamp post", x, y).keys() & level.layers[THINGS].keys():
            level.stand((UNDERGROWTH,), {"Lamp post": ((x, y),)})
        else:
            level.place(prefabs.street_lamp(kit), x, y)
    level.stand((THINGS, UNDERGROWTH), _THINGS)
    level.stand((TREES, MORE_TREES), _TREES)
    woods.plant_forest(level, land, built | box(68, 35, 75, 44) | box(4, 36, 14, 44))
    woods.plant_undergrowth(level, land, built)
    level.mark(land.ways - level.feet - built - land.wet, navigation=True)
    _bring_to_life(level)
    village_lighting.light(level)
    cat = {"model": {"file": "models/cat.glb", "clip": "idle", "secondClip": "walk"}, "dialogue": "Mrrp."}
    level.add_point("Crumb the cat", 71, 15, type="npc", actor=cat)
    smoke = {"kind": "smoke", "height": 14, "size": [30, 52], "core": [0.45, 0.44, 0.47], "edge": [0.8, 0.8, 0.82]}
    level.add_volume("Campfire smoke", 41 * TILE, 50 * TILE + 9, {**smoke, "density": 0.5, "flicker": 0, "light": 0})
    return level
