"""An east-west stone bridge, and a wooden jetty.

The south side is one standing picture from the water to the parapet, so it is true in 3D too.
"""

import math
from itertools import product

from canvas import TILE, Canvas
from cladding import BLOOMS, framed, heap
from facades import creeper
from lights import lantern
from palette import FLAG, INK, SANDSTONE, STONE, WOOD
from parts import Part, bounds, clad, masked, part
from paths import cobbles
from post_shapes import parapet_lantern
from props import LEGEND
from sheet import Sheet
from stonework import masonry
from terrain import FULL, Patch
from waterside_shapes import jetty_posts

RAMP_CELLS, BAY_CELLS = 3, 4
_RAMP, _BAY = RAMP_CELLS * TILE, BAY_CELLS * TILE
_THICKNESS, _SUNK = 6, 8
_NEWEL = "..5554.. .555544. .444433. 55555554 44444443 .22222.."
_TROUGH = """
    ...P...p...w...P..p... .pPpp.pPp.wyw.pPppPp.. GgpGgGgpGgGwGgGpGgpGgG gGGgGGgGGgGGgGGgGGgGGg
    1444G4444444G4444G4441 133gG3333333g3333Gg331 1222g222222222222g2221 .11111111111111111111.
"""
_LANTERN = "...cb... .dccbbb. bbbbbbbb .biIIib. .bIJJIb. .bIJJib. .biIihb. ..bbbb.."


def _wall(width: int, height: int, low: int, high: int) -> Canvas:
    """Masonry under a coping that climbs from `low` px tall to `high`."""
    wall = masonry(width, height, SANDSTONE, width + high)
    for x in range(width):
        top = height - round(low + (high - low) * math.sin(math.pi / 2 * x / width))
        wall.rect(x, 0, 1, top, None)
        for dy, level in enumerate((0, 5, 5, 4, 3, 1)):
            joint = x % 8 == 7 and 0 < dy < 5
            wall.put(x, top + dy, SANDSTONE[level - joint], (0, -0.7 if dy < 4 else 0))
    return wall


def _end(height: int, low: int, high: int) -> Canvas:
    wall, tall = _wall(_RAMP, height, low, high), min(height, low + 6)
    newel = Canvas(10, tall).paste(masonry(6, tall - 7, SANDSTONE, 1), 2, 7)
    newel.draw(1, 1, _NEWEL, dict(zip("012345", SANDSTONE)))
    return wall.paste(newel.outline(SANDSTONE[0]), 0, height - tall)


def _arch() -> Canvas:
    bay = _wall(_BAY, 2 * TILE, 28, 28)
    for x, y in bay.points():
        across, up = x - 31.5, 32 - y
        reach = math.hypot(across / 25, up / 13.5)
        if reach < 1:
            bay.put(x, y, None)
        elif math.hypot(across / 30, up / 18.5) < 1:
            joint = math.atan2(up * 1.6, across) / math.pi * 15 % 1 < 0.2
            bay.put(x, y, SANDSTONE[1 if reach < 1.07 else 2 if joint else 5 - (across > 12)])
    return bay


def _ivy() -> Canvas:
    return Canvas(_BAY, 2 * TILE).paste(creeper(13, 19, 4).mirrored(), 0, 12).paste(creeper(9, 13, 7), 54, 18)


def _ivy_shape() -> list[Part]:
    ivy = _ivy()
    return [masked(part("wall", bounds(ivy), north=-0.3), ivy.get)]


def _trough() -> Canvas:
    return Canvas(_BAY, 2 * TILE).draw(21, 1, _TROUGH, LEGEND)


def _trough_shape() -> list[Part]:
    """A box that hangs from the coping, with clumps of flowers in it."""
    box = part("box", (21, 5, 22, 4), 1, -5, depth=5)
    bed = framed(heap(22, 5, *BLOOMS), WOOD[4])
    flowers = [part("card", (x, 1, 8, 4), north=2) for x in (21, 28, 35)]
    return [clad(box, ends=(22, 5, 3, 4), top=bed), *flowers]


