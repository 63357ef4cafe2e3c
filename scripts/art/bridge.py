"""A wooden east-west bridge: three rows of deck or ramp planks, railings and trestles."""

from random import Random

from canvas import TILE, Canvas, digits
from lights import lantern
from palette import CLAY, INK, STONE, WOOD
from props import LEGEND
from sheet import Sheet
from stonework import masonry

_WIDTH = 3 * TILE
_POST = ".00. 0430 0320 0320 0210 0320 0320 0320 0320 0320 0320 0320 0210 .00."
_NEWEL = """
    .000000. 05555540 05444430 03333220 .011110. .043320. .043320. .022210.
    .043420. .043320. .022210. .044320. 05443320 04333220 02222110 .000000.
"""


def _planks(seed: int) -> Canvas:
    random = Random(seed)
    deck = Canvas(TILE, _WIDTH)
    for x, width in ((0, 5), (5, 6), (11, 5)):
        deck.rect(x, 0, width, _WIDTH, WOOD[4])
        deck.stripes(x + width - 1, 0, _WIDTH, WOOD[2])
        for y in range(2, _WIDTH, 15):
            deck.stripes(x, y + random.randrange(4), random.randint(5, 10), WOOD[5])
            deck.stripes(x + random.randint(1, 3), y + random.randrange(9), 3, WOOD[3])
        for y in (18, 31):
            deck.put(x + 2, y, WOOD[2])
    # The rows behind the railings are darker, so that the rails stand out from them.
    deck.darken(0, 0, TILE, TILE, WOOD)
    deck.darken(0, _WIDTH - 10, TILE, 10, WOOD)
    deck.rect(0, 0, TILE, 4, None)
    deck.bands(0, 4, TILE, WOOD[0])
    deck.bands(0, _WIDTH - 4, TILE, WOOD[4], WOOD[2], WOOD[1], WOOD[0])
    return deck


def _ramp(foot: bool) -> Canvas:
    """Planks that climb eastward, with a cleat, and a stone sill at the `foot`."""
    ramp = _planks(3)
    ramp.stripes(10, 17, 17, WOOD[2], WOOD[6], WOOD[5], WOOD[1])
    if foot:
        for y in range(4, _WIDTH, 11):
            ramp.stripes(0, y, 11, STONE[2], STONE[5], STONE[4], STONE[4], STONE[4], STONE[2])
            ramp.bands(1, y + 9, 4, STONE[3], STONE[2])
    return ramp


def _railing(south: bool, end: bool = False) -> Canvas:
    tile = Canvas()
    tile.bands(0, 4, TILE, CLAY[4], CLAY[2], CLAY[0])
    if south:
        tile.bands(0, 13, TILE, WOOD[2], WOOD[1], WOOD[0])
    else:
        tile.bands(0, 3, TILE, CLAY[0])
        tile.bands(0, 10, TILE, CLAY[2], CLAY[0])
    if end:
        tile.rect(0, 0, 6, TILE, None)
        tile.draw(4, 0, _NEWEL, digits(STONE))
    else:
        tile.draw(6, 2, _POST, digits(CLAY))
    return tile


def _arch() -> Canvas:
    """One bay of the side: a timber arch that springs from half a pier at each end."""
    bay = Canvas(4 * TILE, TILE)
    for x in range(bay.width):
        y = round(11 * ((x - 31.5) / 28) ** 2)
        if x % 8 in (3, 4):
            bay.stripes(x, 0, y, CLAY[2 - x % 2])
        bay.bands(x, y, 1, CLAY[3], CLAY[2], CLAY[1], CLAY[0])
    pier = masonry(10, TILE, STONE, 2)
    return bay.paste(pier, -5).paste(pier, bay.width - 5)


def _lantern_post() -> Canvas:
    post = Canvas(TILE, 2 * TILE)
    post.stripes(7, 14, 8, CLAY[2], CLAY[1])
    post.draw(4, 5, "...cb... .dccbbb. bbbbbbbb .biIIib. .bIJJIb. .bIJJib. .biIihb. ..bbbb..", LEGEND)
    post.rect(7, 13, 2, 1, CLAY[1])
    return post.outline(INK).paste(_railing(south=False), 0, TILE)


def add_tiles(sheet: Sheet) -> None:
    sheet.start_section()
    decks = {
        "ramp foot west": _ramp(foot=True),
        "ramp west": _ramp(foot=False),
        "deck 0": _planks(1),
        "deck 1": _planks(2),
        "ramp east": _ramp(foot=False).mirrored(),
        "ramp foot east": _ramp(foot=True).mirrored(),
    }
    for name, art in decks.items():
        sheet.add(name, art)
    post = sheet.add_body("Railing lantern", _lantern_post(), "wall", depth=0, solid=False)
    sheet.describe(post, 0, 1, light=lantern(8, 15, height=22, radius=72, intensity=1.4))
    for side in ("north", "south"):
        end = _railing(side == "south", end=True)
        pieces = {"west": end, "middle": _railing(side == "south"), "east": end.mirrored()}
        for name, art in pieces.items():
            sheet.add(f"railing {side} {name}", art, stance="wall")
    sheet.add("arch", _arch(), stance="wall", elevationRole="ground")
    jetty = Canvas(TILE, 2 * TILE).paste(_planks(5), 0, -TILE)
    jetty.bands(0, 0, TILE, WOOD[0], WOOD[5])
    sheet.add("jetty", jetty)
