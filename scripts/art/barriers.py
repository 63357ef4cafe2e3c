"""Wooden fences and low stone walls."""

from canvas import TILE, Canvas, digits
from palette import LEAF, STONE, WOOD
from sheet import Sheet

_POST = ".0000. 056650 045430 043320 043320 043220 043320 042320 043320 043320 032210 .0000."
_WALL = """
    0000000000000000
    5555435555543555
    5444435444443544
    4444334444433444
    2222122222221222
    3431344331343313
    3321333321333213
    2221222221222212
    1111111111111111
    1343313431343331
    1332212221332221
    0000000000000000
"""
_WALL_TOP = "05555430 05444430 05444430 04444330 03333320 02222210 05554430 04444330"


def _fence(west: bool, east: bool) -> Canvas:
    tile = Canvas()
    for left, joined in ((0, west), (8, east)):
        if joined:
            for y in (6, 11):
                tile.bands(left, y, 8, WOOD[5], WOOD[3], WOOD[0])
    return tile.draw(5, 4, _POST, digits(WOOD))


def _fence_north_south() -> Canvas:
    tile = Canvas()
    tile.stripes(6, 0, TILE, WOOD[0], WOOD[5], WOOD[3], WOOD[0])
    return tile.draw(5, 4, _POST, digits(WOOD))


def _wall(west: bool, east: bool, mossy: bool = False) -> Canvas:
    tile = Canvas().draw(0, 4, _WALL, digits(STONE))
    if mossy:
        tile.draw(4, 5, ".4554. 344433 .3232. ..2.3. ....2.", digits(LEAF))
    for gap, edge, joined in ((0, 4, west), (12, 11, east)):
        if not joined:
            tile.rect(gap, 0, 4, TILE, None)
            tile.stripes(edge, 4, 12, STONE[0])
    return tile


def _wall_north_south() -> Canvas:
    return Canvas().draw(4, 0, f"{_WALL_TOP} {_WALL_TOP}", digits(STONE))


def _corner(run: Canvas, side: Canvas) -> Canvas:
    """The end of an east-west `run` that a north-south `side` reaches from behind."""
    side.rect(0, 5, TILE, TILE, None)
    return side.paste(run)


def add_tiles(sheet: Sheet, row: int) -> None:
    kinds = ((0, "fence", _fence, _fence_north_south), (7, "wall", _wall, _wall_north_south))
    for left, kind, paint, side in kinds:
        runs = {
            "west": paint(False, True),
            "middle": paint(True, True),
            "east": paint(True, False),
            "west corner": _corner(paint(False, True), side()),
            "east corner": _corner(paint(True, False), side()),
        }
        for x, (name, art) in enumerate(runs.items(), start=left):
            sheet.add(f"{kind} {name}", x, row, art, stance="wall", collision=True)
        for x, name, art in ((5, "side", side()), (6, "post", paint(False, False))):
            sheet.add(f"{kind} {name}", left + x, row, art, stance="prop", collision=True)
    sheet.add("wall mossy", 14, row, _wall(True, True, mossy=True), stance="wall", collision=True)
