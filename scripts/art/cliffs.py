"""Cliffs for the cliff brush, with spare faces, stairs and a cave mouth."""

import math
from dataclasses import dataclass
from random import Random

from canvas import TILE, Canvas, digits
from grass import lawn
from palette import INK, LEAF, ROCK, SHALE, STONE, TURF, WOOD, Ramp, tone
from sheet import Sheet
from stonework import facet, masonry, repeated

_FACE = {"stance": "structure", "elevationRole": "ground", "collision": True}
_WAVE = (1, 1, 2, 3, 3, 2, 1, 0, 0, 1, 2, 2, 1, 0, 0, 1)
_IVY = "34. 233 .2."


@dataclass(frozen=True)
class Style:
    """`cap` has the colours of the top's fringe, dark to light."""

    name: str
    rock: Ramp
    cap: Ramp
    top: Canvas


GRASSY = Style("Cliff", ROCK, (TURF[0], TURF[2], TURF[4]), lawn(3, 2, 0))
CAVERN = Style("Cave wall", SHALE, SHALE[1:4], Canvas(fill=SHALE[0]))


def _face(style: Style, variant: int) -> Canvas:
    random = Random(variant)
    # The blocks on the tile's border are the same in every variant, so that any two meet.
    border = [(0.0, 7.0), (0.5, 19.5), (-0.5, 30.0)]
    own = [(8 + random.uniform(-1, 1), y + random.uniform(-4, 4)) for y in (3, 14, 26)]
    sites = repeated(border + own, down=False)
    face = Canvas(TILE, 2 * TILE)
    for x, y in face.points():
        place = facet(x, y, sites, 1.15)
        ledge = facet(x, y - 3, sites, 1.15).stone != place.stone
        level = 3.5 - y / 26 - place.dx / 7 + (1.2 if ledge else -place.dy / 14)
        color = tone(style.rock, 1.4 - y / 26 if place.joint < 0.9 else level)
        face.put(x, y, color, (place.dx / 9, -0.6 if ledge else place.dy / 20))
    for x, drop in enumerate(_WAVE):
        drop = _WAVE[(x * (variant + 1)) % TILE] + x % 2
        face.bands(x, 0, 1, *[style.cap[1]] * drop, style.cap[0], style.rock[1])
        face.rect(x, 2 * TILE - _WAVE[(x + 5) % TILE] // 2 - 1, 1, 3, style.rock[1])
    return face


def _face_end(style: Style) -> Canvas:
    face = _face(style, 0)
    for y in range(2 * TILE):
        inset = _WAVE[y % TILE] // 2 + max(0, y - 24) ** 2 // 7
        face.rect(0, y, inset, 1, None)
        face.put(inset, y, style.rock[0])
    return face


def _top(style: Style, size: int, hole: bool) -> Canvas:
    """A plateau with its rim, or the ground round a hole."""
    top = Canvas(size, size)
    for x, y in top.points():
        across, down = (abs(position + 0.5 - size / 2) for position in (x, y))
        if hole:
            depth = math.hypot(across, down * (1.5 if y > size / 2 else 9))
        else:
            side = size / 2 - across - _WAVE[y % TILE] / 2
            end = size / 2 - down + 3 - _WAVE[x % TILE] if y < size / 2 else size / 2 - down + 7
            depth = 12 - math.hypot(max(0, 12 - side), max(0, 12 - end))
            # The face carries on below the south corners, so they must not be cut away.
            depth = max(depth, min(side, 1.5)) if y > size / 2 else depth
        if depth >= 8.5:
            top.put(x, y, style.top.get(x % TILE, y % TILE))
        elif depth >= 6:
            top.put(x, y, style.cap[0 if depth < 7 else 2])
        elif depth >= 0 or hole:
            crack = (y + x // 3 * 2) % 8 == 0
            top.put(x, y, tone(style.rock, 0 if depth < 1 else 1 if crack else 1.4 + depth / 2.4))
    return top


def add_cliff(sheet: Sheet, style: Style) -> None:
    sheet.start_section()
    art = Canvas(5 * TILE, 5 * TILE).paste(_top(style, 3 * TILE, hole=False))
    art.paste(_top(style, 2 * TILE, hole=True), 3 * TILE)
    end = _face_end(style)
    for column, face in enumerate((end, _face(style, 0), end.mirrored())):
        art.paste(face, column * TILE, 3 * TILE)
    block = sheet.add(style.name, art)
    sheet.mark_cliff(style.name, block)
    for dx, dy in block.offsets():
        if dx < 3 <= dy:
            sheet.describe(block, dx, dy, **_FACE)
    for variant in range(1, 5):
        face = _face(style, variant)
        if style is GRASSY and variant == 4:
            for step in range(9):
                face.draw(3 + step * 5 % 8, 2 + step * 2, _IVY, digits(LEAF))
        sheet.add(f"{style.name} face {variant}", face, 0, **_FACE)


def _stairs() -> Canvas:
    flight = Canvas(3 * TILE, 4 * TILE)
    for step, y in enumerate(range(0, flight.height, 8)):
        flight.bands(0, y, flight.width, *[STONE[4]] * 4, STONE[5], STONE[3], STONE[2], STONE[2])
        for x in range(8 + step * 7 % 11, 42, 15):
            flight.stripes(x, y, 4, STONE[3])
        flight.draw(6 + step % 2 * 31, y, "1221. .12..", digits(TURF))
    kerb = masonry(6, flight.height, ROCK, 1)
    kerb.stripes(0, 0, flight.height, ROCK[0])
    kerb.stripes(5, 0, flight.height, ROCK[1])
    return flight.paste(kerb).paste(kerb.mirrored(), flight.width - 6)


def _cave_mouth() -> Canvas:
    mouth = Canvas(3 * TILE, 2 * TILE)
    for column in range(3):
        mouth.paste(_face(GRASSY, column + 1), column * TILE)
    for radius, color in ((15, ROCK[1]), (13, SHALE[1]), (10, SHALE[0])):
        mouth.ellipse(24, 30, radius, radius + 11, color)
    for x in (11, 34):
        mouth.stripes(x, 9, 23, WOOD[4], WOOD[3], WOOD[1])
    mouth.bands(8, 6, 32, INK, WOOD[5], WOOD[3], WOOD[3], WOOD[1])
    return mouth


def add_tiles(sheet: Sheet) -> None:
    add_cliff(sheet, GRASSY)
    sheet.add("stairs", _stairs())
    sheet.add("cave mouth", _cave_mouth(), 0, **_FACE)
