"""Broadleaf trees and pines."""

import math
from random import Random

from canvas import Canvas, digits
from foliage import Lobe, crown, leaves
from palette import AUTUMN, CLAY, LEAF, LIME, PINE, PLASTER, ROSE, STONE, STRAW, WOOD, Ramp, tone
from parts import Part, bounds, part
from sheet import Sheet

_THICK_TRUNK = """
    .11...111...11..
    ..111.111.111...
    ...1111111111...
    ....11111111....
    ....11111111....
    ....21112111....
    ....22122111....
    ....32122121....
    ....33213221....
    ....34213121....
    ....34223121....
    ....33231221....
    ...3432312211...
    ...3423322121...
    ..343123212211..
    .3321.1321.1221.
"""
_THIN_TRUNK = """
    1..11..1 .111111. ..1111.. ..1111.. ..1111.. ..2111.. ..2211..
    ..3221.. ..3121.. ..4221.. ..3221.. ..3211.. .342211. 33213211
"""
_OAK: tuple[Lobe, ...] = (
    (24, 29, 17), (23, 13, 9), (14, 19, 8), (34, 19, 8), (9, 28, 6.5), (39, 28, 6.5), (24, 23, 9),
    (10, 38, 7.5), (38, 38, 7.5), (32, 32, 8), (16, 32, 8.5), (30, 43, 7), (19, 43, 7),
)  # fmt: skip
_ROUND: tuple[Lobe, ...] = (
    (16, 23, 12), (12, 14, 6.5), (20, 15, 6.5), (8, 22, 5.6), (24, 23, 5.6), (15, 22, 7),
    (22, 30, 6), (9, 30, 6), (16, 32, 5.5),
)  # fmt: skip
# These block this many cells from the west, because their boughs hang low or their trunks are slender.
_BLOCKED = {"Fir": 3, "Willow": 4, "Birch": 1, "Golden birch": 1}


