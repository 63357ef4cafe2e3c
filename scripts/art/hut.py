"""The shepherd's hut: a room on an outdoor map, whose outside fades away when the player walks in."""

from areas import box, ring
from canvas import TILE, Canvas
from facades import boards, casement
from palette import INK, WOOD
from parts import clad, part
from roofs import thatched
from sheet import Sheet
from tilemap import PAVING, ROOFS, THINGS, WALLS, TileMap

_COLUMNS, _ROWS = 5, 4


def _outside() -> Canvas:
    art = Canvas(_COLUMNS * TILE, 5 * TILE).paste(boards(76, 32, WOOD), 2, 48)
    art.paste(thatched(78, 48), 1, 2).outline(WOOD[0])
    art.rect(31, 55, 18, 25, WOOD[4])
    art.rect(33, 57, 14, 23, INK)
    return art.paste(casement(7, 8), 7, 57).paste(casement(7, 8), 54, 57)


def add_tiles(sheet: Sheet) -> None:
    walls = clad(part("box", (2, 50, 76, 30), depth=60), ends=boards(60, 30, WOOD), back=boards(76, 30, WOOD))
    roof = clad(part("hipRoof", (0, 1, 80, 49), eaves=3, taper=12), thatched(120, 44).cropped(40, 0, 40, 44))
    sheet.add_body("Hut", _outside(), "structure", depth=_ROWS * TILE, roof_rows=3, solid=False, parts=[walls, roof])


def build(level: TileMap, x: int, y: int) -> None:
    """`x`, `y` is the bottom left cell. The low stone walls stop walkers, and stay when the rest has faded."""
    top, east = y - _ROWS + 1, x + _COLUMNS - 1
    for cell in box(x + 1, top + 1, east - 1, y - 1) | {(x + 2, y)}:
        level.paint(PAVING, f"floorboards {sum(cell) % 4}", *cell)
    level.run(WALLS, "Stone wall", ring(x, top, east, y) - {(x + 2, y)})
    level.stand((THINGS,), {"hay": ((x + 1, top + 1),), "barrel": ((x + 3, top + 1),)})
    level.paint(ROOFS, "Hut", x, y)
    room = {"feather": 4, "indoors": {"roof": ROOFS, "roofHeight": 2 * TILE}}
    level.add_mood("Shepherd's hut", x * TILE, top * TILE, _COLUMNS * TILE, _ROWS * TILE, room)
    flame = {"height": 20, "radius": 44, "color": [1, 0.72, 0.36], "intensity": 1.2, "flicker": 0.12}
    level.add_light("Hut lantern", (x + 2) * TILE + 8, (top + 1) * TILE + 8, flame)
