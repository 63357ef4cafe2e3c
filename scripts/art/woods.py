"""What grows wild round the village."""

from areas import drift, grown
from canvas import Cell
from landscape import Land, wildness
from tilemap import CLIFFS, MORE_TREES, PAVING, SHORE, THINGS, TREES, UNDERGROWTH, TileMap

_CONIFERS = ("Fir", "Fir", "Pine", "Pine", "Spruce", "Spruce", "Birch")
_BROADLEAVES = (
    "Oak", "Oak", "Great oak", "Alder", "Linden", "Birch", "Pine", "Golden birch", "Maple",
)  # fmt: skip
_FLOWERS = ("lupins", "daisies", "foxgloves", "poppies")


def plant_forest(level: TileMap, land: Land, built: set[Cell]) -> None:
    trunks: set[Cell] = set()
    # Trees straight behind one another would merge into a column.
    crowded: set[Cell] = set()
    kept_clear = built | land.ways | level.feet
    for x, y in level.cells():
        name = level.random.choice(_CONIFERS if drift(x / 2, y / 2) > y / 25 - 1.4 else _BROADLEAVES)
        cells = set(level.tiles_of(name, x, y))
        foot = {cell for cell in cells if cell[1] == y}
        if (
            level.random.random() < 0.95 * wildness(level, x + len(foot) // 2, y) ** 2
            and (x, y) not in crowded
            and not foot & (land.bare | level.feet | trunks)
            and not cells & kept_clear
            and level.try_to_stand((TREES, MORE_TREES, UNDERGROWTH), name, x, y)
        ):
            trunks |= {(column, y + 1) for column, _ in foot if (column + y) % 3 == 0}
            crowded |= {(x, y + dy) for dy in (1, 2, 3)}


def plant_undergrowth(level: TileMap, land: Land, built: set[Cell]) -> None:
    """Small plants gather at the water, under cliffs and round whatever stands."""
    random = level.random
    banks = land.wet & grown(set(level.cells()) - land.wet) - set(level.layers[SHORE])
    dunes = set(level.layers[SHORE]) & grown(set(level.cells()) - land.bare)
    sheltered = grown(level.feet)
    for x, y in level.cells():
        cell, chance, name = (x, y), random.random(), ""
        if cell in built or cell in level.feet or cell in land.ways:
            continue
        if cell in level.layers[CLIFFS]:
            is_lip = (x, y - 1) not in land.bare and cell not in land.wet
            name = random.choice(("tussock", "tussock", "daisies", "bush", "", "")) if is_lip else ""
        elif cell in banks:
            name = f"reeds {(x + y) % 3}" if chance < 0.36 + 0.35 * drift(2 * x, 2 * y) else ""
        elif cell in land.wet:
            if chance < 0.14 and y > 19 and cell in grown(banks):
                level.paint(PAVING, "lily pads", x, y)
        elif cell in land.bare:
            if cell in level.layers[SHORE] and chance < 0.12:
                level.paint(PAVING, f"shells {random.randrange(3)}", x, y)
            elif cell in dunes and chance < 0.5:
                name = "tussock"
        elif (x, y - 1) in level.layers[CLIFFS]:
            name = random.choice(("bush", "bush", "boulder", "stones", "tussock", "gorse", "", ""))
        elif chance < 0.22 * wildness(level, x, y):
            name = random.choice(("bush", "bush", "tussock", "tussock", "toadstools", "stump"))
        elif chance < (0.3 if cell in sheltered else 0.22 * drift(1.7 * y, 1.7 * x) - 0.12):
            name = random.choice((_FLOWERS[(x // 7 + y // 5) % 4], "tussock"))
        if name:
            level.try_to_stand((THINGS,), name, x, y)
