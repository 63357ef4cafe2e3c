"""Cliffs for the cliff brush, with stairs and a cave mouth."""

import math
from dataclasses import dataclass

from canvas import TILE, Canvas, digits
from grass import lawn
from palette import INK, ROCK, SANDSTONE, SHALE, TURF, WOOD, Color, Ramp, tone
from sheet import Sheet
from stonework import masonry

FACE = {"stance": "structure", "elevationRole": "ground", "collision": True}
# Turf that is drawn on a standing tile is lit as the level ground that it continues.
_LEVEL = (0, -9.0)
_WAVE = (1, 1, 2, 3, 3, 2, 1, 0, 0, 1, 2, 2, 1, 0, 0, 1)
# For each variant of the face: the top, middle and half width of its crags, and whether mossy.
_CRAGS = (
    ((5, 8, 5.0, False), (23, 7, 4.0, False)),
    ((-3, 8, 5.0, False), (11, 9, 4.5, True), (25, 9, 3.5, False)),
    ((0, 7, 5.5, False), (19, 8, 5.5, True)),
)


@dataclass(frozen=True)
class Style:
    """`cap` has the colours of the top's fringe, dark to light."""

    name: str
    rock: Ramp
    cap: Ramp
    top: Canvas
    foot: Color
    ground: Color


GRASSY = Style("Cliff", ROCK, (TURF[0], TURF[2], TURF[4]), lawn(3, 2, 0), TURF[1], TURF[3])
CAVERN = Style("Cave wall", SHALE, (SHALE[2], SHALE[1], SHALE[3]), Canvas(fill=SHALE[1]), SHALE[2], SHALE[3])


def _crag(face: Canvas, style: Style, middle: float, top: int, half: float, mossy: bool) -> None:
    """A buttress with a lit ledge, in front of those above it."""
    for x, y in face.points():
        across = (x - middle) / (half + min(1, (y - top) / 9))
        down = y - top - 3 * max(0, abs(across + 0.15) - 0.4)
        if abs(across) > 1 or down < -1:
            continue
        if down < 0 or across > 0.84:
            face.put(x, y, style.rock[1])
        elif down < 2.2:
            ledge = style.cap[1 + (down < 1)] if mossy else style.rock[4 + (across < 0 and top < 14)]
            face.put(x, y, ledge, (0, -0.7))
        else:
            side = -1 if across < -0.45 else int(across > 0.25)
            seam = (y + round(across * 2) + round(middle)) % 7 == 0 and side < 1
            level = 3.5 - 0.7 * side - down / 13 - y / 60 - seam
            face.put(x, y, tone(style.rock[1:], level - 1), (0.5 * side, 0))


def _fringe(face: Canvas, style: Style, drops: list[int]) -> Canvas:
    for x, drop in enumerate(drops):
        face.darken(x, drop, 1, 4, style.rock)
        turf = [style.cap[1]] * drop + [style.cap[2], style.cap[0], style.rock[1]]
        for y, color in enumerate(turf, start=-1):
            face.put(x, y, color, _LEVEL if y <= drop else None)
    return face


def _face(style: Style, variant: int) -> Canvas:
    face = Canvas(TILE, 2 * TILE, style.rock[1])
    # The crags on the tile's border are the same in every variant, so that any two meet.
    border = [(top, x, 4.2, False) for top in (-2, 15) for x in (0, TILE)]
    for top, middle, half, mossy in sorted([*border, *_CRAGS[variant]]):
        _crag(face, style, middle, top, half, mossy)
    swell = [round(2 * variant * math.sin(math.pi * x / TILE) ** 2) for x in range(TILE)]
    _fringe(face, style, [1 + _WAVE[x] + x % 2 + swell[x] for x in range(TILE)])
    for x in range(TILE):
        tuft = _WAVE[(3 * x + variant) % TILE] + x % 2
        face.stripes(x, 2 * TILE - tuft, tuft, style.foot)
    return face


def _face_end(style: Style) -> Canvas:
    face = _face(style, 0)
    for y in range(2 * TILE):
        inset = _WAVE[y % TILE] // 2 + max(0, y - 16) ** 2 // 17
        for x in range(inset):
            face.put(x, y, style.ground, _LEVEL)
        face.put(inset, y, style.rock[1])
    return face


