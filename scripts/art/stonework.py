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


def boulder(width: int, height: int, tall: int, ramp: Ramp, seed: int) -> Canvas:
    random = Random(seed)
    rock = Canvas(width, height)
    rock.ellipse(width / 2, height - 1 - tall * 0.35, width / 2 - 1, tall * 0.42, ramp[2])
    rock.ellipse(width * 0.44, height - 1 - tall * 0.55, width * 0.34, tall * 0.46, ramp[2])
    rock.rect(0, height - 1, width, 1, None)
    planes = ((0.42, 0.85, 5), (0.15, 0.4, 4), (0.48, 0.35, 3), (0.8, 0.55, 3), (0.75, 0.15, 2))
    sites = [(x * width + random.random(), height - y * tall) for x, y, _ in planes]
    for x, y in rock.points():
        if rock.get(x, y):
            place = facet(x, y, sites, 0.8)
            across, up, level = planes[place.stone]
            crack = place.joint < 0.8 and place.stone > 1
            color = tone(ramp, level - crack - (rock.get(x, y + 2) is None))
            rock.put(x, y, color, (across * 1.4 - 0.7, 0.2 - up))
    return rock.outline(ramp[0])
