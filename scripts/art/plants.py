"""Small plants and rocks."""

from canvas import TILE, Canvas, digits
from cladding import rings
from foliage import crown, leaves
from palette import (
    AUTUMN,
    CLAY,
    LEAF,
    PINE,
    PLASTER,
    ROSE,
    STONE,
    STRAW,
    TURF,
    WATER,
    WOOD,
    Color,
    Ramp,
)  # fmt: skip
from parts import bounds, clad, part
from plant_shapes import gourd, mushrooms
from rock_shapes import BOULDER, GREAT_ROCK, STONES, rock
from sheet import Sheet
from stonework import boulder

_REEDS = """
    ......b.........
    ......B.....b...
    ..b...B.....B...
    ..B...B..5..B...
    ..B...3..5..B...
    ..B.5.3.54..3..5
    ..3.5.3.4...3.54
    5.3.4.3.4.5.3.4.
    54354.254.4.254.
    .4243.243.4.243.
    .3243524354323..
    ..232423243232..
    ..232323232322..
    ..122322232221..
    ...1212121211...
"""
_FEW_REEDS = """
    ...b.... ...B.... ...B..b. 5..B..B. 5..3..B. 4..3.53. .4.3.43. .4524.2.......5 .34243.2...5..4
    ..2323.2....4.4 ..23222.....343 ...121.......2.
"""
_STONES = "..4554...... .454443..... .444332..... 3333222.454. 2322221.4432 .21111..2221"
_STUMP = "..455554.. .45344354. .45433454. .24555542. .32222211. .33213121. 3421321211 221.221.11"
_CABBAGE = "...4554... .33566533. 3425655243 3435554232 2343443322 .2332.222."
_TUSSOCK = """
    ....5....... .5..5..5.... .5..4.54..5. ..4.4.4..54. 5.42424.42.. .4212121421. ..10101010..
"""
_TOADSTOOLS = ".343...... 3w432..... 2332w..43. .1s1..3w32 ..w....s1. ..s....s.."
_PUMPKIN = "....gg.... .454g4443. 4543454332 4443443332 4433433322 3332332322 .22122122."
_LILIES = ".4554. 455443 44.443 .3.33."


def _bush(seed: int, blossom: Color | None = None) -> Canvas:
    lobes = ((8, 7, 4.6), (5.5, 10, 3.9), (11, 10, 3.9), (8, 11, 3.6))
    bush = leaves(TILE, TILE, lobes, LEAF, seed).outline(LEAF[0])
    if blossom:
        for x, y in ((6, 4), (10, 7), (3, 9), (7, 10), (11, 11)):
            bush.draw(x, y, "ab b.", {"a": PLASTER[3], "b": blossom})
    return bush


def _lily_pads() -> Canvas:
    pads = Canvas().draw(1, 3, _LILIES, digits(LEAF)).draw(8, 9, _LILIES, digits(LEAF))
    return pads.draw(10, 7, ".5. 454 .3.", digits(ROSE))


def _shrub(ramp: Ramp, seed: int) -> Canvas:
    return leaves(32, 32, crown(16, 20.5, 15, 10.5, 5, seed), ramp, seed).outline(ramp[0])


def _flowers(head: str, petals: Ramp) -> Canvas:
    clump = Canvas()
    legend = {**dict(zip("abc", petals)), "y": STRAW[3]}
    clump.paste(leaves(TILE, TILE, ((5, 12, 3.2), (11, 12, 3.2), (8, 12.5, 3)), LEAF, 2))
    for x, y in ((6, 2), (2, 5), (11, 4), (8, 7), (4, 9)):
        clump.stripes(x + 1, y + 2, 9 - y, LEAF[2])
        clump.draw(x, y, head, legend)
    return clump


def _wheat() -> Canvas:
    sheaf = Canvas()
    for x, y in ((1, 0), (9, 1), (5, 2), (13, 1), (3, 6), (11, 5), (7, 7), (0, 7), (14, 8)):
        sheaf.stripes(x, y + 3, 13, STRAW[2], STRAW[1])
        sheaf.draw(x - 1, y, "..4 .43 432 343 232", digits(STRAW))
    return sheaf


