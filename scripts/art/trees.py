"""Broadleaf trees and pines."""

from canvas import Canvas, digits
from foliage import Lobe, leaves
from palette import AUTUMN, CLAY, LEAF, PINE, ROSE, WOOD, Ramp, tone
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


def _pine() -> Canvas:
    boughs = Canvas(32, 48)
    for top, height, reach in ((23, 17, 14.6), (15, 16, 12.4), (8, 14, 9.6), (1, 13, 6.4)):
        tier = Canvas(32, 48)
        for x, y in tier.points():
            along = (y - top + 1) / height
            if along <= 0:
                continue
            spread = reach * (0.1 + 0.9 * min(along * 1.2, 1) ** 1.2)
            across = (x - 15.5) / spread
            # Needles fan out from the apex, and each fan ends in a point.
            fan = abs((across * reach / 4.6 + 0.5) % 1 - 0.5) * 2
            hem = 1.12 - 0.2 * across**2 - 0.2 * fan
            if abs(across) <= 1 and along <= hem:
                level = 1.7 + 2.0 * along - 1.1 * across - 1.1 * fan + (23 - top) / 34
                tier.put(x, y, tone(PINE[1:], level - 1))
        for x, y in tier.points():
            if tier.get(x, y - 2) and boughs.get(x, y):
                boughs.put(x, y, PINE[0] if tier.get(x, y - 1) else PINE[1])
        boughs.paste(tier)
    return _trunk(32, 48, _THIN_TRUNK).paste(boughs.outline(PINE[0]))


def add_tiles(sheet: Sheet, row: int) -> None:
    sheet.add_body("Oak", 0, row, _oak(LEAF, 1))
    sheet.add_body("Maple", 3, row, _oak(AUTUMN, 2))
    sheet.add_body("Pine", 6, row + 1, _pine())
    sheet.add_body("Alder", 8, row + 1, _round_tree(LEAF, 3))
    sheet.add_body("Apple tree", 10, row + 1, _apple_tree())
    sheet.add_body("Cherry tree", 12, row + 1, _round_tree(ROSE, 4))
