"""Houses: a facade two rows high under a roof.

The 3D view reuses the outer facade columns for the side walls, so doors stay out of them.
"""

from collections.abc import Sequence
from random import Random

import roofs
from canvas import TILE, Canvas, digits
from foliage import leaves
from palette import CLAY, LEAF, PINE, PLASTER, ROSE, SLATE, STONE, STRAW, WATER, WOOD, Ramp
from sheet import Sheet, lamp_light

_FACADE = 2 * TILE
_WINDOW = """
    00000000
    0wY11Yy0
    0YY11yy0
    0Yy11yy0
    01111110
    0Yy11yy0
    0yy11yo0
    0yo11oo0
    00000000
"""
_FLOWER_BOX = ".pgGPgGpgP. gGPgpGgGGpg 44444444443 .222222221."
_INN_SIGN = """
    0000000000
    .0......0.
    0000000000
    0555555540
    05wwww4440
    05yyyy1440
    05yyyy4140
    05oooo1440
    0444444430
    0000000000
"""
_LEGEND = {
    **digits(WOOD),
    "w": PLASTER[3], "Y": STRAW[4], "y": STRAW[3], "o": CLAY[4],
    "g": LEAF[2], "G": LEAF[4], "p": ROSE[3], "P": ROSE[5],
}  # fmt: skip


def _masonry(wall: Canvas, top: int, seed: int) -> None:
    random = Random(seed)
    wall.rect(0, top, wall.width, _FACADE - top, STONE[2])
    for course, y in enumerate(range(top, _FACADE, 4)):
        for x in range(-4 * (course % 2), wall.width, 8):
            face = random.choice((STONE[4], STONE[4], STONE[3], PLASTER[1]))
            wall.rect(x, y, 7, 3, face)
            wall.rect(x, y, random.randint(2, 5), 1, STONE[4] if face == STONE[3] else STONE[5])
            wall.put(x + 6, y + 2, STONE[3])