def _cobbled(width: int) -> Canvas:
    deck = Canvas(width, 4 * TILE)
    for dx, dy in product(range(width // TILE), range(4)):
        deck.paste(cobbles(Patch(FULL, dx + 2 * dy)), dx * TILE, dy * TILE)
    return deck


def _paving(south: Canvas) -> Canvas:
    """Four rows of deck. In the last, it stops where it would show through `south`'s arch."""
    deck = _cobbled(south.width)
    deck.rect(0, 0, deck.width, 10, None)
    deck.darken(0, 10, deck.width, 8, FLAG)
    for x, y in south.points():
        if south.width == _BAY and y > TILE and south.get(x, y) is None:
            deck.put(x, y + 2 * TILE, None)
    return deck


def _lantern_post() -> Canvas:
    post = Canvas(TILE, 2 * TILE)
    post.stripes(7, 11, 7, STONE[2], STONE[1])
    return post.draw(4, 3, _LANTERN, LEGEND).outline(INK).paste(_wall(TILE, TILE, 14, 14), 0, TILE)


def _jetty() -> Canvas:
    jetty = Canvas(TILE, 2 * TILE)
    for x, top, length in ((0, 2, 23), (5, 1, 25), (10, 2, 24)):
        jetty.stripes(x, top, length, WOOD[5], *[WOOD[4]] * (2 + x // 10), WOOD[3], WOOD[1])
        jetty.bands(x, top + length, 5, WOOD[2], WOOD[1])
        jetty.draw(x + 2, top + 3, "2 . . . 3 3 3 . . . . . . . . . . 2", LEGEND)
    return jetty


def _jetty_post() -> Canvas:
    return Canvas(TILE, 2 * TILE).draw(3, 22, ".554. 15431 13321 13221 13221 13221 12211 12211 U111U .UUU.", LEGEND)


def _underpinned(under: Canvas, *first: Part, bare: Canvas | None = None) -> list[Part]:
    """The south side, and behind it the masonry that carries the deck and goes down into the river.

    `bare` is the side without what hangs on it.
    """
    width = under.width
    vault = part("wall", (0, 2 * TILE - under.height, width, under.height), -_SUNK - 0.4, 0.2, depth=4 * TILE)
    side = part("wall", (0, 0, width, 2 * TILE), _SUNK + 0.4, depth=_THICKNESS)
    return [*first, clad(vault, front=under), clad(side, front=bare) if bare else side]


def _bay_shape() -> list[Part]:
    vault = Canvas(_BAY, TILE + _SUNK).paste(_arch(), 0, -TILE)
    for x in (-1, _BAY - 7):
        vault.paste(masonry(8, _SUNK, SANDSTONE, 1), x, TILE)
    # This fills the gaps that `_paving` leaves.
    road = part("box", (0, TILE, _BAY, 1), 14.8, -14.5, depth=4 * TILE - 0.5)
    return _underpinned(vault, clad(road, Canvas(1, 1, SANDSTONE[3]), top=_cobbled(_BAY)), bare=_arch())


def _wedge() -> Canvas:
    wedge = masonry(_RAMP, TILE + _SUNK, SANDSTONE, 1)
    for x in range(_RAMP):
        wedge.rect(x, 0, 1, TILE + 1 - x // 3, None)
    return wedge


def add_tiles(sheet: Sheet) -> None:
    sheet.start_section()
    south, north = _end(2 * TILE, 12, 28), _end(TILE, 8, 14)
    ramp = _paving(south)
    sheet.add("ramp west", ramp)
    sheet.add("deck", _paving(_arch()))
    sheet.add("ramp east", ramp.mirrored())
    sheet.add("jetty", _jetty())
    lamp = parapet_lantern(_lantern_post(), _wall(TILE, TILE, 14, 14).cropped(0, 2, TILE, 14), _THICKNESS)
    post = sheet.add_body("Parapet lantern", _lantern_post(), "wall", depth=0, solid=False, parts=lamp)
    sheet.describe(post, 0, 1, light=lantern(8, 15, height=26, radius=64, intensity=1.3))
    sheet.add_body("jetty posts", _jetty_post(), solid=False, parts=jetty_posts(_jetty()), elevationRole="ground")
    sheet.start_section()
    slab = [part("wall", (0, 0, TILE, TILE), depth=_THICKNESS)]
    parapets = {"parapet west": north, "parapet": _wall(_BAY, TILE, 14, 14), "parapet east": north.mirrored()}
    for name, art in parapets.items():
        region = sheet.add(name, art, stance="wall")
        # Each tile is a body of its own, so that it climbs with the ramp.
        for dx in range(region.width):
            sheet.mark_body(f"{name} {dx}", region.tile(dx, 0), slab, stance="wall", solid=False)
    sheet.start_section()
    pieces = {
        "side west": (south, _underpinned(_wedge())),
        "arch 0": (_arch().paste(_trough()), _bay_shape() + _trough_shape()),
        "arch 1": (_arch().paste(_ivy()), _bay_shape() + _ivy_shape()),
        "side east": (south.mirrored(), _underpinned(_wedge().mirrored())),
    }
    for name, (art, parts) in pieces.items():
        region = sheet.add_body(name, art, "structure", depth=0, solid=False, parts=parts, elevationRole="ground")
        for dx in range(region.width) if name.startswith("side") else ():
            sheet.describe(region, dx, 1, collision=True)
