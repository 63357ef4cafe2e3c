"""A wooden east-west bridge: three rows of deck or ramp planks, and railings."""

from random import Random

from canvas import TILE, Canvas
from palette import CLAY, STONE, STRAW, WOOD
from sheet import Sheet

_WIDTH = 3 * TILE


def _planks(seed: int) -> Canvas:
    random = Random(seed)
    deck = Canvas(TILE, _WIDTH)
    for x in range(0, TILE, 4):
        base = 3 if (x // 4 + seed) % 5 == 0 else 4
        deck.stripes(x, 0, _WIDTH, WOOD[base + 1], WOOD[base], WOOD[base], WOOD[2])
        for y in range(2, _WIDTH, 12):
            start = y + random.randrange(7)
            deck.rect(x + random.randint(1, 2), start, 1, random.randint(2, 4), WOOD[base - 1])
        deck.put(x + 1, 18, WOOD[1])
    deck.bands(0, 0, TILE, WOOD[0], WOOD[2])
    deck.bands(0, _WIDTH - 2, TILE, WOOD[1], WOOD[0])
    return deck


def _ramp(foot: bool) -> Canvas:
    """Planks that climb eastward, with cleats, and a stone sill at the `foot`."""
    ramp = _planks(3)
    for x in (3, 11):
        ramp.stripes(x, 15, 19, WOOD[1], WOOD[6], WOOD[3], WOOD[1])
    if foot:
        for y in range(0, _WIDTH, 8):
            ramp.stripes(0, y, 8, STONE[2], STONE[5], STONE[4], STONE[4], STONE[4], STONE[2])
            ramp.bands(1, y + 6, 4, STONE[3], STONE[2])
    return ramp


def _railing(south: bool, end: bool = False) -> Canvas:
    tile = Canvas()
    for x in (1, 13):
        tile.stripes(x, 5, 8, CLAY[2], CLAY[0])
    tile.bands(0, 3, TILE, CLAY[0], CLAY[4], CLAY[2], CLAY[0])
    tile.bands(0, 12, TILE, CLAY[3], CLAY[1])
    if south:
        tile.bands(0, 14, TILE, WOOD[1], WOOD[0])
    if end:
        tile.rect(0, 0, 5, TILE, None)
    tile.stripes(5, 1, 15, CLAY[0], CLAY[3], CLAY[2], CLAY[2], CLAY[1], CLAY[0])
    cap = (STRAW[4], STRAW[2]) if end else (CLAY[4], CLAY[3])
    tile.bands(6, 0, 4, CLAY[0], *cap, CLAY[1])
    tile.bands(6, 15, 4, CLAY[0])
    return tile


def add_tiles(sheet: Sheet, row: int) -> None:
    decks = {
        "ramp foot west": _ramp(foot=True),
        "ramp west": _ramp(foot=False),
        "deck 0": _planks(1),
        "deck 1": _planks(2),
        "ramp east": _ramp(foot=False).mirrored(),
        "ramp foot east": _ramp(foot=True).mirrored(),
    }
    for column, (name, art) in enumerate(decks.items()):
        sheet.add(name, column, row, art)
    for offset, side in enumerate(("north", "south")):
        end = _railing(side == "south", end=True)
        pieces = {"west": end, "middle": _railing(side == "south"), "east": end.mirrored()}
        for column, (name, art) in enumerate(pieces.items(), start=6):
            sheet.add(f"railing {side} {name}", column, row + offset, art, stance="wall")
