"""The parts that give the kit's bodies their shapes. `docs/programmers/format.md` has their keys."""

from collections.abc import Callable, Sequence
from typing import cast

from canvas import Canvas, Cell
from palette import WOOD

Part = dict[str, object]
Rectangle = tuple[int, int, int, int]
# A face shows a rectangle of its body's art, or a picture that the sheet adds after all its art.
Face = Rectangle | Canvas
_SHEETS = ("card", "crossedCards", "crown", "slope", "wall")


def part(form: str, region: Rectangle, up: float = 0, north: float = 0, **keys: object) -> Part:
    offset = {"offset": (0, up, north)} if up or north else {}
    return {"form": form, "region": region, **offset, **keys}


def clad(whole: Part, around: Face | None = None, ends: Face | None = None, **faces: Face) -> Part:
    """`around` is for all four sides, and `ends` for the west and the east. Named faces win."""
    sides = dict.fromkeys(("front", "back", "west", "east"), around) if around else {}
    sides |= dict.fromkeys(("west", "east"), ends) if ends else {}
    return {**whole, "faces": sides | faces}


def masked(whole: Part, selects: Callable[[int, int], object]) -> Part:
    """Keeps only the pixels of the art that `selects` accepts."""
    left, top, width, height = cast(Rectangle, whole["region"])
    rows = ["".join("#" if selects(x, y) else "." for x in range(left, left + width)) for y in range(top, top + height)]
    return {**whole, "mask": rows}


def trestles(region: Rectangle, face: Canvas, spread: int, depth: int = 2) -> list[Part]:
    """Two cut-outs of `face`, `spread` px apart. Later parts rest on the nearer one."""
    return [clad(part("wall", region, north=north, depth=depth), front=face) for north in (spread, -spread)]


def cut_out(art: Canvas, depth: float) -> list[Part]:
    """A slab in the shape of `art`, without its outline, which would show twice."""
    region = bounds(art)
    bare = art.cropped(*region)
    for x, y in bare.points():
        if bare.get(x, y) == WOOD[0]:
            bare.put(x, y, None)
    return [clad(part("wall", region, up=-1, depth=depth), front=bare)]


def bounds(art: Canvas, rows: range | None = None) -> Rectangle:
    """The rectangle round what is drawn in some `rows`, or in all of them."""
    drawn = [(x, y) for x, y in art.points() if art.get(x, y) and (rows is None or y in rows)]
    xs, ys = zip(*drawn)
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def strays(art: Canvas, parts: Sequence[Part]) -> list[Cell]:
    """The drawn pixels that no part takes, which would hang in the air in the 3D view."""
    left_over = {cell for cell in art.points() if art.get(*cell)}
    for each in parts:
        left, top, width, height = cast(Rectangle, each["region"])
        mask = cast(list[str], each.get("mask", []))
        # A closed form also takes an outline that its region just misses.
        reach = 0 if mask or each["form"] in _SHEETS else 2
        left_over -= {
            (left + x, top + y)
            for y in range(-reach, height + reach)
            for x in range(-reach, width + reach)
            if not mask or mask[y][x] == "#"
        }
    return sorted(left_over)
