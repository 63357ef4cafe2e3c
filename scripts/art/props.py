"""Made things that stand about the village."""

import post_shapes
from canvas import Canvas, digits
from light_presets import STREET_LAMP, STREET_LAMPS, linked
from lights import lantern
from palette import CLAY, GLOW, INK, LEAF, PLASTER, ROSE, STONE, STRAW, WATER, WOOD, Ramp
from parts import cut_out
from prop_shapes import SHAPES
from sheet import Sheet
from waterside_shapes import boat

LEGEND = {
    **digits(WOOD),
    **dict(zip("abcdef", STONE)),
    "r": CLAY[2], "R": CLAY[3], "y": STRAW[3], "Y": STRAW[4], "w": PLASTER[3],
    "g": LEAF[2], "G": LEAF[4], "p": ROSE[3], "P": ROSE[5],
    "h": GLOW[0], "i": GLOW[1], "I": GLOW[2], "J": GLOW[3], "u": WATER[2], "U": WATER[4],
}  # fmt: skip
_BARREL = """
    ...455554...
    .4522222253.
    .5234434425.
    .4533333353.
    .3455555432.
    decc3232bbba
    34edddccc221
    345343323221
    345343323221
    dec343323bba
    33edddccc211
    .3423322211.
    ..22222111..
"""
_CRATE = """
    666666666665
    544444444444
    533333333334
    544444444444
    555555555554
    222222222222
    4e44444444d3
    431111115413
    432222541223
    432254122223
    435412222223
    4e44444444d3
    222222222222
"""
_APPLES = "62RY2RY2RY25 5RrrRrrRrr14 52RYrRYrRY14 51rr1rr1rr14"
_SIGN = """
    ......43......
    66666666665...
    544444444444..
    5411411141444.
    54444444444443
    5411141141443.
    333333333333..
    22222222222...
    ......11......
    ......32......
    ......32......
    ......32......
    ......21......
"""
_PLANTER = """
    ..P...w..P.. .PpP.wywPpP. .GpGgGwGgpG. GgGGgGgGGgGg 555555555554 343333333321 222222222211
    343333333321 .11......11.
"""
_HAY = """
    .YYY3YYYY3YYy. YYyY3YyYY3yYYy YyYY3YYyY3YYyy yyyy2yyyy2yyy4 y4yy2y4yy24y44 yy4y2yy442y443
    4yy424yy424433 44342434423343 .333133331333.
"""
_BOAT = """
    ......55...... .....5443..... ....541143.... ...54111143... ..5411221143.. ..5112222113..
    .541222222143. .516666666513. .514444444413. 54111111111143 51122122122113 51222122122213
    51222122152213 51222122152213 51222122152213 51666666656513 51444444454413 51111111151113
    51222122152213 51222122554213 54222122554243 .512212255413. .512212212213. .516666666513.
    .514444444413. .555555555543. .332222222221. ..1111111111..
"""
_LAMP = """
    ....cb.... ...dccb... .ddcccbbb. bbbbbbbbbb .biIIIIib. .bIJJJIib. .bIJJJIib. .biIJIihb.
    ..biIIhb.. ..cbbbbb.. ....cb.... ...dccb...
"""
_SCARECROW = """
    .....yYYy..... ....yYYyyy.... ....rrrrrr.... .yYYYYYyyyyy4. ....566654.... ....616614....
    ....566554.... .....4554..... Y.UUURRrruuu.y yYUUuuRuuuuuyy y.uuuuuuu5uu.4 ....uuuuuu....
    ....uRuuuu.... ....444333.... ....uuuuuu.... ....y.yy.y....
"""
_LAMP_FOOT = "...dccb... ....cb.... ...dcbb... ...dcbb... ..eddccb.. ..dccbbb.."


