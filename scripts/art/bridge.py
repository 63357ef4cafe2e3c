"""An east-west stone bridge, and a wooden jetty.

The south side is one standing picture from the water to the parapet, so it is true in 3D too.
"""

import math
from itertools import product

from canvas import TILE, Canvas
from facades import creeper
from lights import lantern
from palette import FLAG, INK, SANDSTONE, STONE, WOOD
from paths import cobbles
from props import LEGEND
from sheet import Sheet
from stonework import masonry
from terrain import FULL, Patch

RAMP_CELLS, BAY_CELLS = 3, 4
_RAMP, _BAY = RAMP_CELLS * TILE, BAY_CELLS * TILE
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


def _arch(ivy: bool) -> Canvas:
    bay = _wall(_BAY, 2 * TILE, 28, 28)
    for x, y in bay.points():
        across, up = x - 31.5, 32 - y
        reach = math.hypot(across / 25, up / 13.5)
        if reach < 1:
            bay.put(x, y, None)
        elif math.hypot(across / 30, up / 18.5) < 1:
            joint = math.atan2(up * 1.6, across) / math.pi * 15 % 1 < 0.2
            bay.put(x, y, SANDSTONE[1 if reach < 1.07 else 2 if joint else 5 - (across > 12)])
    if ivy:
        return bay.paste(creeper(13, 19, 4).mirrored(), 0, 12).paste(creeper(9, 13, 7), 54, 18)
    return bay.draw(21, 1, _TROUGH, LEGEND)


def _paving(south: Canvas) -> Canvas:
    """Four rows of deck. In the last, it stops where it would show through `south`'s arch."""
    deck = Canvas(south.width, 4 * TILE)
    for dx, dy in product(range(south.width // TILE), range(4)):
        deck.paste(cobbles(Patch(FULL, dx + 2 * dy)), dx * TILE, dy * TILE)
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
    return jetty.draw(3, 22, ".554. 15431 13321 13221 13221 13221 12211 12211 U111U .UUU.", LEGEND)


def add_tiles(sheet: Sheet) -> None:
    sheet.start_section()
    south, north = _end(2 * TILE, 12, 28), _end(TILE, 8, 14)
    ramp = _paving(south)
    sheet.add("ramp west", ramp)
    sheet.add("deck", _paving(_arch(ivy=False)))
    sheet.add("ramp east", ramp.mirrored())
    sheet.add("jetty", _jetty())
    post = sheet.add_body("Parapet lantern", _lantern_post(), "wall", depth=0, solid=False)
    sheet.describe(post, 0, 1, light=lantern(8, 15, height=26, radius=64, intensity=1.3))
    sheet.start_section()
    sheet.add("parapet west", north, stance="wall")
    sheet.add("parapet", _wall(_BAY, TILE, 14, 14), stance="wall")
    sheet.add("parapet east", north.mirrored(), stance="wall")
    sheet.start_section()
    pieces = {
        "side west": south,
        "arch 0": _arch(False),
        "arch 1": _arch(True),
        "side east": south.mirrored(),
    }
    for name, art in pieces.items():
        region = sheet.add(name, art, stance="structure", elevationRole="ground")
        for dx in range(region.width) if name.startswith("side") else ():
            sheet.describe(region, dx, 1, collision=True)
