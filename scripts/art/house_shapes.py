"""The houses' shapes, with the side walls, back walls and gable ends that the flat view hides."""

from collections.abc import Callable
from functools import partial

from canvas import Canvas
from facades import BELL, boards, casement, half_timber, plaster
from palette import CLAY, INK, PLUM, ROCK, SLATE, STONE, TEAL, WATER, WOOD, Ramp
from parts import Part, Rectangle, clad, part
from props import LEGEND
from roofs import thatched, tiled
from stonework import masonry


def _glazed(wall: Canvas, window: Canvas, y: int) -> Canvas:
    """Spaces windows evenly along a wall."""
    count = max(1, wall.width // 34)
    for index in range(count):
        wall.paste(window, wall.width * (2 * index + 1) // (2 * count) - window.width // 2, y)
    return wall


def _timbered(width: int, height: int, stone: Ramp, paint: Ramp) -> Canvas:
    """Timber over a ground floor of stone."""
    wall, upper = Canvas(width, height), height - 26
    count = max(1, width // 34)
    beams = tuple(width * index // count - 1 for index in range(1, count))
    wall.paste(masonry(width, 28, stone, 1), 0, upper - 2).paste(half_timber(width, upper, beams))
    wall.darken(0, upper, width, 2, stone)
    if upper > 16:
        _glazed(wall, casement(7, 9, shutters=paint), 3)
    return _glazed(wall, casement(11, 11, arched=True), upper + 5)


def _wing(width: int) -> Canvas:
    wall = half_timber(width, 30, ()).paste(masonry(width, 8, ROCK, 2), 0, 22)
    return _glazed(wall, casement(9, 10, shutters=TEAL), 5)


def _cottage(width: int) -> Canvas:
    wall = plaster(width, 30).paste(masonry(width, 6, ROCK, 4), 0, 24)
    return _glazed(wall, casement(9, 9, shutters=WATER), 7)


def _farmhouse(width: int) -> Canvas:
    return _glazed(masonry(width, 30, ROCK, 3), casement(9, 9, shutters=CLAY), 7)


def _nave(width: int) -> Canvas:
    return _glazed(masonry(width, 30, STONE, 7), casement(9, 18, arched=True), 4)


def _belfry(width: int) -> Canvas:
    wall = masonry(width, 78, STONE, 8)
    wall.ellipse(width / 2, 10, 7, 7, INK)
    wall.rect(width // 2 - 7, 10, 14, 10, INK)
    for y in (20, 47):
        wall.bands(0, y, width, STONE[5], STONE[4], STONE[1])
    wall.draw(width // 2 - 4, 9, BELL, LEGEND)
    return _glazed(wall, casement(9, 13, arched=True), 28)


def _boathouse(width: int) -> Canvas:
    return _glazed(boards(width, 30, WOOD), casement(13, 9), 8)


def _walls(region: Rectangle, depth: int, paint: Callable[[int], Canvas]) -> Part:
    """`paint` draws a wall of any width."""
    return clad(part("box", region, depth=depth), ends=paint(depth), back=paint(region[2]))


def _gable_end(width: int, height: int) -> Canvas:
    wall = plaster(width, height)
    middle = width // 2
    wall.stripes(middle - 1, 0, height, WOOD[3], WOOD[2])
    for drop in range(3):
        for x in (0, width - 1):
            wall.line(middle, drop, x, height + drop, WOOD[3 - drop])
    wall.bands(0, height - 2, width, WOOD[3], WOOD[2])
    return wall.paste(casement(7, 8, arched=True), middle - 10, height - 14) if height > 22 else wall


def _slates(ramp: Ramp, length: int) -> Canvas:
    """A slope that is `length` px from its ridge to its eave, and repeats sideways."""
    return tiled(48, length, ramp).cropped(6, 0, 36, length)


def _stack(x: int, y: int, height: int) -> Part:
    """The shape of a `roofs.chimney` that is pasted at `x`, `y`."""
    top = Canvas(12, 10, STONE[5])
    top.rect(3, 3, 6, 4, STONE[0])
    sides = masonry(16, height - 5, ROCK, 3)
    sides.bands(0, 0, 16, STONE[4], STONE[3], ROCK[1])
    box = part("box", (x + 1, y + 1, 12, height - 1), height=height - 5, depth=10)
    return clad(box, sides, top=top)


def _cross_gabled(roof: Ramp, brick: Ramp, paint: Ramp) -> list[Part]:
    main = part("gableRoof", (0, 13, 64, 44), north=0.5, height=28, depth=52)
    front = part("frontGable", (2, 13, 60, 44), height=24, depth=26, eaves=2)
    return [
        _walls((2, 57, 60, 39), 52, partial(_timbered, height=39, stone=brick, paint=paint)),
        clad(main, _slates(roof, 39), _gable_end(52, 28)),
        clad(front, ends=_slates(roof, 40)),
        _stack(3, 3, 22),
    ]


SHAPES: dict[str, list[Part]] = {
    "Inn wing": [
        _walls((1, 34, 46, 30), 40, _wing),
        clad(part("gableRoof", (0, 3, 48, 31), height=21, eaves=3), _slates(CLAY, 32), _gable_end(46, 21)),
    ],
    "Inn": [
        _walls((3, 50, 106, 46), 56, partial(_timbered, height=46, stone=ROCK, paint=TEAL)),
        clad(part("hipRoof", (0, 7, 112, 43), eaves=3, taper=14), _slates(CLAY, 44)),
        clad(part("box", (34, 49, 44, 19), north=-4, depth=8), ends=half_timber(8, 19, ())),
        clad(
            part("frontGable", (30, 10, 52, 39), height=22, depth=28, eaves=2),
            ends=_slates(CLAY, 35),
        ),
        _stack(86, 0, 26),
    ],
    "Bakery": [
        *_cross_gabled(SLATE, (*CLAY[:1], *CLAY), WATER),
        part("slope", (3, 71, 28, 10), height=6, depth=7),
    ],
    "Townhouse": _cross_gabled(PLUM, STONE, TEAL),
    "Cottage": [
        _walls((4, 50, 72, 30), 54, _cottage),
        clad(part("hipRoof", (0, 5, 80, 45), eaves=3, taper=14), thatched(112, 46).cropped(16, 0, 80, 46)),
        _stack(50, 0, 20),
    ],
    "Farmhouse": [
        _walls((3, 50, 90, 30), 54, _farmhouse),
        clad(part("hipRoof", (0, 9, 96, 41), eaves=3, taper=16), _slates(WOOD[1:], 42)),
        clad(part("box", (44, 58, 24, 22), depth=7), ends=half_timber(7, 22, ())),
        clad(
            part("frontGable", (40, 36, 32, 22), height=13, depth=18, eaves=2),
            ends=_slates(WOOD[1:], 21),
        ),
        _stack(20, 2, 22),
    ],
    "Chapel tower": [
        _walls((1, 50, 46, 78), 46, _belfry),
        clad(part("hipRoof", (0, 3, 48, 47), eaves=1, taper=24, height=42), _slates(SLATE, 49)),
        part("crossedCards", (22, 0, 4, 5)),
    ],
    "Chapel": [
        _walls((2, 50, 76, 30), 50, _nave),
        clad(part("gableRoof", (0, 7, 80, 43), eaves=3), _slates(SLATE, 43), masonry(56, 36, STONE, 5)),
    ],
    "Boathouse": [
        _walls((4, 34, 72, 30), 42, _boathouse),
        clad(part("hipRoof", (0, 1, 80, 33), eaves=3, taper=10), _slates(TEAL, 34)),
        clad(part("box", (14, 22, 22, 10), depth=12), ends=plaster(12, 16)),
        clad(
            part("frontGable", (11, 6, 28, 17), height=11, depth=20),
            ends=_slates(TEAL, 18),
        ),
        _stack(54, 0, 16),
    ],
}
