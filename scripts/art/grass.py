"""Grass and the flowers that grow flat in it."""

from canvas import Canvas, digits
from palette import CLAY, GRASS, LEAF, PLASTER, ROSE, STONE, STRAW, WATER, Color
from sheet import Sheet
from transitions import BLOCK, Piece

_GREENS = digits(LEAF)
_TUFT = "..5.. 5.4.5 34343 .333."
_BLADES = "3.3 .3."
_GLINT = "5.5 .5."
_CLOVER = ".55. 5565 3553 .33."


def plain() -> Canvas:
    tile = Canvas(fill=GRASS)
    return tile.draw(2, 3, "5 5", _GREENS).draw(10, 11, "5.. 5.5", _GREENS)


def _scattered(*marks: tuple[int, int, str]) -> Canvas:
    tile = Canvas(fill=GRASS)
    for x, y, picture in marks:
        tile.draw(x, y, picture, {**_GREENS, "a": STONE[5], "b": STONE[4], "c": STONE[3]})
    return tile


def _flowers(petal: Color, shade: Color, heart: Color, many: bool) -> Canvas:
    legend = {**_GREENS, "p": petal, "s": shade, "h": heart}
    bloom, bud = "..p.. .php. 3.s.3 .323.", "pp ss 32"
    tile = Canvas(fill=GRASS)
    if many:
        for x, y in ((1, 1), (9, 4), (3, 9)):
            tile.draw(x, y, bloom, legend)
        return tile.draw(12, 12, bud, legend)
    return tile.draw(8, 8, bloom, legend).draw(3, 3, bud, legend)


def _long_grass(piece: Piece) -> Canvas:
    tile = Canvas(fill=LEAF[3])
    spots = (((2, 2), (10, 9)), ((8, 3), (3, 11)), ((5, 6),), ((1, 8), (9, 1), (10, 11)))
    for x, y in spots[piece.variant or (piece.dx + piece.dy) % 2]:
        tile.draw(x, y, "..4.. 4.4.4 4.3.4 .2.2.", _GREENS)
    for x, y in tile.points():
        blade = (0, 3, 1, -1, 2, 0, 3, -1)[x % 8] if piece.dy else (0, 2, -1, 1)[y % 4]
        if piece.depth(x, y) + blade < 4:
            tile.put(x, y, GRASS)
    # Light blades inside the edge and dark ones outside it keep the patch from reading as shade.
    for x, y in ((1, 1), (9, 3), (4, 6), (12, 8), (1, 11), (8, 12)):
        if piece.depth(x + 1, y + 1) < 10:
            inside = tile.get(x + 1, y + 1) == LEAF[3]
            tile.draw(x, y, "5.. 4.5 4.4" if inside else "..3 3.3 33.", _GREENS)
    return tile


def add_tiles(sheet: Sheet, row: int) -> None:
    lawns = (
        plain(),
        _scattered((3, 9, _BLADES), (11, 3, _GLINT)),
        _scattered((8, 5, _TUFT), (2, 12, _GLINT)),
        _scattered((1, 2, _TUFT), (9, 9, _TUFT), (11, 2, _BLADES), (3, 12, _BLADES)),
        _scattered((2, 6, _TUFT), (6, 10, _TUFT), (9, 2, _TUFT), (12, 12, _BLADES)),
        _scattered((3, 3, _CLOVER), (8, 6, _CLOVER), (4, 10, _CLOVER)),
        _scattered((4, 8, ".ab. abbc 3cc3"), (10, 5, "ab 33"), (11, 12, _BLADES)),
        _scattered(),
    )
    for column, art in enumerate(lawns):
        sheet.add(f"grass {column}", column, row, art)
    kinds = {
        "daisies": (PLASTER[3], PLASTER[2], STRAW[3]),
        "buttercups": (STRAW[4], STRAW[3], CLAY[4]),
        "pinks": (ROSE[4], ROSE[3], PLASTER[3]),
        "flax": (WATER[4], WATER[3], PLASTER[3]),
    }
    for index, (name, colors) in enumerate(kinds.items()):
        sheet.add(f"{name} 0", 8 + 2 * index, row, _flowers(*colors, many=False))
        sheet.add(f"{name} 1", 9 + 2 * index, row, _flowers(*colors, many=True))
    for (dx, dy), piece in BLOCK.items():
        sheet.add(piece.name("long grass"), dx, row + 1 + dy, _long_grass(piece))
