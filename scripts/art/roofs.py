"""Roofs of tile and thatch, with their gables and chimneys."""

import math
from random import Random

from canvas import Canvas
from palette import PLASTER, ROCK, STONE, STRAW, WOOD, Ramp, tone
from stonework import masonry


def tiled(width: int, height: int, ramp: Ramp, hip: float = 0) -> Canvas:
    """Rounded tiles in five steps of `ramp`. The ridge is `hip` px shorter at each end."""
    random = Random(width * height)
    wear = [random.choice((0, 0, 0, 0, 0.7, -0.7)) for _ in range(97)]
    roof = Canvas(width, height)
    for x, y in roof.points():
        inset = hip * (1 - y / (height - 1)) ** 0.85
        from_side = min(x, width - 1 - x) - inset
        course, down = divmod(y + 4 - height % 4, 4)
        index, across = divmod(x + course % 2 * 3, 6)
        if from_side < 0:
            continue
        level = 3.2 - 0.8 * y / height + wear[(index * 7 + course * 13) % 97]
        if down == 3 or (down == 2 and across == 5):
            level = 1.3 if across in (0, 4, 5) else 1.9
        elif down == 2 and across < 3:
            level += 0.8
        elif across == 5:
            level -= 0.8
        if y < 3 or from_side < 2:
            level = 1 if y == 2 and from_side >= 2 else 4 - (x > width / 2 and y > 0) - (y % 4 == 3)
        roof.put(x, y, tone(ramp, level), ((across - 2.5) / 8, (down - 1) / 9))
    roof.bands(0, height - 2, width, WOOD[2], WOOD[0])
    return roof


def thatched(width: int, height: int) -> Canvas:
    random = Random(width)
    straws = [random.uniform(-1, 1) for _ in range(89)]
    roof = Canvas(width, height)
    for x, y in roof.points():
        down = y / height
        reach = width / 2 - 13 * (1 - down) ** 2.2 - 3 * max(0, down - 0.85) / 0.15
        across = (x + 0.5 - width / 2) / reach
        straw = straws[round(across * width / 2.4 + y // 9 * 17) % 89]
        if abs(across) > 1:
            continue
        layer = (y + 1.6 * straw + 3 * across**2) % 9 / 9
        level = 2.4 + 1.3 * layer - 0.6 * down - 0.7 * across**3 + 0.4 * straw - (layer < 0.17)
        scallop = 7 + 2 * abs(math.sin(x * math.pi / 8))
        if y < scallop:
            level = 1 if y > scallop - 1.2 else 2 if y > 1 and (x + y) % 6 * ((x - y) % 6) == 0 else 3.6
        if y > height - 4:
            level = 1 + (x % 2 and y < height - 1)
        roof.put(x, y, tone(STRAW, level), (0.6 * across**3, 0.3 * layer - 0.15))
    return roof


def gable(width: int, rise: int, drop: int, reach: int, ramp: Ramp) -> Canvas:
    """A gable that faces the viewer over `drop` px of wall; its roof runs `reach` px back."""
    art = Canvas(width, reach + rise + drop)
    for x, y in art.points():
        across = x + 0.5 - width / 2
        below = y - reach - rise * abs(across) / (width / 2)
        if -reach * (1 - abs(across) / width) <= below < 0:
            seam = int(abs(across)) % 4 == 3 or int(below + abs(across) // 4 * 3) % 6 == 0
            level = 4 if abs(across) < 1 else (3.6 if across < 0 else 2) - seam
            art.put(x, y, tone(ramp, level), (math.copysign(0.55, across), 0))
        elif 0 <= below < 4:
            art.put(x, y, (WOOD[5], WOOD[3], WOOD[2], WOOD[1])[int(below)])
        elif below >= 4 and abs(across) < width / 2 - 3:
            beam = abs(across) > width / 2 - 5 or (abs(across) < 1 and below < 12)
            art.put(x, y, WOOD[2] if beam else PLASTER[1 if below < 6 else 2])
    return Canvas(width + 2, art.height + 1).paste(art, 1, 1).outline(ramp[0])


def chimney(height: int) -> Canvas:
    stack = Canvas(14, height).paste(masonry(10, height - 7, ROCK, 3), 2, 6)
    stack.darken(9, 6, 3, height, ROCK)
    stack.bands(1, 1, 12, STONE[4], STONE[5], STONE[5], STONE[5], STONE[3], STONE[2])
    stack.rect(4, 2, 6, 2, STONE[0])
    return stack.outline(ROCK[0])
