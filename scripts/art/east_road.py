"""The map east of the village: a lane between a farm and the woods. Its lamps are linked prefabs, and a rule sows its fields."""

import hut
import prefabs
import woods
from areas import box, drift, grown, lane, oval, ring
from landscape import Land, wildness
from sheet import Document, Kit
from terraces import raise_terrace
from tilemap import CROPS, GROUND, MEADOW, PATHS, THINGS, TREES, UNDERGROWTH, TileMap

_CLIFF_FOOT = {0: 23, 4: 22, 8: 20, 13: 19, 19: 20, 24: 22, 29: 23}
_LANES = lane((-1, 33.5), (8, 33.5), (15, 31.5), (23, 31.5), (27, 29.5)) | lane((13.5, 32), (13.5, 37))
_FIELDS = box(8, 39, 13, 46) | box(16, 39, 23, 44)
_LAMPS = ((3, 31), (10, 30), (17, 29), (24, 34), (15, 36))
_RULE_SET = 1


def rule_set(kit: Kit) -> Document:
    """Wheat grows wherever a cell is soil from side to side."""
    soil = [[tile.tileset, tile.column, tile.row] for tile in kit.terrains["Soil"][15]]
    wheat = kit.art["wheat"]
    rule = {
        "id": 1,
        "name": "Wheat on soil",
        "pattern": [{"at": [0, 0], "tiles": soil}],
        "choices": [[{"tile": [wheat.tileset, wheat.column, wheat.row]}]],
    }
    return {"id": _RULE_SET, "name": "Crops", "rules": [rule]}


def _lay(level: TileMap) -> Land:
    terrace = {(x, y) for x, y in level.cells() if y <= _CLIFF_FOOT[max(at for at in _CLIFF_FOOT if at <= x)]}
    rock = raise_terrace(level, "Cliff", terrace)
    soil = level.spread(PATHS, "Soil", _FIELDS)
    lanes = level.spread(PATHS, "Dirt path", _LANES | oval(26, 30, 3, 1.8))
    for x, y in level.cells():
        level.paint(GROUND, f"grass {level.random.choices(range(7), (9, 6, 6, 3, 3, 2, 2))[0]}", x, y)
        if level.layers[PATHS].get((x, y)) in level.kit.terrains["Soil"][15]:
            level.paint(CROPS, "wheat", x, y)
    level.follow_rules(CROPS, _RULE_SET, PATHS)
    free = set(level.cells()) - grown(rock)
    level.spread(MEADOW, "Long grass", {at for at in free if drift(*at) + 2.4 * wildness(level, *at) > 1.15})
    return Land(rock | soil | lanes, lanes, set())


def compose(kit: Kit) -> TileMap:
    start = {"hour": 20.1, "weather": "Clear"}
    atmosphere = "atmospheres/riverside.atmosphere.json"
    level = TileMap(kit, "The East Road", 36, 60, atmosphere=atmosphere, start=start, edge={"kind": "landscape"})
    land = _lay(level)
    built = level.place(prefabs.building(kit, "Farmhouse"), 23, 28)
    for x, y in _LAMPS:
        built |= level.place(prefabs.street_lamp(kit), x, y)
    level.run(THINGS, "Fence", ring(6, 37, 25, 47) - box(13, 37, 14, 37))
    things = {"Scarecrow": ((14, 43),), "hay": ((21, 28), (20, 27)), "Sheep": ((12, 26),), "Ewe": ((15, 24),)}
    level.stand((THINGS, UNDERGROWTH), things)
    level.stand((TREES,), {"Great oak": ((5, 29),), "Apple tree": ((19, 36), (27, 36))})
    woods.plant_forest(level, land, built | box(6, 37, 25, 47))
    woods.plant_undergrowth(level, land, built)
    level.mark(land.ways - level.feet - built, navigation=True)
    level.add_start(12, 32)
    level.add_villager("Bryony", "miller", 22, 31, "Dig it, and the wheat comes up by itself.")
    hut.build(level, 9, 25)
    return level
