"""The shapes of the things that stand about the village and the fields."""

from canvas import Canvas
from cladding import BLOOMS, framed, heap, planks, posts, rings, staves
from palette import CLAY, INK, LEAF, PLASTER, STONE, STRAW, WATER, WOOD
from parts import Part, clad, masked, part, trestles
from roofs import tiled
from stonework import masonry


def _stall() -> list[Part]:
    counter = part("box", (2, 32, 44, 15), north=-0.5, height=10, depth=16)
    trays = [
        clad(
            part("box", (x, 29, 10, 7), height=2, depth=11),
            planks(4, 2, 2),
            top=framed(heap(10, 11, ramp), WOOD[5]),
        )
        for x, ramp in ((7, CLAY[2:]), (19, LEAF[3:]), (31, STRAW[3:]))
    ]
    return [
        *trestles((2, 18, 44, 29), Canvas(44, 29).paste(posts(42, 29, 3), 1), 12, depth=3),
        clad(part("box", (1, 19, 46, 3), up=2, north=-3, depth=21), ends=(1, 19, 20, 3), back=(1, 19, 46, 3)),
        part("card", (21, 22, 6, 7), up=2),
        clad(part("gableRoof", (1, 8, 46, 11), height=6, depth=21), ends=(1, 11, 20, 8), back=(1, 8, 46, 12)),
        clad(counter, ends=framed(planks(16, 10), WOOD[2]), top=planks(44, 16, 4)),
        *trays,
    ]


def _well() -> list[Part]:
    water = Canvas(24, 22, WATER[2])
    water.bands(8, 10, 5, WATER[4])
    water.bands(12, 13, 4, WATER[3])
    rim = rings(water, STONE[4], STONE[5], STONE[5], STONE[3], STONE[1], WATER[1])
    frame = posts(22, 15)
    frame.bands(0, 2, 22, WOOD[3], WOOD[2])
    frame.draw(9, 4, ".r.. .r.. .r.. ssss wwww wwww", {"r": WOOD[5], "s": STONE[3], "w": WOOD[3]})
    curb = part("cylinder", (4, 16, 24, 15), north=-3, height=6, depth=22, footing=2)
    hoist = part("wall", (4, 5, 24, 15), north=-2, depth=2)
    roof = part("gableRoof", (1, 0, 30, 8), up=2, height=6, depth=16, eaves=7)
    return [
        clad(curb, masonry(24, 8, STONE, 2), top=rim),
        masked(clad(hoist, front=Canvas(24, 15).paste(frame, 1)), lambda x, y: y < 15 or not 7 < x < 24),
        clad(roof, tiled(36, 10, CLAY), planks(16, 6)),
    ]


def _tent() -> list[Part]:
    cloth = Canvas(140, 36)
    for x, y in cloth.points():
        stripe = CLAY[2:] if (x + 3) // 7 % 2 else PLASTER[1:]
        opening = min(11, (y - 12) * 1.4) - abs(x - 69.5)
        cloth.put(x, y, INK if opening > 1 else stripe[0 if opening > -1 or y == 35 else 2])
    return [
        clad(part("coneRoof", (2, 3, 44, 28), north=-4, height=28, depth=38), cloth),
        part("crossedCards", (20, 0, 8, 5)),
    ]


def _cart() -> list[Part]:
    wheel = Canvas(10, 10)
    wheel.rect(4, 0, 2, 10, WOOD[3])
    wheel.rect(0, 4, 10, 2, WOOD[3])
    side = Canvas(28, 10).paste(rings(wheel, WOOD[2], WOOD[4]).rounded(), 8)
    side.stripes(21, 4, 6, WOOD[3], WOOD[2])
    side.bands(22, 1, 6, WOOD[5], WOOD[3])
    bed = part("box", (3, 21, 23, 6), north=1, depth=12)
    return [
        *trestles((2, 21, 28, 11), side, 12),
        clad(bed, planks(23, 6, 4), top=framed(heap(23, 12, *BLOOMS), WOOD[5])),
        *(part("card", (x, 16, 8, 5)) for x in (2, 10, 18)),
    ]


def _crate(top: Canvas) -> list[Part]:
    side = planks(12, 11, 2)
    for shift in (0, 1):
        side.line(1 + shift, 9, 9 + shift, 1, WOOD[5 - shift])
    side = framed(side, WOOD[4])
    side.bands(0, 10, 12, WOOD[2])
    box = part("box", (2, 2, 12, 13), height=8, depth=12, footing=3)
    return [clad(box, side, top=framed(top, WOOD[5]))]


def _backrest() -> Canvas:
    back = Canvas(28, 15).paste(posts(22, 14), 3, 1)
    for y in (1, 5):
        back.bands(1, y, 26, WOOD[5], WOOD[4], WOOD[3])
    return back


def _log() -> list[Part]:
    """Two boxes, one tall and one deep, make a rounded section."""
    bark, grain = (9, 11, 14, 3), rings(Canvas(6, 6, WOOD[6]), WOOD[4], WOOD[5])
    return [
        clad(part("box", (3, 10, 26, 4), 1, -1, depth=7), bark, grain, top=(9, 11, 14, 1)),
        clad(part("box", (4, 9, 24, 6), depth=5), bark, grain, top=(9, 10, 14, 2)),
    ]


SHAPES: dict[str, list[Part]] = {
    "Stall": _stall(),
    "Well": _well(),
    "Tent": _tent(),
    "Flower cart": _cart(),
    "Log": _log(),
    "Bench": [
        clad(part("wall", (2, 1, 28, 15), north=9, depth=2), front=_backrest()),
        clad(part("wall", (5, 11, 22, 5), north=-8, depth=2), front=posts(22, 5)),
        clad(
            part("box", (2, 8, 28, 4), 1, -1, height=2, depth=9),
            planks(28, 2),
            top=planks(28, 9, 5),
        ),
    ],
    "barrel": [
        clad(
            part("cylinder", (2, 2, 12, 13), height=9, footing=4),
            staves(13),
            top=rings(planks(12, 12), WOOD[5], WOOD[2]),
        )
    ],
    "crate": _crate(planks(12, 12, 4)),
    "apple crate": _crate(heap(12, 12, CLAY[2:])),
    "planter": [
        clad(
            part("box", (2, 10, 12, 5), depth=9),
            (3, 10, 9, 5),
            top=framed(heap(12, 9, *BLOOMS), WOOD[5]),
        ),
        part("card", (1, 5, 14, 5)),
    ],
    "hay": [
        clad(
            part("box", (1, 6, 14, 9), height=6, depth=11, footing=2),
            (1, 9, 14, 4),
            (5, 9, 4, 4),
            top=(1, 7, 14, 2),
        )
    ],
    "beehive": [
        clad(part("box", (3, 12, 10, 3), depth=10), top=planks(10, 10, 5)),
        clad(part("cylinder", (3, 4, 10, 8), taper=2), top=(6, 4, 3, 2)),
    ],
}