def _sunflower() -> Canvas:
    plant = Canvas().draw(4, 7, "...3... 44.3... .333.44 ...333. 443.... .333... ...2...", digits(LEAF))
    return plant.draw(4, 1, "..444.. .44334. 4311133 4310132 .33132. ..322..", digits(STRAW))


def add_tiles(sheet: Sheet) -> None:
    sheet.start_section()
    for name, ramp in (("Shrub", LEAF), ("Azalea", ROSE), ("Dark shrub", PINE)):
        art = _shrub(ramp, len(name))
        sheet.add_body(name, art, parts=[part("crown", bounds(art))], material="foliage")
    great = boulder(32, 32, 21, STONE, 4, TURF[1:])
    sheet.add_body("Great rock", great, parts=rock(great, GREAT_ROCK, STONE, TURF[1:]))
    bushes = {"bush": _bush(1), "rose bush": _bush(2, ROSE[3]), "gorse": _bush(3, STRAW[3])}
    for name, art in bushes.items():
        ball = [part("crown", bounds(art))]
        sheet.add_body(name, art, parts=ball, collision=True, material="foliage")
    solid = {
        "boulder": boulder(TILE, TILE, 11, STONE, 2),
        "stones": Canvas().draw(2, 9, _STONES, digits(STONE)).outline(STONE[0]),
        "stump": Canvas().draw(3, 7, _STUMP, digits(WOOD)).outline(WOOD[0]),
    }
    for name, art in solid.items():
        sheet.add(name, art, stance="prop", collision=True)
    for name, lumps in (("boulder", BOULDER), ("stones", STONES)):
        sheet.mark_body(name, sheet.kit.art[name], rock(solid[name], lumps, STONE), stance="prop")
    grain = rings(Canvas(10, 10, WOOD[3]), WOOD[2], WOOD[5], WOOD[4], WOOD[5])
    stump = clad(part("cylinder", (3, 7, 10, 8), height=5, taper=0.5), (4, 11, 8, 3), top=grain)
    sheet.mark_body("stump", sheet.kit.art["stump"], [stump], stance="prop")
    toadstools = Canvas().draw(4, 9, _TOADSTOOLS, {**digits(CLAY), "w": PLASTER[3], "s": PLASTER[1]})
    rushes = {**digits(LEAF), "b": WOOD[3], "B": WOOD[1]}
    soft = {
        "reeds 0": Canvas().draw(0, 1, _REEDS, rushes),
        "reeds 1": Canvas().draw(0, 3, _FEW_REEDS, rushes),
        "reeds 2": Canvas().draw(0, 1, _FEW_REEDS, rushes).mirrored(),
        "tussock": Canvas().draw(2, 8, _TUSSOCK, digits(TURF)),
        "toadstools": toadstools,
        "lupins": _flowers(".c. cb. bcb aba .a.", WATER[2:5]),
        "foxgloves": _flowers(".c. cb. bcb aba .a.", ROSE[2:5]),
        "poppies": _flowers("cbb bya .a.", CLAY[2:]),
        "daisies": _flowers(".c. cyc .b.", PLASTER[1:]),
        "sunflower": _sunflower(),
        "cabbage": Canvas().draw(3, 8, _CABBAGE, digits(LEAF)).outline(LEAF[1]),
        "pumpkin": Canvas().draw(3, 7, _PUMPKIN, {**digits(AUTUMN), "g": LEAF[3]}).outline(CLAY[0]),
        "wheat": _wheat(),
    }
    shapes = {
        "toadstools": mushrooms(toadstools, ((6.5, 3, 5, 3), (12, 1.5, 4, 1)), (*CLAY[2:4], PLASTER[3]), PLASTER[1]),
        "cabbage": gourd(soft["cabbage"], LEAF[1:]),
        "pumpkin": gourd(soft["pumpkin"], AUTUMN, LEAF[3]),
    }
    for name, art in soft.items():
        if name in shapes:
            sheet.add_body(name, art, parts=shapes[name], solid=False)
        else:
            sheet.add(name, art, stance="prop", material="grass")
    sheet.add("lily pads", _lily_pads())
