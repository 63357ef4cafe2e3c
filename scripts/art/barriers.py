"""Fences, hedges and stone walls, as edge sets."""

from functools import partial

from canvas import TILE, Canvas, digits
from palette import LEAF, ROCK, STONE, WOOD, tone
from parts import Part, clad, part
from sheet import Sheet
from stonework import facet, masonry, repeated
from terrain import EAST, NORTH, SOUTH, WEST, add_edge_set

_POST = ".00. 0650 0540 0430 0430 0430 0420 0430 0430 0320 0320 0210 .00."
_SPRIGS = repeated([(x + y % 8 / 2 + (x * y) % 3 / 2, y) for y in (1, 5, 9, 13) for x in (0, 5, 10)])


def _fence(mask: int) -> Canvas:
    tile = Canvas()
    for side, x in ((WEST, 0), (EAST, 8)):
        for y in (5, 10) if mask & side else ():
            tile.bands(x, y, 8, WOOD[5], WOOD[3], WOOD[1])
    if mask & NORTH:
        tile.stripes(6, 0, 5, WOOD[1], WOOD[5], WOOD[3], WOOD[1])
    tile.draw(6, 3, _POST, digits(WOOD))
    if mask & SOUTH:
        tile.stripes(6, 8, 8, WOOD[1], WOOD[5], WOOD[3], WOOD[1])
    return tile


def _fence_shape(mask: int) -> list[Part]:
    """The rails to the north reach the next post, so there are none to the south."""
    rail, post = Canvas(4, 3), Canvas(4, 13)
    rail.bands(0, 0, 4, WOOD[5], WOOD[3], WOOD[1])
    post.stripes(0, 0, 13, WOOD[4], WOOD[4], WOOD[3], WOOD[2])
    lit = Canvas(4, 4, WOOD[5])
    parts = [
        clad(part("box", (7, 0, 2, 3), up, north, depth=13), rail, top=lit)
        for up, north in ((3, -10), (5, 0))
        if mask & NORTH
    ]
    parts += [part("wall", (x, 5, 6, 8), 3, -2, depth=2) for side, x in ((WEST, 0), (EAST, 10)) if mask & side]
    return [*parts, clad(part("box", (6, 3, 4, 13), height=12, depth=4), post, top=lit)]


def _run_shape(mask: int, top: Canvas, face: Canvas, inset: int, height: int) -> list[Part]:
    """The boxes of an `extruded` run: one down the middle, and an arm to each side that it joins."""
    width = TILE - 2 * inset

    def block(left: int, right: int, joins: int = 0) -> Part:
        first, last, shown = 0 if joins & NORTH else 2, 15, 7.0
        if joins & SOUTH:
            last, shown = TILE, 0.01
        depth = (TILE if joins & NORTH else 1 + width) - (TILE - last)
        region = (left, first, right - left, last - first)
        box = part("box", region, height=shown, depth=depth, footing=height - shown)
        return clad(box, face, top=top)

    if not mask & (NORTH | SOUTH):
        return [block(0 if mask & WEST else inset, TILE if mask & EAST else TILE - inset)]
    arms = [block(x, x + inset) for side, x in ((WEST, 0), (EAST, TILE - inset)) if mask & side]
    return [*arms, block(inset, TILE - inset, mask)]


def extruded(mask: int, top: Canvas, face: Canvas, inset: int, face_from: int) -> Canvas:
    """A run of wall that shows `top` from above, and `face` wherever it ends to the south."""
    tile = Canvas()
    left, right = 0 if mask & WEST else inset, TILE if mask & EAST else TILE - inset
    for x, y in tile.points():
        in_core = inset <= x < TILE - inset
        if (left <= x < right and 2 <= y < face_from) or (in_core and mask & (NORTH if y < 2 else SOUTH)):
            tile.put(x, y, top.get(x, y))
        elif left <= x < right and face_from <= y < TILE - 1:
            tile.put(x, y, face.get(x, y))
    return tile


def _leafage(level: float) -> Canvas:
    tile = Canvas()
    for x, y in tile.points():
        place = facet(x, y, _SPRIGS)
        tile.put(x, y, tone(LEAF, level - (place.dy + place.dx / 2) / 2.2))
    return tile


def _hedge(mask: int) -> Canvas:
    tile = extruded(mask, _leafage(3.9), _leafage(2.1), 2, 8)
    bare = [
        (x, y)
        for x, y in tile.points()
        if 0 < x < TILE - 1 and 0 < y < TILE - 1 and (x + y) % 5 < 2
        if not all(tile.get(x + dx, y + dy) for dx, dy in ((-1, 0), (1, 0), (0, -1)))
    ]
    for x, y in bare:
        tile.put(x, y, None)
    return tile.outline(LEAF[1])


def _coping() -> Canvas:
    coping = Canvas(fill=STONE[4])
    for x, y in coping.points():
        if (x % 8 == 3 and y < 7) or y % 8 == 7:
            coping.put(x, y, STONE[2])
        elif y % 8 in (0, 6) or (x * 3 + y) % 11 == 0:
            coping.put(x, y, STONE[5])
    return coping


def _rubble(seed: int) -> Canvas:
    return masonry(TILE, TILE, (ROCK[0], *ROCK[:5]), seed)


def _wall(mask: int) -> Canvas:
    return extruded(mask, _coping(), _rubble(mask), 4, 7).outline(STONE[0])


def add_tiles(sheet: Sheet) -> None:
    sheet.start_section()
    add_edge_set(sheet, "Fence", WOOD[4], _fence, _fence_shape)
    hedge = partial(_run_shape, top=_leafage(3.3), face=_leafage(2.2), inset=2, height=11)
    wall = partial(_run_shape, top=_coping(), face=_rubble(0), inset=4, height=10)
    add_edge_set(sheet, "Hedge", LEAF[3], _hedge, hedge, "foliage")
    add_edge_set(sheet, "Stone wall", STONE[4], _wall, wall)
