"""What is found in the fields, the churchyard and on the beach."""

from canvas import Canvas
from palette import PLASTER, STONE, WOOD
from parts import cut_out
from prop_shapes import SHAPES
from props import LEGEND, standing
from sheet import Sheet

_SHEEP_HEAD = ".ww.. bwwcb .ccb. .wcw. .cbb. ..b.."
_SKEP = """
    ...YYy4... ..YYyyy4.. ..444433.. .YYyyyy44. .44444333. YYyyyyyy44 4444114333 Yyyy11yy44
    5555555543 .32....21. .32....21.
"""
_HEADSTONE = "..ffee.. .feeeed. feeceedc fecccedc feeceedc feeceedc feeeeedc eGeeeddc GGgdddGg"
_LOG = """
    ..............43.......... .554444444444443444443333. 56654333343333333333233322
    65564333223333233322332221 65564222222212222222222111 .5542111111111111111111...
"""
_SHELLS = ("..R.. RRRRr .RRr. .r.r.", ".wP. wPwP .pp.", "fe dc")


def _sheep(dip: int) -> Canvas:
    sheep = Canvas(32, 16)
    for x in (12, 15, 20, 23):
        sheep.stripes(x, 11, 4, STONE[1])
    for cx, cy in ((21, 6), (17, 5.5), (13.5, 6), (23, 9), (19, 9.5), (14, 9.5)):
        for shift, radius, color in (
            (0, 3.7, PLASTER[1]),
            (0.6, 3.1, PLASTER[2]),
            (1.2, 2, PLASTER[3]),
        ):
            sheep.ellipse(cx - shift / 2, cy - shift, radius, radius, color)
    return sheep.draw(7, 4 + dip, _SHEEP_HEAD, LEGEND).outline(STONE[0])


def add_tiles(sheet: Sheet) -> None:
    grazing = [_sheep(0), _sheep(5)]
    sheet.add_body("Sheep", grazing, seconds=2.3)
    sheet.add_body("Ewe", [frame.mirrored() for frame in reversed(grazing)], seconds=1.7)
    log = Canvas(32, 16).draw(3, 9, _LOG, LEGEND).outline(WOOD[0])
    sheet.add_body("Log", log, parts=SHAPES["Log"])
    for name, picture in (("beehive", _SKEP), ("headstone", _HEADSTONE)):
        art = standing(picture)
        sheet.add_body(name, art, parts=SHAPES.get(name) or cut_out(art, 4), collision=True)
    for index, shell in enumerate(_SHELLS):
        art = Canvas().draw(2 + 3 * index, 3, shell, LEGEND).draw(10, 11, _SHELLS[2], LEGEND)
        sheet.add(f"shells {index}", art)
