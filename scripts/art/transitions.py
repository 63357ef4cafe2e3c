"""The 4x4 block of tiles that blends an area of one terrain into its surroundings.

The top-left 3x3 is a patch with its four edges and corners, the right column
holds the inner corners, and the bottom row three more fills.
"""

import math
from collections.abc import Set
from dataclasses import dataclass

from canvas import TILE

Cell = tuple[int, int]

_CORNER_RADIUS = 14
# Zero at both ends, so that any two pieces meet.
_WOBBLE = (0, 0, 0.5, 1, 1, 0.6, 0, -0.6, -1, -0.6, 0, 0.7, 0.7, 0, 0, 0)


@dataclass(frozen=True)
class Piece:
    """A tile of the block. `dx`, `dy` point to where the terrain ends."""

    dx: int = 0
    dy: int = 0
    inner: bool = False
    variant: int = 0

    def name(self, terrain: str) -> str:
        return f"{terrain} {self.dx} {self.dy} {self.inner} {self.variant}"

    def depth(self, x: int, y: int, wobble: float = 1) -> float:
        """How many px the pixel lies inside the area's cell boundary."""
        across = _from_side(self.dx, x) + wobble * _WOBBLE[(y + 4 * self.dx + 4) % TILE]
        down = _from_side(self.dy, y) + wobble * _WOBBLE[x % TILE]
        if self.inner:
            return math.hypot(max(across, 0), max(down, 0))
        return _CORNER_RADIUS - math.hypot(
            max(_CORNER_RADIUS - across, 0), max(_CORNER_RADIUS - down, 0)
        )


def _from_side(direction: int, position: int) -> float:
    if direction == 0:
        return math.inf
    return position + 0.5 if direction < 0 else TILE - position - 0.5


_DIAGONALS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
BLOCK: dict[Cell, Piece] = {
    **{(dx + 1, dy + 1): Piece(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)},
    **{(3, row): Piece(dx, dy, inner=True) for row, (dx, dy) in enumerate(_DIAGONALS)},
    **{(column, 3): Piece(variant=column + 1) for column in range(3)},
}


def piece_at(area: Set[Cell], x: int, y: int, variant: int) -> Piece:
    """The piece for a cell of an area that is everywhere at least two cells wide."""
    dx = ((x + 1, y) not in area) - ((x - 1, y) not in area)
    dy = ((x, y + 1) not in area) - ((x, y - 1) not in area)
    if dx or dy:
        return Piece(dx, dy)
    for dx, dy in _DIAGONALS:
        if (x + dx, y + dy) not in area:
            return Piece(dx, dy, inner=True)
    return Piece(variant=variant)
