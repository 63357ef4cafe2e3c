"""One-tile plants and rocks."""

from canvas import TILE, Canvas, digits
from foliage import leaves
from palette import LEAF, PINE, PLASTER, ROSE, STONE, STRAW, WOOD, Color
from sheet import Sheet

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
_BOULDER = """
    ....45554.....
    ..4555554433..
    .455555444332.
    .455444443332.
    44444443333222
    34443233332222
    33333232222221
    23333222222121
    22332222212111
    .122111111111.
"""
_STONES = "..4554...... .454443..... .444332..... 3333222.454. 2322221.4432 .21111..2221"
_STUMP = "..455554.. .45344354. .45433454. .24555542. .32222211. .33213121. 3421321211 221.221.11"
_CABBAGE = "...4554... .33566533. 3425655243 3435554232 2343443322 .2332.222."
_WHEAT = """
    ..4...4...4..... .434.434.434.4.. .342.342.342434. .232.232.232342. ..2.4.2.4.2.232.
    ..243424342..2.. .4234223422.42.. 4342322232243421 3422.2.2.2234221 .2.2.21212.22.1.
    .1.2.1.1.2.21... .1.1.1.1.1.11...
"""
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


def add_tiles(sheet: Sheet, row: int) -> None:
    solid = {
        "bush": _bush(1),
        "rose bush": _bush(2, ROSE[3]),
        "gorse": _bush(3, STRAW[3]),
        "boulder": Canvas().draw(1, 5, _BOULDER, digits(STONE)).outline(STONE[0]),
        "stones": Canvas().draw(2, 9, _STONES, digits(STONE)).outline(STONE[0]),
        "stump": Canvas().draw(3, 7, _STUMP, digits(WOOD)).outline(WOOD[0]),
    }
    for column, (name, art) in enumerate(solid.items()):
        sheet.add(name, column, row, art, stance="prop", collision=True)
    soft = {
        "reeds": Canvas().draw(0, 1, _REEDS, {**digits(PINE), "b": WOOD[3], "B": WOOD[1]}),
        "cabbage": Canvas().draw(3, 8, _CABBAGE, digits(LEAF)).outline(LEAF[1]),
        "wheat": Canvas().draw(0, 4, _WHEAT, digits(STRAW)),
    }
    for column, (name, art) in enumerate(soft.items(), start=len(solid)):
        sheet.add(name, column, row, art, stance="prop")
    sheet.add("lily pads", len(solid) + len(soft), row, _lily_pads())
