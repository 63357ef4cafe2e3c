"""Small things that make a place look lived in: strings of lights, ducks, floating lanterns."""

import math

from canvas import TILE, Canvas
from lights import lantern
from palette import CLAY, STRAW, TEAL, WATER, WOOD
from parts import cut_out
from prop_shapes import SHAPES
from props import LEGEND
from sheet import Sheet

_DUCK = "..ww...... .w0ww..... Ryww....w. ..wwwwwww. .wwwffwww. .fwwwffwf. ..eeeeee.."
_PAPER_LANTERN = ".hiih. hIJJIh iIJJIi iIJJIi hiIIih 344432"
_WAKES = (".U........U. ..UUU..UUU..", "U..........U .UU......UU.")
_CART = """
    ....P..w..Y...p..w........ ...PpPwywYyY.pPpwyw.P..... ..GgpGgwGgyGGgpGgwGPpP....
    .GgGGgGgGGgGgGGgGgGGpGg... 55555555555555555555554... 44444444444444444444443554
    33333333322222333333332221 44444444255555244444443... 3333333251.4.1523333332...
    22222225..141..52222221... .......544444443....31.... .......4..141..3....31....
    ........41.4.13.....31.... .........43332......21....
"""


def _festoon() -> Canvas:
    art = Canvas(6 * TILE, 3 * TILE)
    for x in (6, 88):
        art.stripes(x, 8, 39, WOOD[4], WOOD[2])
    art.outline(WOOD[0])
    for x in range(8, 88):
        y = 10 + round(8 * math.sin(math.pi * (x - 8) / 80))
        art.put(x, y, WOOD[1])
        if x % 12 == 0:
            art.draw(x - 1, y + 1, ".b. iJi IJI .i.", LEGEND)
        elif x % 12 == 4:
            cloth = (CLAY, TEAL, STRAW, WATER)[x // 12 % 4]
            art.draw(x, y + 1, "aaaab aaaab .aab. .aab. ..b..", {"a": cloth[3], "b": cloth[2]})
    return art


def _afloat(picture: str) -> list[Canvas]:
    rows = picture.split()
    x, y = 8 - len(rows[0]) // 2, 12 - len(rows)
    return [Canvas().draw(2, 11, wake, LEGEND).draw(x, y + bob, picture, LEGEND) for bob, wake in enumerate(_WAKES)]


def add_tiles(sheet: Sheet) -> None:
    string = sheet.add_body("Festoon", _festoon(), "wall", depth=0, solid=False, parts=cut_out(_festoon(), 1.5))
    for dx in (0, 5):
        sheet.describe(string, dx, 2, collision=True)
    bulbs = lantern(0, 15, height=28, radius=64, intensity=2) | {"shape": "line", "span": [72, 32]}
    sheet.describe(string, 3, 2, light=bulbs)
    cart = Canvas(32, 32).draw(3, 17, _CART, LEGEND).outline(WOOD[0])
    sheet.add_body("Flower cart", cart, parts=SHAPES["Flower cart"])
    sheet.add("duck", _afloat(_DUCK), 0.6)
    sheet.add("floating lantern", _afloat(_PAPER_LANTERN), 0.8, light=lantern(8, 10, 16, 30, 1))
