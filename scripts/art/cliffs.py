"""The terrace: rims around its top, its south face and the stairs cut into it."""

import grass
from canvas import TILE, Canvas, digits
from palette import GRASS, LEAF, PLASTER, STONE, WOOD
from sheet import Sheet
from transitions import Piece

_FACE = """
    1111111111111111
    1222112222211221
    2333212333321232
    3444313444431343
    3443313443331333
    3333213333321332
    2332212333221222
    1222111222211111
    1111344111113441
    4313443331234433
    3312333321233333
    3212333221223332
    2211222221122222
    1111122111112211
    2321111123321111
    1110011011110011
"""
_TURF_DROP = (2, 3, 3, 2, 1, 1, 2, 2, 3, 2, 1, 1, 2, 3, 2, 1)
_SIDE = """
    .012221 0123331 0234431 0233321 0122211 .011121 .012342 0123443
    0213332 0312221 0321111 0212331 0113442 .012332 .012221 ..01111
"""


def _face(variant: int, end: int = 0) -> Canvas:
    tile = Canvas().draw(0, 0, _FACE, digits(WOOD))
    if variant == 1:
        tile.draw(3, 6, ".1111111. 134554431 145444331 134443321 123333221 .1222221.", digits(WOOD))
    if variant == 2:
        tile.draw(5, 2, "34.43 243.2 .32.4 43.32 32... .43.. .2...", digits(LEAF))
    for x, drop in enumerate(_TURF_DROP):
        tile.rect(x, 0, 1, drop, LEAF[3])
        tile.put(x, drop, LEAF[1])
    tile.draw(1 + 4 * variant, 13, "..4.. 4.3.4 33233", digits(LEAF))
    if end:
        edge = 0 if end < 0 else TILE - 1
        tile.darken(min(edge, edge - 2 * end), 0, 3, TILE, WOOD)
        tile.rect(edge, 0, 1, TILE, WOOD[0])
    return tile


def _rim(dx: int, dy: int) -> Canvas:
    tile = grass.plain()
    if dy > 0:
        for x, drop in enumerate(_TURF_DROP):
            tile.rect(x, TILE - 4 + drop, 1, 4, LEAF[5])
    if dy < 0:
        for x, drop in enumerate(_TURF_DROP):
            tile.bands(x, drop // 3, 1, WOOD[1], WOOD[3], LEAF[5])
    if dx:
        side = Canvas()
        side.draw(0, 0, _SIDE, digits(WOOD))
        for y, drop in enumerate(_TURF_DROP):
            side.stripes(8 - drop, y, 1, LEAF[2], LEAF[5], GRASS)
        tile.paste(side if dx < 0 else side.mirrored())
    return tile


def _stairs() -> Canvas:
    """The left half of a flight two cells long; the right half is its mirror image."""
    flight = Canvas(TILE, 2 * TILE)
    for step, y in enumerate((0, 5, 10, 16, 21, 26)):
        flight.bands(0, y, TILE, STONE[4], STONE[4], STONE[5], STONE[3], STONE[2], STONE[2])
        flight.stripes(7 + step * 5 % 8, y, 3, STONE[3])
    for y in range(0, 2 * TILE, 8):
        flight.stripes(0, y, 8, STONE[0], STONE[5], STONE[4], STONE[3], STONE[1])
        flight.bands(1, y + 6, 3, PLASTER[0], STONE[1])
    return flight


def add_tiles(sheet: Sheet, column: int, row: int) -> None:
    face = {"stance": "wall", "collision": True, "elevationRole": "ground"}
    for dx in (-1, 0, 1):
        for dy in (-1, 0, 1):
            sheet.add(Piece(dx, dy).name("rim"), column + dx + 1, row + dy + 1, _rim(dx, dy))
    for offset, (name, end) in enumerate((("west", -1), ("0", 0), ("east", 1))):
        sheet.add(f"cliff {name}", column + offset, row + 3, _face(0, end), **face)
    sheet.add("stairs", column + 3, row, _stairs())
    for variant in (1, 2):
        sheet.add(f"cliff {variant}", column + 3, row + 1 + variant, _face(variant), **face)
