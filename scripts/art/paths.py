"""Dirt, cobble and tilled soil, transparent outside so that they lie over any ground."""

from canvas import Canvas, digits
from palette import LEAF, STONE, WOOD
from sheet import Sheet
from transitions import BLOCK, Piece

_COBBLES = """
    3455443234444323
    3544444345544433
    3444444344444433
    3444443334444333
    3333333233333323
    4433455443345544
    4434544444354444
    4434444444344444
    4333444443334444
    3323333333233333
    3455433455443453
    3544443544443443
    3444443444443443
    3344433444433443
    2333332333332333
    3333333333333333
"""
_COBBLE_SEAMS = "3444443344444333 3333333233333323"
_DIRT_MARKS = (
    ((3, 4, "44"), (11, 11, "66"), (12, 5, "4")),
    ((8, 3, "66. 443"), (2, 11, "44"), (12, 12, "6")),
    ((2, 5, "666"), (4, 6, "444"), (10, 12, "44")),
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
    tile = Canvas().draw(0, 0, _COBBLES, legend).draw(0, 14, _COBBLE_SEAMS, legend)
    if piece.variant == 1:
        tile.draw(3, 5, ".55555. 5555554 5555554 .44444.", legend)
    elif piece.variant == 2:
        tile.draw(4, 8, "..4.. .3433 ..3.. ..3..", digits(LEAF))
    elif piece.variant == 3:
        tile.draw(8, 0, ".44333. 4333333 3333332 .22222.", legend)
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
    for left, name, paint in ((0, "dirt", _dirt), (4, "cobble", _cobble), (8, "soil", _soil)):
        for (dx, dy), piece in BLOCK.items():
            sheet.add(piece.name(name), left + dx, row + dy, paint(piece))
