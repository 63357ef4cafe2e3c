"""Sets of cells, or of the points between them, to lay a map out with."""

import math
from collections.abc import Set as AbstractSet
from itertools import pairwise

from canvas import Cell


def box(left: int, top: int, right: int, bottom: int) -> set[Cell]:
    """All four sides are included."""
    return {(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)}


def ring(left: int, top: int, right: int, bottom: int) -> set[Cell]:
    return box(left, top, right, bottom) - box(left + 1, top + 1, right - 1, bottom - 1)


def oval(cx: float, cy: float, rx: float, ry: float) -> set[Cell]:
    bounds = box(int(cx - rx) - 1, int(cy - ry) - 1, int(cx + rx) + 1, int(cy + ry) + 1)
    return {(x, y) for x, y in bounds if math.hypot((x - cx) / rx, (y - cy) / ry) <= 1}


def stroke(*knots: tuple[float, float, float]) -> set[Cell]:
    """A band through knots of x, y and half its width there."""
    area: set[Cell] = set()
    for start, end in pairwise(knots):
        steps = math.ceil(3 * math.dist(start, end))
        for step in range(steps + 1):
            x, y, radius = (a + (b - a) * step / steps for a, b in zip(start, end))
            area |= oval(x, y, radius, radius)
    return area


def lane(*knots: tuple[float, float]) -> set[Cell]:
    """A band two points wide."""
    return stroke(*((x, y, 1.08) for x, y in knots))


def grown(area: AbstractSet[Cell]) -> set[Cell]:
    return {cell for x, y in area for cell in box(x - 1, y - 1, x + 1, y + 1)}


def drift(x: float, y: float) -> float:
    """Smooth noise from about -2 to 2, in patches some five cells across."""
    return math.sin(x * 0.43 + 2 * math.sin(y * 0.31)) + math.sin(y * 0.57 + 1.7 * math.sin(x * 0.23))
