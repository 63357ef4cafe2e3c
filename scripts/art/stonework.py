"""Stone, natural and laid, with the slope of each block."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from canvas import TILE, Canvas
from palette import Ramp, tone

Site = tuple[float, float]


@dataclass(frozen=True)
class Facet:
    """Where a px is in a mosaic: its stone, its offset from the middle, its way to the joint."""

    stone: int
    dx: float
    dy: float
    joint: float


def facet(x: int, y: int, sites: Sequence[Site], stretch: float = 1) -> Facet:
    """Stones grow from `sites`, and are `stretch` times as tall as they are wide."""
    (near, index), (next_, _) = sorted(
        (math.hypot(x - sx, (y - sy) / stretch), index) for index, (sx, sy) in enumerate(sites)
    )[:2]
    return Facet(index, x - sites[index][0], y - sites[index][1], next_ - near)


def repeated(sites: Sequence[Site], down: bool = True) -> list[Site]:
    """A tile's sites, then their copies in the neighbouring tiles."""
    shifts = (0, -TILE, TILE)
    return [(x + dx, y + dy) for dy in shifts[: 3 if down else 1] for dx in shifts for x, y in sites]


def masonry(width: int, height: int, ramp: Ramp, seed: int) -> Canvas:
    """Coursed blocks, whose joints meet those of any other piece."""
    random = Random(seed)
    wall = Canvas(width, height, ramp[2])
    for y in range(0, height, 4):
        for x in range(-(y % 8), width, 8):
            level = random.choice((3, 3, 3, 4)) if 0 <= x <= width - 8 else 3
            for dx in range(7):
                for dy in range(3):
                    if (dx, dy) != (6, 2):
                        color = tone(ramp, level + (dy == 0 and dx < 5))
                        wall.put(x + dx, y + dy, color, ((dx - 3) / 10, (dy - 1) / 4))
    return wall


def boulder(width: int, height: int, tall: int, ramp: Ramp, seed: int, moss: Ramp = ()) -> Canvas:
    random = Random(seed)
    rock = Canvas(width, height)
    # Each lump's middle and half size, as shares of the width and of `tall`.
    lumps = ((0.44, 0.5, 0.35, 0.5), (0.74, 0.28, 0.21, 0.3), (0.2, 0.16, 0.15, 0.19))
    for middle, up, across, high in lumps[: 3 if width > TILE else 2]:
        lump = Canvas(width, height)
        for x, y in lump.points():
            dx, dy = (
                (x + 0.5 - middle * width) / (across * width),
                (y + 1.5 - height + up * tall) / (high * tall),
            )
            if max(abs(dx), abs(dy), (abs(dx) + abs(dy - 0.2)) / 1.45) > 1 or y == height - 1:
                continue
            on_top = dy < 0.25 * dx - 0.2 - 0.3 * abs(dx)
            side = -1 if dx < -0.45 else int(dx > 0.3 - 0.2 * dy)
            level = (4.4 if on_top else 3 - 0.8 * side - (dy > 0.7)) + random.choice((0, 0, 0, 0, 0.3, -0.6))
            mossy = moss and dy + 0.5 * dx + random.random() / 3 < -0.55
            color = moss[1 + (dy < -0.7)] if mossy else tone(ramp, level)
            lump.put(x, y, color, (0, -0.7) if on_top else (0.55 * side, 0))
        rock.paste(lump.outline(ramp[1]))
    return rock