def _plastered(width: int, seed: int) -> Canvas:
    random = Random(seed)
    wall = Canvas(width, _FACADE, PLASTER[2])
    for _ in range(width // 3):
        fleck = random.choice((PLASTER[1], PLASTER[3], PLASTER[3]))
        wall.rect(random.randrange(width), random.randrange(4, 24), 2, 1, fleck)
    _masonry(wall, 24, seed)
    wall.bands(0, 23, width, PLASTER[0])
    return wall


def _timbers(wall: Canvas, posts: Sequence[int]) -> None:
    wall.bands(0, 1, wall.width, WOOD[3], WOOD[2])
    wall.bands(0, 22, wall.width, WOOD[3], WOOD[1])
    for x in (1, *posts, wall.width - 3):
        wall.stripes(x, 0, 23, WOOD[2], WOOD[1])
        wall.draw(x - 3, 3, "122..221 .12..21. ..1..1..", _LEGEND)


def _window(wall: Canvas, column: int, shutters: Ramp | None) -> None:
    left = column * TILE
    wall.draw(left + 4, 8, _WINDOW, _LEGEND)
    if shutters:
        for x in (left + 2, left + 12):
            wall.draw(x, 8, "11 32 32 21 32 21 32 32 11", digits(shutters))
    wall.draw(left + 3, 16, _FLOWER_BOX, _LEGEND)


def _door(wall: Canvas, column: int, paint: Ramp) -> None:
    left = column * TILE
    rows = ["...000000...", ".0011111100.", "012212212210", *["023213213210"] * 18]
    wall.rect(left + 1, 9, 14, 20, STONE[3])
    wall.draw(left + 1, 6, "...45545545... .445.....5544. 45..........43", digits(STONE))
    wall.draw(left + 2, 7, " ".join(rows), digits(paint))
    for y in (12, 23):
        wall.rect(left + 3, y, 5, 1, STONE[0])
    wall.draw(left + 10, 18, "Y y", _LEGEND)
    wall.bands(left + 1, 28, 14, STONE[5], STONE[4], STONE[2])


def _house(roof: Canvas, wall: Canvas) -> Canvas:
    wall.darken(0, 0, wall.width, 3, PLASTER, STONE, WOOD)
    wall.bands(0, _FACADE - 1, wall.width, STONE[0])
    for x in (0, wall.width - 1):
        wall.stripes(x, 0, _FACADE, WOOD[0])
    return Canvas(roof.width, roof.height + _FACADE).paste(roof).paste(wall, 0, roof.height)


def _inn(windows: Sequence[int]) -> Canvas:
    wall = _plastered(80, 1)
    _timbers(wall, (15, 30, 48, 63))
    for column in windows:
        _window(wall, column, None)
    _door(wall, 2, WOOD)
    wall.draw(52, 6, _INN_SIGN, _LEGEND)
    roof = roofs.shingled(80, 48, CLAY, rounded=True, seed=1)
    roofs.add_chimney(roof, 58, 11)
    return _house(roof, wall)


def _cottage(windows: Sequence[int]) -> Canvas:
    wall = _plastered(64, 2)
    for column in windows:
        _window(wall, column, PINE[1:])
    _door(wall, 1, PINE)
    rose = Canvas(TILE, _FACADE)
    for offset in range(0, 12, 4):
        rose.stripes(3 + offset, 7, 22, WOOD[3])
        rose.bands(1, 9 + offset, 13, WOOD[4])
    lobes = ((11, 14, 2.6), (10, 19, 3.6), (5, 21, 3.4), (5, 27, 4), (11, 26, 4))
    rose.paste(leaves(TILE, _FACADE, lobes, LEAF, 6))
    for x, y in ((10, 12), (4, 19), (10, 18), (4, 25), (10, 25)):
        rose.draw(x, y, "54 43", digits(ROSE))
    wall.paste(rose, 2 * TILE)
    roof = roofs.thatched(64, 32, seed=2)
    roofs.add_chimney(roof, 44, 5)
    return _house(roof, wall)


def _mill_house(windows: Sequence[int]) -> Canvas:
    wall = Canvas(80, _FACADE)
    _masonry(wall, 0, 3)
    for column in windows:
        _window(wall, column, WATER)
    _door(wall, 2, CLAY)
    roof = roofs.shingled(80, 48, SLATE, rounded=False, seed=3)
    roofs.add_chimney(roof, 12, 11)
    return _house(roof, wall)


def _cabin(windows: Sequence[int]) -> Canvas:
    random = Random(4)
    wall = Canvas(64, _FACADE)
    for y in range(0, 28, 4):
        wall.bands(0, y, 64, WOOD[4], WOOD[3], WOOD[3], WOOD[1])
        for _ in range(4):
            wall.rect(random.randrange(64), y + 2, random.randint(2, 5), 1, WOOD[2])
        for x in (0, 60):
            wall.draw(x, y, "1551 5445 1441 0110", _LEGEND)
    _masonry(wall, 28, 4)
    for column in windows:
        _window(wall, column, SLATE[1:])
    _door(wall, 2, SLATE)
    roof = roofs.shingled(64, 32, CLAY, rounded=False, seed=4)
    roofs.add_chimney(roof, 10, 11)
    return _house(roof, wall)


def add_tiles(sheet: Sheet, row: int) -> None:
    houses = (
        ("Inn", 0, row, _inn, (0, 1, 4)),
        ("Mill house", 5, row, _mill_house, (1, 3)),
        ("Cottage", 10, row + 1, _cottage, (0, 3)),
        ("Cabin", 0, row + 5, _cabin, (1,)),
    )
    for name, column, top, paint, windows in houses:
        art = paint(windows)
        roof_rows = (art.height - _FACADE) // TILE
        sheet.add_body(name, column, top, art, "structure", roof_rows * TILE, roof_rows)
        for window in windows:
            light = lamp_light(8, _FACADE, height=18, radius=52, intensity=0.5)
            light.update(shape="window", pane=[6, 8], cone=40)
            sheet.describe(column + window, top + roof_rows, light=light)
            left, upper = (column + window) * TILE + 4, (top + roof_rows) * TILE + 8
            sheet.make_glow(left, upper, 8, 8, *(_LEGEND[letter] for letter in "wYyo"))