def _trunk(width: int, height: int, picture: str) -> Canvas:
    rows = picture.split()
    trunk = Canvas(width, height)
    trunk.draw((width - len(rows[0])) // 2, height - len(rows) - 1, picture, digits(WOOD))
    return trunk.outline(WOOD[0])


def _oak(ramp: Ramp, seed: int) -> Canvas:
    return _trunk(48, 64, _THICK_TRUNK).paste(leaves(48, 64, _OAK, ramp, seed).outline(ramp[0]))


def _round_tree(ramp: Ramp, seed: int) -> Canvas:
    return _trunk(32, 48, _THIN_TRUNK).paste(leaves(32, 48, _ROUND, ramp, seed).outline(ramp[0]))


def _apple_tree() -> Canvas:
    tree = _round_tree(LEAF, 5)
    for x, y in ((10, 13), (20, 15), (5, 22), (14, 21), (23, 24), (9, 29), (18, 30)):
        tree.draw(x, y, "432 322 221", digits(CLAY))
    return tree


def _great_tree(ramp: Ramp, seed: int) -> Canvas:
    boughs = leaves(64, 64, crown(32, 27, 31, 25, 7.5, seed), ramp, seed).outline(ramp[0])
    return _trunk(64, 64, _THICK_TRUNK).paste(boughs)


def _birch(ramp: Ramp, seed: int) -> Canvas:
    tree = Canvas(32, 64)
    for y in range(34, 63):
        x, flare = 14 + (y < 50), y > 60
        tree.stripes(x - flare, y, 1, *PLASTER[2:0:-1], *[PLASTER[1]] * 2 * flare, PLASTER[0])
        if y % 5 == 2:
            tree.rect(x + y % 2, y, 2, 1, STONE[2])
    tree.line(14, 53, 9, 45, PLASTER[1])
    tree.line(17, 49, 22, 42, PLASTER[0])
    boughs = leaves(32, 64, crown(16, 27, 15.5, 21, 5.5, seed), ramp, seed).outline(ramp[0])
    return tree.outline(STONE[0]).paste(boughs)


def _willow() -> Canvas:
    random = Random(3)
    boughs = leaves(64, 64, crown(32, 21, 29, 19, 8, 5), LEAF, 5)
    for top, reach, dim in ((25, 26, 1), (18, 24, 0), (10, 19, 0)):
        for x in range(32 - reach, 32 + reach, 3):
            across = (x - 32) / reach
            start = top + round(4 * across**2) + random.randrange(5)
            length = random.randint(9, 15) + dim * round(13 * abs(across))
            for step in range(length):
                level = 5.6 - dim - 2.4 * step / length - 0.7 * across - (step % 3 == 2)
                # A strand arches outward, and its tip hangs back in.
                bow = round((2 + 2.4 * dim) * across * math.sin(2.5 * step / length))
                for side in range(2 - (step > length - 3)):
                    slope = (0.6 * across, step / length * 0.5 - 0.5)
                    boughs.put(x + bow + side, start + step, tone(LEAF, level - side), slope)
    shade = _trunk(64, 64, _THICK_TRUNK)
    shade.ellipse(32, 38, 24, 13, LEAF[1])
    return shade.paste(boughs.outline(LEAF[1]))


def _pine(width: int, tall: int) -> Canvas:
    boughs = Canvas(width, tall)
    for top in range(tall - 25, -2, -8):
        height, reach = 13 + 4 * top / (tall - 25), 6.4 + (width / 2 - 7.8) * top / (tall - 25)
        tier = Canvas(width, tall)
        for x, y in tier.points():
            along = (y - top - 1) / height
            if along <= 0:
                continue
            spread = reach * (0.1 + 0.9 * min(along * 1.2, 1) ** 1.2)
            across = (x + 0.5 - width / 2) / spread
            # Needles fan out from the apex, and each fan ends in a point.
            fan = abs((across * reach / 4.6 + 0.5) % 1 - 0.5) * 2
            hem = 1.12 - 0.2 * across**2 - 0.2 * fan
            if abs(across) <= 1 and along <= hem:
                level = 1.7 + 2.0 * along - 1.1 * across - 1.1 * fan + 0.7 - top / tall
                tier.put(x, y, tone(PINE[1:], level - 1), (0.6 * across, 0.4 * along - 0.6))
        for x, y in tier.points():
            if tier.get(x, y - 2) and boughs.get(x, y):
                boughs.put(x, y, PINE[0] if tier.get(x, y - 1) else PINE[1])
        boughs.paste(tier)
    return _trunk(width, tall, _THIN_TRUNK).paste(boughs.outline(PINE[0]))


def _shape(tree: Canvas) -> list[Part]:
    """The crown ends with the last row that has a colour that is not bark."""
    bark = {None, *WOOD, *PLASTER, *STONE}
    fork = 1 + max(y for x, y in tree.points() if tree.get(x, y) not in bark)
    return [
        part("card", bounds(tree, range(fork, tree.height))),
        part("crown", bounds(tree, range(fork))),
    ]


def add_tiles(sheet: Sheet) -> None:
    trees = {
        "Great oak": _great_tree(LEAF, 2),
        "Great cherry": _great_tree(ROSE, 4),
        "Willow": _willow(),
        "Birch": _birch(LIME, 1),
        "Golden birch": _birch((WOOD[0], *STRAW), 2),
        "Oak": _oak(LEAF, 1),
        "Maple": _oak(AUTUMN, 2),
        "Fir": _pine(48, 64),
        "Alder": _round_tree(LEAF, 3),
        "Apple tree": _apple_tree(),
        "Cherry tree": _round_tree(ROSE, 4),
        "Pine": _pine(32, 48),
        "Spruce": _pine(32, 64),
        "Young maple": _round_tree(AUTUMN, 6),
        "Linden": _round_tree(LIME, 7),
    }
    for name, art in trees.items():
        if name in ("Great oak", "Oak", "Pine"):
            sheet.start_section()
        body = sheet.add_body(name, art, solid=name not in _BLOCKED, parts=_shape(art), material="foliage")
        for dx in range(_BLOCKED.get(name, 0)):
            sheet.describe(body, dx, body.height - 1, collision=True)
