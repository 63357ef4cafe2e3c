"""The village's buildings. One of several heights is several bodies, so each is a true box."""

from canvas import TILE, Canvas
from facades import BELL, WALL_LANTERN, boards, casement, creeper, door, half_timber, plaster
from house_shapes import SHAPES
from lights import lantern, window
from palette import CLAY, INK, PLASTER, PLUM, ROCK, SLATE, STONE, STRAW, TEAL, WATER, WOOD, Ramp
from props import LEGEND
from roofs import chimney, gable, thatched, tiled
from sheet import Sheet
from stonework import masonry

_INN_SIGN = """
    .b........b. 444444444443 411111111112 41wwwww11112 41yYYyy55112 41yYyyy15112
    41yYyyy55112 41yyyy411112 411111111112 322222222222
"""


def _house(roof: Canvas, wall: Canvas, rows: int) -> Canvas:
    """Sets a wall under its roof, at the foot of `rows` tiles."""
    art = Canvas(roof.width + 2, rows * TILE)
    eaves = art.height - wall.height
    art.paste(wall, (art.width - wall.width) // 2, eaves)
    return art.paste(roof, 1, eaves - roof.height + 2).outline(WOOD[0])


def _inn() -> Canvas:
    wall = Canvas(106, 48).paste(masonry(106, 26, ROCK, 1), 0, 22)
    wall.paste(half_timber(106, 22, (32, 71))).darken(0, 22, 106, 2, ROCK)
    art = _house(tiled(110, 42, CLAY, hip=7), wall, 6)
    art.paste(gable(50, 22, 18, 17, CLAY), 30, 9).paste(chimney(26), 86, 0)
    for x in (14, 77):
        art.paste(casement(7, 9, shutters=TEAL), x, 53)
        art.paste(casement(11, 11, arched=True), x - 1, 76)
    art.paste(casement(13, 15, arched=True, shutters=TEAL), 44, 44)
    art.paste(door(14, 21, WOOD[1:]), 46, 72).paste(creeper(12, 40, 2), 1, 56)
    return art.draw(38, 75, WALL_LANTERN, LEGEND).draw(67, 71, _INN_SIGN, LEGEND)


def _inn_wing() -> Canvas:
    wall = half_timber(46, 32, ()).paste(masonry(46, 8, ROCK, 2), 0, 24)
    art = _house(tiled(46, 30, CLAY), wall, 4)
    return art.paste(casement(11, 10, shutters=TEAL), 12, 39)


def _cottage() -> Canvas:
    wall = plaster(72, 32).paste(masonry(72, 6, ROCK, 4), 0, 26)
    art = _house(thatched(78, 44), wall, 5).paste(chimney(20), 50, 0)
    art.paste(door(12, 20, TEAL[1:]), 31, 57).paste(creeper(10, 26, 5).mirrored(), 67, 54)
    for x in (8, 51):
        art.paste(casement(9, 9, shutters=WATER), x, 57)
    return art


def _farmhouse() -> Canvas:
    wall = masonry(90, 32, ROCK, 3)
    art = _house(tiled(94, 40, WOOD[1:], hip=16), wall, 5).paste(chimney(22), 20, 2)
    art.paste(gable(30, 13, 22, 9, WOOD[1:]), 40, 35).paste(door(12, 20, CLAY[1:]), 47, 57)
    for x in (14, 71):
        art.paste(casement(9, 9, shutters=CLAY), x, 57)
    return art.paste(creeper(9, 28, 3), 34, 52)


def _gabled(roof: Ramp, brick: Ramp, paint: Ramp) -> Canvas:
    wall = Canvas(58, 48).paste(masonry(58, 28, brick, 6), 0, 20)
    art = _house(tiled(62, 36, roof), wall.paste(half_timber(58, 22, ())), 6)
    art.paste(chimney(22), 3, 3).paste(gable(62, 24, 11, 20, roof), 0, 12)
    art.paste(casement(11, 13, arched=True, shutters=paint), 21, 48)
    return art.paste(door(12, 20, paint[1:]), 31, 73)


def _bakery() -> Canvas:
    art = _gabled(SLATE, (*CLAY[:1], *CLAY), WATER).paste(casement(17, 11), 2, 79)
    for stripe in range(7):
        cloth = PLASTER[1:] if stripe % 2 else CLAY[1:4]
        art.bands(3 + 4 * stripe, 71, 4, cloth[1], *[cloth[2]] * 5, cloth[0], cloth[1])
        art.bands(4 + 4 * stripe, 79, 2, cloth[0])
    return art


def _townhouse() -> Canvas:
    art = _gabled(PLUM, STONE, TEAL).paste(casement(9, 10, shutters=TEAL), 8, 76)
    return art.paste(creeper(8, 34, 6), 1, 62)


def _boathouse() -> Canvas:
    art = _house(tiled(78, 32, TEAL, hip=10), boards(72, 32, WOOD), 4)
    art.paste(gable(26, 11, 9, 6, TEAL), 11, 5).paste(casement(5, 6, arched=True), 16, 22)
    art.paste(door(12, 20, CLAY[1:]), 15, 41).paste(casement(13, 9), 45, 42)
    return art.paste(chimney(16), 54, 0).draw(37, 42, WALL_LANTERN, LEGEND)


def _nave() -> Canvas:
    art = _house(tiled(78, 42, SLATE), masonry(76, 32, STONE, 7), 5)
    for x in (6, 30, 54):
        art.paste(casement(9, 18, arched=True), x, 54)
    return art.paste(creeper(12, 22, 8).mirrored(), 67, 58)


def _tower() -> Canvas:
    art = _house(tiled(46, 46, SLATE, hip=21), masonry(46, 80, STONE, 8), 8)
    art.ellipse(24, 60, 7, 7, INK)
    art.rect(17, 60, 14, 10, INK)
    for y in (70, 97):
        art.bands(1, y, 46, STONE[5], STONE[4], STONE[1])
    art.draw(20, 59, BELL, LEGEND).paste(casement(9, 13, arched=True), 14, 78)
    art.bands(23, 0, 2, STRAW[4], STRAW[3], STRAW[3], STRAW[2])
    return art.paste(door(14, 22, CLAY[1:]), 14, 103)


def add_tiles(sheet: Sheet) -> None:
    # The name, the art, its rows of roof and of depth, and the px east of its windows and lanterns.
    for name, art, roof_rows, depth, windows, lanterns in (
        ("Inn wing", _inn_wing(), 2, 3, (24,), ()),
        ("Inn", _inn(), 3, 4, (24, 87), (41,)),
        ("Bakery", _bakery(), 3, 4, (16,), (40,)),
        ("Townhouse", _townhouse(), 3, 4, (18,), (40,)),
        ("Cottage", _cottage(), 3, 4, (18, 61), (40,)),
        ("Farmhouse", _farmhouse(), 3, 4, (24, 81), (56,)),
        ("Chapel tower", _tower(), 3, 3, (), (24,)),
        ("Chapel", _nave(), 3, 4, (16, 40, 64), ()),
        ("Boathouse", _boathouse(), 2, 3, (57,), (40,)),
    ):
        if name in ("Townhouse", "Chapel tower"):
            sheet.start_section()
        body = sheet.add_body(name, art, "structure", depth=depth * TILE, roof_rows=roof_rows, parts=SHAPES[name])
        for x in windows:
            sheet.describe(body, x // TILE, body.height - 1, light=window(x % TILE, 14))
        for x in lanterns:
            light = lantern(x % TILE, 26, height=20, radius=68, intensity=1.2)
            sheet.describe(body, x // TILE, body.height - 1, light=light)
