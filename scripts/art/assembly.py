"""Shapes whose parts are each placed by measure, so that none rests on another."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import product
from typing import cast

from canvas import Canvas
from palette import Ramp
from parts import Face, Part, Rectangle, bounds, clad, masked


@dataclass(frozen=True)
class Piece:
    """`place` is how far east, up and north of the art's bottom left the front's bottom left is."""

    form: str
    region: Rectangle
    place: tuple[float, float, float]
    keys: Part = field(default_factory=dict)
    takes_art: bool = True

    def facing(self, **faces: Face) -> "Piece":
        return replace(self, keys={**self.keys, "faces": cast(dict[str, Face], self.keys["faces"]) | faces})

    def holds(self, other: "Piece") -> bool:
        """Whether `other` would rest on this piece, if it were listed later."""
        (left, top, width, height), (x, y, across, down) = self.region, other.region
        return left <= x + across // 2 < left + width and top <= y + down <= top + height


def piece(
    form: str,
    region: Rectangle,
    up: float,
    north: float,
    depth: float,
    skin: Face,
    top: Face | None = None,
    **keys: float,
) -> Piece:
    """A solid that is as large as its `region`, and whose middle is `north` of the art's bottom edge."""
    faces = clad({"depth": round(depth, 2), "height": region[3], **keys}, skin, top=top or skin)
    return Piece(form, region, (region[0], up, north - depth / 2), faces)


def unseen(whole: Piece, east: float = 0) -> Piece:
    """The piece takes no pixels of the flat art, and its region gives only its size."""
    x, up, north = whole.place
    return replace(whole, place=(x + east, up, north), takes_art=False)


def lid(art: Canvas, up: float, leaving: Ramp = ()) -> Piece:
    """A clear sheet that takes the art, but for the colours `leaving`, so that the flat view lights it as level."""
    left, top, _, height = region = bounds(art)
    return Piece("decal", region, (left, up, art.height - top - height), _clear(art, region, "top", leaving))


def screen(art: Canvas, leaving: Ramp = ()) -> Piece:
    """A clear sheet that takes the art, but for the colours `leaving`, so that the flat view lights it as upright."""
    left, *_ = region = bounds(art)
    return Piece("wall", region, (left, 0, 0), _clear(art, region, "front", leaving))


def _clear(art: Canvas, region: Rectangle, face: str, leaving: Ramp) -> Part:
    keys: Part = {"region": region, "faces": {face: Canvas(1, 1)}}
    return masked(keys, lambda x, y: art.get(x, y) not in leaving) if leaving else keys


def flame_card(art: Canvas, region: Rectangle, colors: Ramp, up: float, north: float) -> Piece:
    """A card of the pixels that have one of `colors`."""
    mask = masked({"region": region}, lambda x, y: art.get(x, y) in colors)["mask"]
    return Piece("card", region, (region[0], up, north), {"mask": mask})


def assembled(size: tuple[int, int], pieces: Iterable[Piece]) -> list[Part]:
    """The parts for art of `size` px, from the top of the art down."""
    pieces = sorted(pieces, key=lambda each: each.region[1] + each.region[3])
    seen = [each for each in pieces if each.takes_art]
    listed: list[Piece] = []
    for each in sorted((each for each in pieces if not each.takes_art), key=lambda each: each.region[3]):
        listed.append(_out_of_the_way(each, size, listed, seen))
    for each in seen:
        if any(earlier.holds(each) for earlier in listed):
            raise ValueError(f"the piece at {each.region} would rest on another")
        listed.append(each)
    return [_part(each, size[1]) for each in listed]


def _out_of_the_way(whole: Piece, size: tuple[int, int], earlier: list[Piece], later: list[Piece]) -> Piece:
    width, height = whole.region[2:]
    for top, left in product(range(size[1] - height + 1), range(size[0] - width + 1)):
        moved = replace(whole, region=(left, top, width, height))
        if not any(each.holds(moved) for each in earlier) and not any(moved.holds(each) for each in later):
            return moved
    raise ValueError(f"the art has no room for a region of {width}x{height} px")


def _part(whole: Piece, art_height: int) -> Part:
    (left, top, _, height), (x, up, north) = whole.region, whole.place
    offset = [round(step, 2) for step in (x - left, up, north - (art_height - top - height))]
    result: Part = {"form": whole.form, "region": whole.region, "offset": offset, **whole.keys}
    return result if whole.takes_art else masked(result, lambda _x, _y: False)
