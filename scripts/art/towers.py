"""Round buildings."""

import math
from collections.abc import Callable

from canvas import Canvas
from facades import casement, door, plaster
from lights import lantern
from palette import CLAY, GLOW, PLASTER, ROCK, SLATE, STONE, TEAL, WOOD, Ramp, tone
from parts import Part, clad, masked, part
from roofs import tiled
from sheet import Sheet
from stonework import masonry

_SAIL_FRAMES = 6


def _turn(art: Canvas, rows: range, reach: Callable[[int], float], ramp: Ramp, course: int = 99) -> None:
    """A solid of revolution in a ramp of four steps, with a seam every `course` px."""
    for y in rows:
        for x in range(art.width):
            across = (x + 0.5 - art.width / 2) / max(reach(y), 0.1)
            if abs(across) <= 1:
                level = 2.3 - 1.1 * across - ((y - rows.start) % course == course - 1)
                # The second px closes the gaps that bending the row would leave.
                for drop in (0, 1):
                    bent = y + drop - round(2 * across**2)
                    art.put(x, bent, tone(ramp, level), (0.8 * across, -0.1))


def _plinth(art: Canvas, top: int) -> None:
    stone = masonry(art.width, art.height, ROCK, 9)
    for x, y in art.points():
        across = 2 * x / art.width - 1
        course = y + round(6 * across**2)
        if course >= top and art.get(x, y):
            art.put(x, y, stone.get(x, min(course, art.height - 1)), (across, 0))


def _windmill(frame: int) -> Canvas:
    mill = Canvas(80, 112)
    _turn(mill, range(44, 111), lambda y: 13 + (y - 44) * 0.14, PLASTER)
    _turn(mill, range(70, 73), lambda y: 19, WOOD[1:5], 3)
    _turn(mill, range(23, 48), lambda y: 17 * math.sqrt((y - 22) / 24), CLAY[1:], 4)
    _plinth(mill, 100)
    mill.outline(WOOD[0]).paste(door(12, 19, WOOD[1:]), 31, 90)
    mill.paste(casement(7, 9, arched=True), 31, 75)
    return mill.paste(_sails(frame))


def _sails(frame: int) -> Canvas:
    sails = Canvas(80, 112)
    for arm in range(4):
        angle = math.pi / 2 * (arm + frame / _SAIL_FRAMES) + 0.5
        for x, y in sails.points():
            along = (x - 39.5) * math.cos(angle) + (y - 40) * math.sin(angle)
            side = (y - 40) * math.cos(angle) - (x - 39.5) * math.sin(angle)
            if 0 <= along < 37 and abs(side) < 1.1:
                sails.put(x, y, WOOD[3])
            elif 9 < along < 36 and 0 < side < 10:
                sails.put(x, y, WOOD[4] if side > 9 else PLASTER[1 if along % 6.5 < 1.2 else 3])
    sails.ellipse(40, 40.5, 3, 3, WOOD[2])
    return sails.outline(WOOD[0])


def _lighthouse() -> Canvas:
    tower = Canvas(48, 112)
    for band, top in enumerate(range(41, 111, 14)):
        _turn(tower, range(top, top + 14), lambda y: 9 + (y - 40) * 0.1, (PLASTER, CLAY[1:])[band % 2])
    _plinth(tower, 104)
    _turn(tower, range(38, 42), lambda y: 14 - (y - 38), STONE[1:5])
    _turn(tower, range(22, 38), lambda y: 8, GLOW)
    for x in (16, 21, 26, 31):
        tower.stripes(x, 21, 16, SLATE[1])
    _turn(tower, range(7, 24), lambda y: 1 + max(0, y - 10) * 0.8, TEAL[1:], 4)
    tower.outline(WOOD[0]).bands(11, 32, 26, STONE[1])
    for x in range(11, 37, 5):
        tower.stripes(x, 32, 5, STONE[1])
    return tower.paste(door(10, 18, TEAL[1:]), 16, 91).paste(casement(5, 8, arched=True), 16, 59)


def _unrolled(wall: Canvas, plinth: int, entrance: Canvas, window: Canvas, y: int) -> Canvas:
    """A tower's wall laid flat, with its south in the middle, and a window to each quarter."""
    wall.paste(masonry(wall.width, plinth, ROCK, 9), 0, wall.height - plinth)
    for quarter in range(5):
        wall.paste(window, wall.width * quarter // 4 - window.width // 2, y)
    return wall.paste(entrance, (wall.width - entrance.width) // 2, wall.height - entrance.height)


def _windmill_shape(frame: int) -> list[Part]:
    wall = plaster(144, 66)
    wall.bands(0, 24, 144, WOOD[4], WOOD[3], WOOD[3], WOOD[1])
    wall = _unrolled(wall, 12, door(13, 19, WOOD[1:]), casement(9, 9, arched=True), 30)
    shingles, sails = tiled(120, 22, CLAY).cropped(6, 4, 108, 16), _sails(frame)
    return [
        clad(part("cylinder", (17, 47, 46, 65), taper=9), wall),
        clad(part("cylinder", (23, 33, 34, 14), taper=4), shingles),
        clad(part("coneRoof", (27, 21, 26, 12), height=12), shingles),
        clad(part("box", (38, 38, 4, 4), depth=8), Canvas(4, 4, WOOD[2])),
        masked(part("wall", (0, 0, 80, 80), north=-3, depth=1), sails.get),
    ]


def _lighthouse_shape() -> list[Part]:
    wall, panes = Canvas(104, 71), Canvas(8, 15)
    for y in range(wall.height):
        wall.bands(0, y, wall.width, (PLASTER[2], CLAY[3])[min(y // 14, 4) % 2])
    wall = _unrolled(wall, 8, door(10, 18, TEAL[1:]), casement(7, 8, arched=True), 17)
    panes.stripes(0, 0, 15, SLATE[1], GLOW[1], GLOW[2], *[GLOW[3]] * 3, GLOW[2], GLOW[1])
    panes.bands(0, 10, 8, STONE[1])
    return [
        clad(part("cylinder", (7, 42, 34, 70), taper=8), wall),
        clad(part("cylinder", (11, 34, 26, 8), taper=-1, height=5), Canvas(4, 6, STONE[3]), top=Canvas(4, 4, STONE[4])),
        clad(part("cylinder", (16, 23, 16, 14)), panes),
        clad(part("coneRoof", (12, 8, 24, 15), height=15), tiled(48, 20, TEAL).cropped(6, 0, 36, 20)),
        part("card", (22, 4, 4, 6)),
    ]


def add_tiles(sheet: Sheet) -> None:
    tower = sheet.add_body("Lighthouse", _lighthouse(), parts=_lighthouse_shape())
    # The lamp is inside the tower, or the tower would block the beam as it turns north.
    beam = {"shape": "spot", "direction": 185, "cone": 18, "tilt": 18, "flicker": 0, "color": [1, 0.9, 0.65]}
    sweep = {"beam": 2.3, "softness": 1, "falloff": [[0, 1], [0.6, 0.7], [1, 0]], "animation": {"spin": 24}}
    sheet.describe(tower, 1, 5, light={**lantern(8, 21, 75, 360, 1.2), **beam, **sweep})
    sheet.describe(tower, 1, 6, light=lantern(8, 28, height=26, radius=64, intensity=1.1))
    sheet.start_section()
    mill = sheet.add_body(
        "Windmill", [_windmill(frame) for frame in range(_SAIL_FRAMES)], seconds=0.22, parts=_windmill_shape
    )
    sheet.describe(mill, 2, 6, light=lantern(8, 28, height=22, radius=72, intensity=1.2))
