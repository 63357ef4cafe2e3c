"""What a room is built of: floors, walls, windows and the hearth."""

import math
from functools import partial
from random import Random

from canvas import TILE, UNLIT_SLOPE, Canvas, digits
from facades import WALL_LANTERN, plaster
from fires import FRAMES, flame
from lights import fire
from palette import (
    AZURE,
    CLAY,
    EARTH,
    FLAME,
    GLOW,
    INK,
    JADE,
    ROCK,
    STONE,
    STRAW,
    TEAL,
    VIOLET,
    WOOD,
    Ramp,
)
from parts import Part, clad, part
from props import LEGEND
from sheet import Sheet
from stonework import facet, masonry, repeated
from terrain import EAST, NORTH, SOUTH, WEST, Patch, add_corner_set, add_edge_set

_SLABS = repeated(((3, 3), (11.5, 4.5), (6, 11.5), (14, 12)))
_PAINTING = """
    yyyyyyyyyyy4 yUUUUUUwwUU3 yUUUeUUUUUU3 yUUeddUUGGU3 yGddcccGGgG3 yGGGuuGGggG3 yggGGuuuGgg3
    433333333333
"""


def _floorboards(seed: int) -> Canvas:
    random = Random(seed)
    floor = Canvas(fill=EARTH[2])
    for y, width in ((0, 5), (5, 6), (11, 5)):
        floor.bands(0, y + width - 1, TILE, EARTH[1])
        floor.bands(random.randrange(8), y + random.randrange(3), random.randint(4, 8), WOOD[3])
    if seed % 2:
        floor.draw(random.randrange(2, 12), (0, 11)[seed // 2], "..13. 1.1.1 ..1.. ..1..", digits(EARTH))
    return floor


def _flagstones() -> Canvas:
    floor = Canvas()
    for x, y in floor.points():
        place = facet(x, y, _SLABS)
        level = 2 if place.joint < 0.9 else 3 + (place.joint < 2.4 and place.dy < -1)
        floor.put(x, y, ROCK[level], (place.dx / 20, place.dy / 20))
    return floor


def _rug(patch: Patch, ramp: Ramp) -> Canvas:
    rug = Canvas()
    bare = [(bit % 2 * TILE, bit // 2 * TILE) for bit in range(4) if not patch.mask >> bit & 1]
    for x, y in rug.points():
        depth = min((max(abs(x + 0.5 - cx), abs(y + 0.5 - cy)) for cx, cy in bare), default=99) - 8.5
        diamond = abs(x - 7.5) + abs(y - 7.5)
        border = (
            ramp[0],
            STRAW[2],
            ramp[1],
            STRAW[3] if (x + y) % 4 < 2 else ramp[1],
            ramp[1],
            STRAW[2],
        )
        if depth >= len(border):
            rug.put(x, y, STRAW[2] if diamond < 2 else ramp[1 if diamond in (6, 7) else 2])
        elif depth >= 0:
            rug.put(x, y, border[int(depth)])
    return rug


def _wall(columns: int = 1) -> Canvas:
    width = columns * TILE
    wall = Canvas(width, 3 * TILE).paste(plaster(width, 28), 0, 5)
    wall.bands(0, 0, width, WOOD[0], WOOD[3], WOOD[2], WOOD[2], WOOD[1])
    for x in range(0, width, 8):
        wall.stripes(x, 33, 15, WOOD[1], WOOD[3], *[WOOD[2]] * 6)
    wall.bands(0, 32, width, WOOD[4], WOOD[3], WOOD[1])
    wall.bands(0, 45, width, WOOD[3], WOOD[1], WOOD[0])
    return wall


def _post() -> Canvas:
    wall = _wall()
    wall.stripes(5, 4, 43, WOOD[1], WOOD[4], WOOD[3], WOOD[3], WOOD[2], WOOD[1])
    return wall.draw(0, 5, "2332.........332 .2332.......3321 ..233......3321. ...22......221..", LEGEND)


def _wall_top(mask: int) -> Canvas:
    top = Canvas(fill=INK)
    edge = (WOOD[0], WOOD[3], WOOD[2], WOOD[1])
    for side, x in ((WEST, 0), (EAST, 12)):
        if not mask & side:
            top.stripes(x, 0, TILE, *edge)
    for side, y in ((NORTH, 0), (SOUTH, 12)):
        if not mask & side:
            top.bands(0, y, TILE, *edge)
    return top


def _stained_glass() -> Canvas:
    glass = Canvas(2 * TILE, 3 * TILE)
    for x, y in glass.points():
        across, down = x - 15.5, y - 19.5
        if y > 38 or math.hypot(abs(across) + 6, min(0, down)) > 16.6:
            continue
        reach, petal = math.hypot(across, down), math.atan2(down, across) / math.tau * 8 + 0.5
        if reach < 8.6:
            is_lead = 2.6 < reach < 3.6 or reach > 7.7 or (reach > 3 and petal % 1 * reach < 1)
            color = GLOW[2] if reach < 3 else (FLAME[0], VIOLET[2])[int(petal + 8) % 2]
        else:
            is_lead = (x + y) % 6 == 0 or (x - y) % 6 == 1
            color = (JADE if y > 29 else AZURE)[1 + ((x + y) // 6 + (x - y - 1) // 6) % 2]
        glass.put(x, y, STONE[0] if is_lead else color, UNLIT_SLOPE)
    wall = _wall(2).paste(glass.outline(STONE[0]).outline(STONE[4]).outline(STONE[2]))
    wall.bands(1, 40, 30, STONE[5], STONE[3], STONE[1])
    return wall


def _hearth(frame: int) -> Canvas:
    art = _wall(3).paste(masonry(32, 20, ROCK, 2), 8).paste(masonry(44, 28, ROCK, 5), 2, 20)
    art.ellipse(24, 36, 15, 11, ROCK[4])
    art.ellipse(24, 36, 13, 9, INK)
    art.rect(11, 36, 26, 11, INK)
    art.bands(0, 19, 48, WOOD[5], WOOD[3], WOOD[2], WOOD[0])
    art.draw(18, 4, _PAINTING, LEGEND).draw(4, 13, ".uu. .Uu. UUuu Uuuu Uuuu .uu.", LEGEND)
    art.paste(flame(20, 17, frame), 14, 28)
    return art.draw(14, 43, "..432234..3223432... 43221112343211112234 .111..111111...111..", digits(WOOD))


def _side_wall(mask: int, rows: int = TILE) -> list[Part]:
    """A wall whose art shows only its top."""
    box = part("box", (0, 0, TILE, rows), height=0.01, depth=TILE, footing=47.99, cutsAway=True)
    return [clad(box, _wall(), top=_wall_top(mask))]


def _back_wall(width: int, **faces: Canvas) -> Part:
    box = part("box", (0, 0, width, 3 * TILE), depth=TILE, cutsAway=True)
    return clad(box, ends=_wall(), top=_wall_top(WEST | EAST), **faces)


def _hearth_shape() -> list[Part]:
    stone = masonry(TILE, 28, ROCK, 5)
    return [
        _back_wall(3 * TILE, back=masonry(48, 48, ROCK, 2)),
        clad(part("box", (8, 0, 32, 19), north=-2, depth=2, cutsAway=True), ends=stone, top=stone),
        clad(part("box", (2, 23, 44, 25), depth=4, cutsAway=True), ends=stone, top=stone),
        part("box", (0, 19, 48, 4), north=-1, depth=5, cutsAway=True),
    ]


def add_corner(sheet: Sheet) -> None:
    """Where a side wall meets the back wall, which is one tile thick but three tiles of art."""
    art = Canvas(TILE, 3 * TILE)
    for row, mask in enumerate((SOUTH, NORTH | SOUTH, NORTH | SOUTH)):
        art.paste(_wall_top(mask), 0, row * TILE)
    parts = _side_wall(SOUTH | EAST | WEST, art.height)
    sheet.add_body("wall corner", art, "structure", parts=parts, collision=True)


def add_tiles(sheet: Sheet) -> None:
    for index in range(4):
        sheet.add(f"floorboards {index}", _floorboards(index), material="polished")
    sheet.add("flagstones", _flagstones(), material="polished")
    sheet.start_section()
    for name, ramp in (("Red rug", CLAY), ("Green rug", TEAL)):
        add_corner_set(sheet, name, ramp[2], partial(_rug, ramp=ramp))
    frames = [_hearth(frame) for frame in FRAMES]
    hearth = sheet.add_body("Hearth", frames, "structure", depth=0, parts=_hearth_shape())
    sheet.describe(hearth, 1, 2, light=fire(8, 31, 14, 144, 1.8), material="fire")
    add_edge_set(sheet, "Wall top", WOOD[2], _wall_top, _side_wall)
    walls = {
        "wall": _wall(),
        "wall post": _post(),
        "wall picture": _wall().draw(2, 15, _PAINTING, LEGEND),
        "wall lantern": _post().draw(5, 17, WALL_LANTERN, LEGEND),
        "stained glass": _stained_glass(),
    }
    for name, art in walls.items():
        parts = [_back_wall(art.width, back=art if name == "stained glass" else _wall())]
        sheet.add_body(name, art, "structure", depth=0, parts=parts, collision=True)
    sheet.describe(sheet.kit.art["wall lantern"], 0, 2, light=fire(8, 20, 26, 64, 0.6))
    glass = sheet.kit.art["stained glass"]
    for dx, dy in glass.offsets():
        sheet.describe(glass, dx, dy, material="glass")
