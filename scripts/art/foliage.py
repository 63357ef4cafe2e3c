"""Leafy masses, built from rounded lobes that are lit from the upper left."""

import math
from collections.abc import Sequence
from random import Random

from canvas import Canvas
from palette import Ramp

Lobe = tuple[float, float, float]

_SPRAYS = (".xx. xxxx x.x.", ".xx xxx .x.", "xx.. xxxx .xx.", ".x. xxx x.x")


def leaves(width: int, height: int, lobes: Sequence[Lobe], ramp: Ramp, seed: int) -> Canvas:
    """Paints `lobes` (centre x, centre y, radius), back to front, in steps 1 to 5 of `ramp`."""
    random = Random(seed)
    art = Canvas(width, height)
    top = min(y - radius for _, y, radius in lobes)
    bottom = max(y + radius for _, y, radius in lobes)
    for cx, cy, radius in lobes:
        art.ellipse(cx, cy + 0.8, radius, radius * 0.9, ramp[1])
        sprays: list[tuple[int, int, int]] = []
        for y in range(int(cy - radius), int(cy + radius), 2):
            for x in range(int(cx - radius) + y // 2 % 2, int(cx + radius) + 1, 3):
                nx, ny = (x - cx) / radius, (y - cy) / (radius * 0.9)
                if math.hypot(nx, ny) > 0.92:
                    continue
                on_lobe = 1.0 - 2.0 * math.hypot(nx + 0.25, ny + 0.5)
                on_crown = 0.9 - 1.5 * (y - top) / (bottom - top) - 0.9 * (x / width - 0.5)
                level = round(3.5 + on_lobe + on_crown + random.uniform(-0.35, 0.35))
                sprays.append((max(1, min(5, level)), x, y))
        for level, x, y in sprays:
            art.rect(x - 1, y - 1, 3, 2, ramp[max(1, level - 1)])
        for level, x, y in sorted(sprays):
            art.draw(x - 2, y - 1, random.choice(_SPRAYS), {"x": ramp[level]})
    for x, y in art.points():
        # A px faces partly as the whole crown does, and partly as its frontmost lobe.
        cx, cy, radius = min(reversed(lobes), key=lambda lobe: max(1, math.hypot(x - lobe[0], y - lobe[1]) / lobe[2]))
        right = 0.35 * (x - cx) / radius + 0.9 * (x / width - 0.5)
        down = 0.35 * (y - cy) / radius + 0.8 * ((y - top) / (bottom - top) - 0.75)
        art.tilt(x, y, (right, down))
    return art


def crown(cx: float, cy: float, rx: float, ry: float, radius: float, seed: int) -> list[Lobe]:
    """Lobes that fill an ellipse, spread by the golden angle, with the lowest in front."""
    random = Random(seed)
    count = round(1.25 * rx * ry / radius**2) + 3
    lobes: list[Lobe] = []
    for index in range(count):
        size, angle = radius * random.uniform(0.85, 1.15), index * 2.4 + seed
        reach = min(1, 1.15 * math.sqrt((index + 0.5) / count))
        across, down = reach * math.cos(angle), reach * math.sin(angle)
        lobes.append((cx + across * (rx - size) * (0.92 + 0.08 * down), cy + down * (ry - size), size))
    return [(cx, cy, 0.75 * min(rx, ry)), *sorted(lobes, key=lambda lobe: lobe[1])]
