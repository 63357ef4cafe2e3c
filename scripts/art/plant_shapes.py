"""The shapes of round vegetables and of mushrooms."""

from collections.abc import Sequence

from assembly import Piece, assembled, piece, screen, unseen
from canvas import Canvas
from cladding import striped
from palette import Color, Ramp
from parts import Part

# A mushroom's middle east and north, its cap's width, and its stalk's height.
Mushroom = tuple[float, float, int, int]


def _tier(middle: float, north: float, up: float, size: tuple[int, int], taper: float, skin: Canvas) -> Piece:
    width, height = size
    return unseen(piece("cylinder", (0, 0, width, height), up, north, width, skin, taper=taper), middle - width / 2)


def gourd(art: Canvas, ramp: Ramp, stalk: Color | None = None) -> list[Part]:
    """A ribbed ball that is wider than it is tall."""
    low, middle, top = (striped(ramp[level], ramp[level], ramp[level + 1], ramp[level - 1]) for level in (2, 3, 4))
    tiers = [_tier(8, 5, 0, (6, 2), -2, low), _tier(8, 5, 2, (10, 3), 0, middle), _tier(8, 5, 5, (10, 2), 2.5, top)]
    tiers += [_tier(8, 5, 7, (2, 2), 0.3, striped(stalk))] if stalk else []
    return assembled((art.width, art.height), [*tiers, screen(art)])


def mushrooms(art: Canvas, group: Sequence[Mushroom], cap: Ramp, stalk: Color) -> list[Part]:
    """`cap` has the colours of the rim and of the dome, and then of the dome's spots."""
    dome = Canvas(5, 3, cap[1]).draw(0, 0, "..s.. ..... s....", {"s": cap[2]})
    tiers = []
    for middle, north, width, height in group:
        tiers += [
            _tier(middle, north, 0, (2, height), 0.25, striped(stalk)),
            _tier(middle, north, height, (width, 1), 0, striped(cap[0])),
            _tier(middle, north, height + 1, (width, 2), width / 4, dome),
        ]
    return assembled((art.width, art.height), [*tiers, screen(art)])
