"""The parts that give the kit's bodies their shapes. `docs/programmers/format.md` has their keys."""

from collections.abc import Callable

Part = dict[str, object]
Rectangle = tuple[int, int, int, int]


def part(form: str, region: Rectangle, **keys: object) -> Part:
    return {"form": form, "region": region, **keys}


def masked(whole: Part, selects: Callable[[int, int], object]) -> Part:
    """Keeps only the pixels of the art that `selects` accepts."""
    region = whole["region"]
    assert isinstance(region, tuple)
    left, top, width, height = region
    rows = [
        "".join("#" if selects(x, y) else "." for x in range(left, left + width))
        for y in range(top, top + height)
    ]
    return {**whole, "mask": rows}


def walls(region: Rectangle, depth: int, side: Rectangle | None = None) -> Part:
    """A house's walls. The hidden ones repeat the art in `side`."""
    faces = {"faces": dict.fromkeys(("back", "west", "east"), side)} if side else {}
    return part("box", region, depth=depth, **faces)


def stack(x: int, y: int, height: int) -> Part:
    """The shape of a `roofs.chimney` that is pasted at `x`, `y`."""
    return part("box", (x + 1, y, 12, height), height=height - 5, depth=10)
