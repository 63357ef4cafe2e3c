"""Dirt, cobble and tilled soil, transparent outside so that they lie over any ground."""

from canvas import Canvas, digits
from palette import LEAF, STONE, WOOD
from sheet import Sheet
from transitions import BLOCK, Piece

_COBBLES = """
    3355433345543333
    3544443454444343
    3444443444444333
    3344433344443353
    3333323333333354
    4334554333553344
    4345444435444344
    3344444434444334
    2334444333443333
    3333333323333333
    3455433355543343
    4544443544444333
    4444443444444353
    3444433344443344
    3333333233333334
    3233333333332333
"""
_DIRT_MARKS = (
    ((6, 6, "4"), (9, 11, "6")),
    ((7, 5, "66 44"), (5, 11, "4")),
    ((5, 5, "66"), (9, 10, "4")),
    ((4, 9, ".66. 6554 .33."), (11, 4, "6 4"), (10, 13, "44")),
)


def _dirt(piece: Piece) -> Canvas:
    tile = Canvas(fill=WOOD[5])
    for x, y, picture in _DIRT_MARKS[piece.variant or (piece.dx + 2 * piece.dy) % 3]:
        tile.draw(x, y, picture, digits(WOOD))
    for x, y in tile.points():
        blade = 1.1 if (x * 3 + y * 5) % 8 == 0 else 0
        depth = piece.depth(x, y, 0.8) - blade
        if depth < 1.6:
            tile.put(x, y, None)
        elif depth < 2.6:
            tile.put(x, y, LEAF[3] if piece.dy <= 0 else LEAF[5])
        elif depth < (4.4 if piece.dy < 0 else 3.7):
            tile.put(x, y, WOOD[4])
    return tile


def _cobble(piece: Piece) -> Canvas:
    legend = digits(STONE)
    tile = Canvas().draw(0, 0, _COBBLES, legend)
    if piece.variant == 1:
        tile.draw(2, 5, ".5555. 555555 555554 .4444.", legend)
    elif piece.variant == 2:
        tile.draw(5, 8, "..4. .433 33..", digits(LEAF))
    elif piece.variant == 3:
        tile.draw(7, 10, ".4433. 433333 333332 .2222.", legend)
    for x, y in tile.points():
        depth = piece.depth(x, y, 0)
        joint = (x if piece.dy else y) % 8 == 3 and not piece.inner
        if depth < 1:
            tile.put(x, y, None)
        elif depth < 2 or 4 <= depth < 5:
            tile.put(x, y, STONE[2])
        elif depth < 4:
            tile.put(x, y, STONE[3] if joint else STONE[5])
    return tile


def _soil(piece: Piece) -> Canvas:
    tile = Canvas()
    for x, y in tile.points():
        depth = piece.depth(x, y, 0.6)
        furrow = (2, 3, 3, 2, 2, 2, 1, 1)[(y + (x % 8 in (2, 3, 4))) % 8]
        if depth >= 3:
            clod = (x * 5 + y * 7 + piece.variant * 3) % 19 == 0
            tile.put(x, y, WOOD[furrow + clod])
        elif depth >= 1:
            tile.put(x, y, WOOD[2] if depth >= 2 else LEAF[3])
    return tile


def add_tiles(sheet: Sheet, row: int) -> None:
    for left, name, paint in ((4, "dirt", _dirt), (8, "cobble", _cobble), (12, "soil", _soil)):
        for (dx, dy), piece in BLOCK.items():
            sheet.add(piece.name(name), left + dx, row + dy, paint(piece))