def standing(picture: str) -> Canvas:
    rows = picture.split()
    return Canvas().draw(8 - len(rows[0]) // 2, 15 - len(rows), picture, LEGEND).outline(WOOD[0])


def _lamp_post() -> Canvas:
    post = Canvas(16, 48)
    post.stripes(7, 21, 22, STONE[2], STONE[1])
    return post.draw(3, 10, _LAMP, LEGEND).draw(3, 41, _LAMP_FOOT, LEGEND).outline(INK)


def _bench() -> Canvas:
    bench = Canvas(32, 16)
    for x in (5, 25):
        bench.stripes(x, 2, 13, WOOD[2], WOOD[1])
    bench.bands(3, 2, 26, WOOD[4], WOOD[3], WOOD[1], WOOD[4], WOOD[3])
    bench.bands(2, 8, 28, WOOD[6], WOOD[5], WOOD[5], WOOD[2])
    return bench.outline(WOOD[0])


def _well() -> Canvas:
    well = Canvas(32, 32)
    well.ellipse(16, 26, 12, 5, STONE[2])
    well.rect(4, 21, 24, 5, STONE[2])
    for x, y in well.points():
        if well.get(x, y):
            arc = y - round(3 * (1 - ((x - 15.5) / 12) ** 2))
            joint = arc % 3 == 0 or (x + arc // 3 * 3) % 6 == 0
            well.put(x, y, STONE[1 if joint else 4 if x < 10 else 3 if x < 22 else 2])
    well.ellipse(16, 20.5, 12, 4.8, STONE[5])
    well.ellipse(16, 20.3, 9, 2.8, STONE[1])
    well.ellipse(16, 21.5, 7, 1.6, WATER[2])
    well.rect(12, 21, 3, 1, WATER[4])
    for x in (5, 25):
        well.stripes(x, 8, 12, WOOD[4], WOOD[2])
    well.draw(14, 8, ".5.. .5.. .5.. eddc 4432 4332", LEGEND)
    for y in range(1, 8):
        inset = max(1, 4 - y // 2)
        for x in range(inset, 32 - inset):
            seam = y % 3 == 0 or (x + (y - 1) // 3 * 2) % 4 == 0 and y % 3 == 2
            well.put(x, y, CLAY[1 if y == 7 else 4 if y == 1 else 2 if seam else 3])
    return well.outline(INK)


def _stall(awning: Ramp) -> Canvas:
    stall = Canvas(48, 48)
    for x in (3, 42):
        stall.stripes(x, 18, 29, WOOD[4], WOOD[3], WOOD[1])
    stall.bands(2, 32, 44, WOOD[3], *[WOOD[4]] * 4, WOOD[6], WOOD[3], WOOD[1])
    stall.bands(3, 40, 42, WOOD[3], WOOD[3], WOOD[2], WOOD[4], WOOD[3], WOOD[2])
    for x, (light, dark) in zip((7, 19, 31), (("R", "r"), ("G", "g"), ("Y", "y"))):
        heap = "...ld.ld.. .ldddlddld 1ddldddld1 1lddlddld1 4555555554 2333333332"
        stall.draw(x, 30, heap, {**LEGEND, "l": LEGEND[light], "d": LEGEND[dark]})
    for stripe in range(9):
        cloth = PLASTER[1:] if stripe % 2 else awning
        left, width = 1 + stripe * 5 + (stripe > 4), 5 + (stripe == 4)
        stall.bands(left, 8, width, *[cloth[1]] * 3, *[cloth[2]] * 8, cloth[0], cloth[1], cloth[1])
        stall.bands(left + 1, 22, width - 2, cloth[0])
    stall.draw(22, 23, ".bb. bbbb iJIi iIIh .bb.", LEGEND)
    return stall.outline(WOOD[0])


def _scarecrow() -> Canvas:
    figure = Canvas(16, 32)
    figure.stripes(7, 20, 11, WOOD[3], WOOD[2])
    return figure.draw(1, 7, _SCARECROW, LEGEND).outline(WOOD[0])


def _tent() -> Canvas:
    tent = Canvas(48, 32)
    for x, y in tent.points():
        across, reach = x - 23.5, (y - 2) * 0.6 + (y / 14) ** 2
        if 2 < y < 31 and abs(across) < reach:
            cloth = CLAY[2:] if int(abs(across) / reach * 5) % 2 else PLASTER[1:]
            opening = (y - 13) * 0.4 - abs(across)
            color = INK if opening > 1 else cloth[0 if opening > -1 or y == 30 else 1 + (across < 0)]
            tent.put(x, y, color, (0.6 * across / reach, -0.3))
    return tent.draw(21, 1, "4....3 .4..3. ..43..", LEGEND).outline(WOOD[0])


def _washing() -> Canvas:
    line = Canvas(48, 32)
    for x in (2, 44):
        line.stripes(x, 9, 22, WOOD[4], WOOD[2])
    for x, width, drop, cloth in (
        (7, 13, 13, PLASTER[1:]),
        (23, 7, 9, WATER[2:5]),
        (33, 8, 11, ROSE[2:5]),
    ):
        line.bands(x, 13, width, *[cloth[2]] * (drop - 2), cloth[1], cloth[0])
        line.stripes(x + width // 2, 16, drop - 4, cloth[1])
    line.outline(WOOD[0])
    for x in range(4, 44):
        line.put(x, 11 + (6 < x < 41), WOOD[5])
    return line


def add_tiles(sheet: Sheet) -> None:
    sheet.start_section()
    for name, awning in (("Blue stall", WATER[1:4]), ("Red stall", CLAY[1:4])):
        stall = sheet.add_body(name, _stall(awning), parts=SHAPES["Stall"])
        sheet.describe(stall, 1, 2, light=lantern(8, 20, height=20, radius=56, intensity=0.9))
    post = sheet.add_body("Lamp post", _lamp_post(), parts=post_shapes.lamp_post(_lamp_post()))
    sheet.describe(post, 0, 2, light=linked(STREET_LAMP, STREET_LAMPS) | {"x": 8, "y": 14})
    for name, art in (("Well", _well()), ("Tent", _tent())):
        sheet.add_body(name, art, parts=SHAPES[name])
    sheet.add_body("Washing", _washing(), parts=cut_out(_washing(), 1.5))
    sheet.add_body("Scarecrow", _scarecrow(), parts=post_shapes.scarecrow())
    sheet.add_body("Bench", _bench(), parts=SHAPES["Bench"])
    things = {
        "barrel": standing(_BARREL),
        "crate": standing(_CRATE),
        "apple crate": standing(_CRATE).draw(2, 3, _APPLES, LEGEND),
        "sign": standing(_SIGN),
        "planter": standing(_PLANTER),
        "hay": standing(_HAY),
    }
    for name, art in things.items():
        sheet.add_body(name, art, parts=SHAPES.get(name) or cut_out(art, 2), collision=True)
    hull = Canvas(16, 32).draw(1, 2, _BOAT, LEGEND).outline(WOOD[0])
    sheet.add_body("boat", hull, parts=boat(hull))
