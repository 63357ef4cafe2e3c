"""The river and its banks: one transition block per animation frame."""

from canvas import Canvas, digits
from palette import GRASS, LEAF, WATER, WOOD, Color
from sheet import Sheet
from transitions import BLOCK, Piece

_FRAMES = 4
_SECONDS = 0.25
_SHORE = 3.0
# A ripple swells and fades while it drifts one pixel south per frame.
_RIPPLE = ("..33..", "3....3 .3443.", "3....3 .4554.", ".3..3. ..33..")
_RIPPLES = (
    ((3, 3, 0),),
    ((7, 4, 1),),
    ((2, 9, 3), (10, 1, 0)),
    ((5, 8, 2),),
)
_SWELL = ".333... 3...333"
_SWELLS = ((7, 12), (0, 12), (1, 3), (8, 2))


def _bank(piece: Piece, x: int, y: int, frame: int) -> Color | None:
    """The colour of the bank or its shallows; `None` in open water."""
    depth = piece.depth(x, y)
    if depth < _SHORE - 1:
        return GRASS
    if depth < _SHORE:
        return LEAF[5] if depth < _SHORE - 0.5 and y % 4 else LEAF[3]
    # Only a bank with land to its north shows the viewer its earth face.
    if piece.dy < 0:
        for drop, color in enumerate((WOOD[3], WOOD[2], WOOD[2], WOOD[1]), start=1):
            if piece.depth(x, y - drop) < _SHORE:
                return color
        depth = min(depth, piece.depth(x, y - 3))
    if depth < _SHORE + 1:
        return WOOD[2]
    if depth < _SHORE + 2:
        return WATER[5] if (x + y - 2 * frame) % 8 < 3 else WATER[4]
    shallows = _SHORE + 6 + (0, 0.6, 1.1, 0.6)[frame]
    if depth < shallows or (depth < shallows + 2.5 and y % 4 == 0):
        return WATER[3]
    return None


def _tile(piece: Piece, frame: int) -> Canvas:
    tile = Canvas(fill=WATER[2])
    for x, y, phase in _RIPPLES[piece.variant]:
        age = (frame + phase) % _FRAMES
        tile.draw(x, y + age, _RIPPLE[age], digits(WATER))
    swell_x, swell_y = _SWELLS[piece.variant]
    tile.draw(swell_x + (0, 1, 1, 0)[frame], swell_y, _SWELL, digits(WATER))
    for x, y in tile.points():
        if color := _bank(piece, x, y, frame):
            tile.put(x, y, color)
    return tile


def add_tiles(sheet: Sheet, row: int) -> None:
    for (dx, dy), piece in BLOCK.items():
        for frame in range(_FRAMES):
            name = piece.name(f"water frame {frame}" if frame else "water")
            sheet.add(name, 4 * frame + dx, row + dy, _tile(piece, frame), collision=True)
        animation = [
            {"column": 4 * frame + dx, "row": row + dy, "seconds": _SECONDS}
            for frame in range(_FRAMES)
        ]
        sheet.describe(dx, row + dy, animation=animation)
