"""The shapes of what stands in a room."""

from canvas import Canvas
from cladding import framed, planks, posts, rings
from palette import PLASTER, STONE, STRAW, WOOD, Ramp
from parts import Part, clad, masked, part, trestles


def _plate() -> Canvas:
    return rings(Canvas(8, 8, WOOD[4]), PLASTER[2], PLASTER[3], WOOD[3]).rounded()


def _candle(x: int) -> Part:
    rows = ("..#..", ".##..", "..#..", ".##..", ".##..", ".##..", "#####")
    return part("card", (x, 9, 5, 7), mask=rows)


def _mug(x: int, y: int) -> Part:
    return masked(part("card", (x, y, 4, 4)), lambda at, row: at < x + 3 or y < row < y + 3)


def _table() -> list[Part]:
    top = rings(planks(28, 22, 4), WOOD[5]).paste(_plate(), 16, 10)
    slab = part("cylinder", (2, 10, 28, 18), 4, -4, height=2, depth=22)
    return [
        *trestles((6, 22, 20, 10), posts(20, 10, 3), 10, depth=3),
        clad(slab, planks(8, 2, 2), top=top),
        _mug(6, 15),
        _candle(14),
    ]


def _bar() -> list[Part]:
    top = framed(planks(78, 14, 4), WOOD[5]).paste(_plate(), 65, 3)
    counter = part("box", (1, 11, 78, 20), height=12, depth=14)
    return [clad(counter, ends=(9, 19, 16, 12), top=top), _mug(6, 12), _mug(13, 11), _candle(39)]


def _keg() -> list[Part]:
    """A thick cut-out of the head makes a barrel that lies north and south."""
    head = rings(planks(22, 22, upright=True), WOOD[4], WOOD[3], WOOD[2]).rounded()
    head.draw(9, 12, "YYyo .yo. .yo. ..o.", {"Y": STRAW[4], "y": STRAW[3], "o": WOOD[4]})
    head = Canvas(24, 27).paste(head, 1, 4)
    hoop = Canvas(24, 27).paste(Canvas(24, 24, STONE[3]).rounded(), 0, 3)
    region = (4, 3, 24, 27)
    return [
        clad(part("box", (6, 26, 20, 5), depth=16), planks(20, 5, 2)),
        clad(part("wall", region, 0, 12, depth=2), front=hoop),
        clad(part("wall", region, 0, 2, depth=2), front=hoop),
        clad(part("wall", region, 0, -1, depth=18), front=head),
    ]


def bed(quilt: Ramp) -> list[Part]:
    def board(height: int) -> Canvas:
        return Canvas(26, height).paste(planks(26, height - 4), 0, 2).paste(posts(26, height))

    top = Canvas(24, 41, PLASTER[1])
    top.bands(5, 2, 14, *[PLASTER[3]] * 6, PLASTER[2], PLASTER[0])
    top.bands(0, 12, 24, *[PLASTER[3]] * 3, PLASTER[1])
    for x, y in top.points():
        if y > 15:
            top.put(x, y, quilt[2 + (x // 4 + y // 4) % 2])
    side = Canvas(41, 8).paste(planks(41, 2, 2), 0, 6)
    for x in range(41):
        for y in range(6):
            side.put(x, y, top.get(y, x))
    mattress = part("box", (4, 11, 24, 29), north=-4, height=1, depth=41, footing=7)
    return [
        clad(part("wall", (2, 2, 28, 17), north=16, depth=2), front=board(17)),
        clad(mattress, planks(24, 8, 2), west=side, east=side.mirrored(), top=top),
        clad(part("wall", (2, 37, 28, 11), north=2, depth=2), front=board(11)),
    ]


def _chest() -> list[Part]:
    lid = framed(planks(12, 9, 4), WOOD[3])
    for x in (2, 9):
        lid.stripes(x, 0, 9, STONE[4])
    box = part("box", (2, 6, 12, 9), height=7, depth=9)
    return [clad(box, ends=framed(planks(9, 7), WOOD[2]), top=lid)]


_CASE = framed(planks(15, 33, upright=True), WOOD[2])
SHAPES: dict[str, list[Part]] = {
    "Shelves": [
        clad(
            part("box", (1, 11, 30, 36), height=33, depth=14),
            ends=_CASE,
            back=_CASE,
            top=framed(planks(30, 14, 4), WOOD[5]),
        )
    ],
    "Bar": _bar(),
    "Table": _table(),
    "Keg": _keg(),
    "Potted plant": [
        clad(part("cylinder", (4, 24, 8, 7)), (6, 24, 2, 7), top=Canvas(2, 2, WOOD[1])),
        part("crown", (0, 4, 16, 20)),
    ],
    "stool": [
        *trestles((4, 10, 8, 6), posts(8, 6), 4),
        clad(
            part("cylinder", (3, 7, 10, 5), 1, -2, height=2),
            planks(8, 2, 2),
            top=rings(Canvas(10, 10, WOOD[4]), WOOD[5]),
        ),
    ],
    "chest": _chest(),
}