def _shoulder(style: Style) -> Canvas:
    """The top of a face, where the turf sweeps down to a part of the cliff further south."""
    drops = [2 + x % 2 + round(x**1.5 / 4.6) for x in range(TILE)]
    return _fringe(Canvas().paste(_face(style, 0)), style, drops)


def _top(style: Style) -> Canvas:
    size = 3 * TILE
    top = Canvas(size, size)
    for x, y in top.points():
        side = min(x, size - 1 - x) - _WAVE[y % TILE] / 2
        north = y + 2 - _WAVE[x % TILE]
        depth = 12 - math.hypot(max(0, 12 - side), max(0, 12 - north))
        # The rim narrows to the south, where the face takes over.
        depth += max(0, min(5, (y - 2 * TILE + 2) / 1.5))
        if depth >= 6.5:
            top.put(x, y, style.top.get(x % TILE, y % TILE))
        elif depth >= 4:
            top.put(x, y, style.cap[0 if depth < 5 else 2])
        elif depth >= 0:
            crack = (y + x // 3 * 2) % 8 == 0
            top.put(x, y, tone(style.rock, 1 if crack or depth < 1 else 1.4 + depth / 2))
    return top


def add_cliff(sheet: Sheet, style: Style) -> None:
    """The spare pieces fill the block's unused corner, so that the brush replaces them too."""
    sheet.start_section()
    art = Canvas(5 * TILE, 5 * TILE).paste(_top(style))
    hollow = Canvas(2 * TILE, 2 * TILE)
    for x in (0, TILE):
        hollow.paste(style.top, x, 0).paste(style.top, x, TILE)
    for radius, color in ((6, style.cap[2]), (5, style.cap[0]), (4, style.rock[2])):
        hollow.ellipse(TILE, TILE, radius, radius, color)
    for x in (0, TILE):
        hollow.paste(style.top, x, 0)
    art.paste(hollow, 3 * TILE)
    end, shoulder = _face_end(style), _shoulder(style)
    faces = (end, _face(style, 0), end.mirrored(), _face(style, 1), _face(style, 2))
    for column, face in enumerate(faces):
        art.paste(face, column * TILE, 3 * TILE)
    art.paste(shoulder, 3 * TILE, 2 * TILE).paste(shoulder.mirrored(), 4 * TILE, 2 * TILE)
    block = sheet.add(style.name, art)
    sheet.mark_cliff(style.name, block)
    for dx, dy in block.offsets():
        if dy >= 3 or (dy == 2 and dx >= 3):
            sheet.describe(block, dx, dy, **FACE)


def _stairs() -> Canvas:
    flight = Canvas(3 * TILE, 4 * TILE)
    for step, y in enumerate(range(0, flight.height, 8)):
        flight.bands(0, y, flight.width, *(SANDSTONE[level] for level in (2, 3, 3, 3, 4, 2, 2, 1)))
        for x in range(8 + step * 7 % 11, 42, 15):
            flight.draw(x, y + 1, "2.44 2... 2... 31.. 1... 1...", digits(SANDSTONE))
        flight.draw(6 + step % 2 * 31, y, "12321 .121. ..1..", digits(TURF))
    kerb = masonry(6, flight.height, SANDSTONE, 1)
    kerb.stripes(0, 0, flight.height, ROCK[0])
    kerb.stripes(5, 0, flight.height, ROCK[1])
    return flight.paste(kerb).paste(kerb.mirrored(), flight.width - 6)


def _cave_mouth() -> Canvas:
    mouth = Canvas(3 * TILE, 2 * TILE)
    for column in range(3):
        mouth.paste(_face(GRASSY, column), column * TILE)
    for radius, color in ((15, ROCK[1]), (13, SHALE[1]), (10, SHALE[0])):
        mouth.ellipse(24, 30, radius, radius + 11, color)
    for x in (11, 34):
        mouth.stripes(x, 9, 23, WOOD[4], WOOD[3], WOOD[1])
    mouth.bands(8, 6, 32, INK, WOOD[5], WOOD[3], WOOD[3], WOOD[1])
    return mouth


def add_tiles(sheet: Sheet) -> None:
    add_cliff(sheet, GRASSY)
    sheet.add("stairs", _stairs(), steps=2)
    sheet.add("cave mouth", _cave_mouth(), **FACE)
