"""Walls, and the windows, doors and trimmings that go on them."""

from random import Random

from canvas import Canvas, digits
from palette import INK, LEAF, PANE, PLASTER, ROSE, STONE, STRAW, WOOD, Ramp, tone
from props import LEGEND

WALL_LANTERN = "..bb.. .dcbb. bbbbbb biJIib bIJJib biIihb .bbbb."
BELL = "...yy... ..YYy4.. .YYyyy4. .YYyyy4. .Yyyyy4. YYyyyy44 ...44..."


def plaster(width: int, height: int) -> Canvas:
    random = Random(width)
    wall = Canvas(width, height, PLASTER[2])
    for _ in range(width * height // 70):
        mark = random.choice(("33", "333 .33", "11"))
        wall.draw(random.randrange(width), random.randrange(height), mark, digits(PLASTER))
    wall.bands(0, 0, width, PLASTER[0], PLASTER[1], PLASTER[1])
    return wall


def half_timber(width: int, height: int, posts: tuple[int, ...]) -> Canvas:
    wall = plaster(width, height)
    for x, lean in ((2, 1), (width - 3, -1)):
        for thickness in (0, 1):
            wall.line(x, height - 12 + thickness, x + 7 * lean, height - 4 + thickness, WOOD[2])
    for x in (0, *posts, width - 3):
        wall.stripes(x, 0, height, WOOD[3], WOOD[2], WOOD[1])
    wall.bands(0, height - 3, width, WOOD[3], WOOD[2], WOOD[1])
    return wall


def boards(width: int, height: int, ramp: Ramp) -> Canvas:
    wall = Canvas(width, height)
    for x, y in wall.points():
        butt = (x + y // 4 * 11) % 23 == 0
        level = 1 if y % 4 == 3 or y < 2 else 2 if butt else 3 + (y % 4 == 0 and x % 9 < 6)
        wall.put(x, y, ramp[level], (0, (y % 4 - 1.5) / 5))
    for x in (0, width - 2):
        wall.stripes(x, 0, height, ramp[3], ramp[1])
    return wall


def _opening(width: int, height: int, arched: bool) -> Canvas:
    """The shape of a window or a door, with a px to spare for its frame."""
    shape = Canvas(width + 2, height + 2)
    shoulder = width // 2 if arched else 0
    shape.rect(1, 1 + shoulder, width, height - shoulder, INK)
    if arched:
        shape.ellipse(1 + width / 2, 1 + shoulder, width / 2, shoulder, INK)
    return shape


def casement(width: int, height: int, arched: bool = False, shutters: Ramp = ()) -> Canvas:
    """A lit window, with 5 px each side for shutters and a box of flowers under it."""
    panes = _opening(width, height, arched)
    for x, y in panes.points():
        if panes.get(x, y):
            bar = x == (width + 1) // 2 or y == height // 2
            panes.put(x, y, WOOD[2] if bar else tone(PANE, 0.5 + 2.4 * y / height - x / width * 0.6))
    art = Canvas(width + 12, height + 7).paste(panes.outline(WOOD[1]), 5)
    art.bands(4, height + 2, width + 4, WOOD[4], WOOD[1])
    if shutters:
        for x in (1, width + 7):
            art.rect(x, 0, 4, height + 2, shutters[1])
            for y in range(1, height + 1, 2):
                art.bands(x + (x == 1), y, 3, shutters[3], shutters[2])
        art.bands(4, height + 3, width + 4, WOOD[3], WOOD[2], WOOD[1])
        for x in range(4, width + 6, 3):
            art.draw(x, height + x % 2, ".p. GPg gg.", LEGEND)
    return art


def door(width: int, height: int, paint: Ramp) -> Canvas:
    leaf = _opening(width, height, arched=True)
    for x, y in leaf.points():
        if leaf.get(x, y):
            hinge = y in (height // 2 - 1, height - 4) and x < 6
            leaf.put(x, y, STONE[1] if hinge else paint[1 if x % 4 == 0 else 3 if x % 4 == 1 else 2])
    leaf.draw(width // 2 - 1, 4, ".ii. iJIi iIIh", LEGEND).put(width - 2, height // 2 + 3, STRAW[4])
    framed = Canvas(width + 6, height + 3).paste(leaf.outline(WOOD[0]), 2, 2)
    framed.outline(STONE[4]).outline(STONE[2])
    framed.bands(0, height + 1, width + 6, STONE[5], STONE[3])
    return framed


def creeper(width: int, height: int, seed: int) -> Canvas:
    """A climbing rose that thins as it rises."""
    random = Random(seed)
    plant = Canvas(width, height)
    for index in range(width * height // 9):
        y = round((height - 3) * random.random() ** 0.7)
        x = random.randrange(2 + (width - 4) * y // height)
        plant.draw(x, y, random.choice(("43. 332 .21", ".54 432 21.")), digits(LEAF))
        if index % 5 == 4:
            plant.draw(x, y, "54 32", digits(ROSE))
    return plant
