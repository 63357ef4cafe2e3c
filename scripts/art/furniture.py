"""What stands in a room."""

from random import Random

from canvas import TILE, Canvas
from foliage import crown, leaves
from furniture_shapes import SHAPES, bed
from lights import fire
from palette import CLAY, LEAF, PLASTER, ROSE, STONE, STRAW, TEAL, WATER, WOOD, Ramp
from post_shapes import candle_stand
from props import LEGEND, standing
from sheet import Sheet

_CANDLE = "..I.. .iJ.. ..i.. .ww.. .ww.. .w6.. yyy44"
_MUG = "www. y44e y43e 433."
_SUPPER = "..wwwww.. .w54454w. ww43343we .ewwwwwe. ..eeeee.."
_STOOL = ".555554. 55444443 44444433 .222222. .31..31. .31..31. .21..21."
_CHEST = """
    .4e444444e3. 45e555555e43 44d444444d33 33d333333d22 111111111111 33d33Yy33d21 33d33y433d21
    22c222222c21 22c222222c11
"""


def _round_table() -> Canvas:
    table = Canvas(32, 32)
    for x in (7, 22):
        table.stripes(x, 22, 9, WOOD[3], WOOD[2], WOOD[1])
    for cy, rx, ry, level in ((20, 14, 7.5, 2), (18, 14, 7.5, 5), (18.4, 13, 6.6, 4)):
        table.ellipse(16, cy, rx, ry, WOOD[level])
    for y in (15, 19):
        table.bands(5, y, 22, WOOD[3])
    return table.outline(WOOD[0]).draw(14, 9, _CANDLE, LEGEND).draw(6, 15, _MUG, LEGEND).draw(17, 18, _SUPPER, LEGEND)


def _counter(columns: int) -> Canvas:
    width = columns * TILE - 2
    bar = Canvas(columns * TILE, 32)
    for x in range(1, width, 8):
        bar.stripes(x, 20, 11, WOOD[3], WOOD[1], *[WOOD[2]] * 4)
        bar.stripes(x + 6, 20, 11, *[WOOD[3]] * min(2, width - x - 5))
    bar.bands(1, 11, width, WOOD[5], *[WOOD[4]] * 3, WOOD[3], *[WOOD[4]] * 2, WOOD[6], WOOD[3], WOOD[1])
    bar.bands(1, 29, width, WOOD[3], WOOD[1])
    bar.outline(WOOD[0]).draw(6, 12, _MUG, LEGEND).draw(13, 11, _MUG, LEGEND)
    return bar.draw(width - 12, 12, _SUPPER, LEGEND).draw(width // 2, 9, _CANDLE, LEGEND)


def _shelves(wares: tuple[str, ...], seed: int) -> Canvas:
    random = Random(seed)
    case = Canvas(32, 48)
    case.rect(1, 12, 30, 35, WOOD[3])
    case.bands(1, 11, 30, WOOD[5], WOOD[4], WOOD[4], WOOD[2])
    for y in (16, 26, 36):
        case.bands(3, y, 26, WOOD[0], WOOD[0], *[WOOD[1]] * 6, WOOD[5])
        x = 4
        while x < 26:
            rows, ramp = (
                random.choice(wares).split(),
                random.choice((CLAY, TEAL, WATER, STRAW, ROSE)),
            )
            case.draw(x, y + 8 - len(rows), " ".join(rows), {**LEGEND, "X": ramp[3], "x": ramp[2]})
            x += len(rows[0])
    return case.outline(WOOD[0])


def _bed(quilt: Ramp) -> Canvas:
    bed = Canvas(32, 48)
    bed.bands(4, 5, 24, WOOD[5], WOOD[3], WOOD[3], WOOD[2], WOOD[3], WOOD[1])
    bed.bands(4, 11, 24, *[PLASTER[1]] * 9, *[PLASTER[3]] * 3, PLASTER[1])
    bed.bands(9, 12, 14, *[PLASTER[3]] * 4, PLASTER[2], PLASTER[0])
    for x in range(4, 28):
        for y in range(24, 41):
            bed.put(x, y, quilt[2 + (x // 4 + y // 4) % 2 - (x > 25 or y > 38)])
    bed.bands(4, 40, 24, WOOD[5], WOOD[3], WOOD[3], WOOD[2], WOOD[1])
    for x in (3, 27):
        for y in (3, 38):
            bed.stripes(x, y, 9, WOOD[4], WOOD[2])
    return bed.outline(WOOD[0])


def _keg() -> Canvas:
    keg = Canvas(32, 32)
    keg.bands(6, 26, 20, WOOD[3], WOOD[2], WOOD[2], WOOD[1], WOOD[1])
    staves = ((13, 9, WOOD[3]), (15, 10, STONE[2]), (16, 10, WOOD[4]))
    head = ((19, 10, STONE[3]), (19, 9, WOOD[2]), (19, 7.5, WOOD[3]))
    for cy, radius, color in (*staves, *head):
        keg.ellipse(16, cy, radius + 1, radius, color)
    for x in (11, 15, 20):
        keg.stripes(x, 13, 12, WOOD[2])
    return keg.draw(14, 20, "YYy4 .y4. .y4. ..4.", LEGEND).outline(WOOD[0])


def _potted_plant() -> Canvas:
    pot = Canvas(16, 32).draw(4, 24, "RRRRRRrr rrrrrr22 .RRRrr2. .RRrrr2. .RRrrr2. .Rrrr22. ..rr22..", LEGEND)
    return pot.outline(WOOD[0]).paste(leaves(16, 32, crown(8, 16, 7, 9, 3.6, 1), LEAF, 1).outline(LEAF[0]))


def add_tiles(sheet: Sheet) -> None:
    sheet.start_section()
    bottles = (
        ".4.. .x.. .x.. Xxx. Xww. Xxx. xxx.",
        ".w.. Xxx. Xxx. xxx.",
        ".e.. .e.. eed. edd. ddc.",
    )
    books = ("Xx Xx yy Xx Xx Xx", "Xx yy Xx Xx Xx yy Xx", "Xx. Xx. ww. Xx. Xx.")
    for name, art in (("Bottle shelves", _shelves(bottles, 1)), ("Bookcase", _shelves(books, 2))):
        sheet.add_body(name, art, "structure", depth=0, parts=SHAPES["Shelves"])
    for name, quilt in (("Blue bed", WATER), ("Red bed", CLAY)):
        sheet.add_body(name, _bed(quilt), "structure", parts=bed(quilt), collision=True)
    for name, art, stance in (("Bar", _counter(5), "structure"), ("Table", _round_table(), "prop")):
        body = sheet.add_body(name, art, stance, depth=0, parts=SHAPES[name])
        sheet.describe(body, body.width // 2, 1, light=fire(body.width % 2 * 8, 15, 26, 68, 0.9))
    for name, art in (("Keg", _keg()), ("Potted plant", _potted_plant())):
        sheet.add_body(name, art, parts=SHAPES[name])
    for name, picture in (("stool", _STOOL), ("chest", _CHEST)):
        sheet.add_body(name, standing(picture), parts=SHAPES[name], collision=True)
    stand = standing(f"{_CANDLE} ..4.. ..4.. ..4.. ..4.. ..4.. .y43. y4433")
    body = sheet.add_body("candle stand", stand, parts=candle_stand(stand), collision=True, material="metal")
    sheet.describe(body, 0, 0, light=fire(8, 14, 16, 64, 0.9), castsNoShadow=True)
