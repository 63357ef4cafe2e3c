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


def add_tiles(sheet: Sheet, column: int, row: int) -> None:
    joins = {"west": (False, True), "middle": (True, True), "east": (True, False)}
    kinds = (("fence", _fence, _fence_north_south()), ("wall", _wall, _wall_north_south()))
    for y, (kind, paint, side) in enumerate(kinds, start=row):
        for x, (name, (west, east)) in enumerate(joins.items(), start=column):
            sheet.add(f"{kind} {name}", x, y, paint(west, east), stance="wall", collision=True)
        sheet.add(f"{kind} side", column + 3, y, side, stance="prop", collision=True)
        sheet.add(f"{kind} post", column + 4, y, paint(False, False), stance="prop", collision=True)
    mossy = _wall(True, True, mossy=True)
    sheet.add("wall mossy", column + 5, row + 1, mossy, stance="wall", collision=True)
