"""The windmill's 3D model: a tower of eight sides, a shingled cap, and four sails that turn."""

import math
from itertools import pairwise
from random import Random

from PIL import Image, ImageDraw

from glb import Corner, Model, Point
from palette import CLAY, PANE, PLASTER, SLATE, STONE, WOOD, Color

_SIDES = 8
_SIDE_WIDTH = 16
_SHEET = 128
_TOWER_HEIGHT = 56
# The radius, the height and the sheet's row of each ring, from the ground up.
_TOWER = ((21, 0, 56), (20, 10, 46), (14, _TOWER_HEIGHT, 0))
_CAP = ((14, 55, 88), (17.5, 55, 87), (14, 65, 76), (8, 72, 67), (0.8, 78, 58))
_HUB: Point = (0, 60, 24)
_SAIL_LENGTH, _SAIL_WIDTH = 40, 13
_SAIL_ROW, _BEAM_ROW = 92, 108
_SECONDS_PER_TURN = 14
_WINDOWS = ((0, 20), (2, 30), (6, 30), (4, 22))


def _paint_walls(draw: ImageDraw.ImageDraw, glow: ImageDraw.ImageDraw) -> None:
    random = Random("windmill")
    draw.rectangle((0, 0, _SHEET, 45), PLASTER[3])
    for _ in range(150):
        x, y = random.randrange(_SHEET), random.randrange(3, 45)
        draw.line((x, y, x + random.randrange(1, 4), y), PLASTER[2])
    draw.rectangle((0, 0, _SHEET, 3), PLASTER[1])
    draw.rectangle((0, 45, _SHEET, 57), STONE[2])
    for row, y in enumerate((46, 50, 54)):
        for x in range(-3 * (row % 2), _SHEET, 6):
            draw.rectangle((x, y, x + 4, y + 2), STONE[random.choice((3, 3, 4))])
            draw.line((x, y, x + 3, y), STONE[random.choice((4, 5))])
    for side, y in _WINDOWS:
        x = side * _SIDE_WIDTH + 4
        draw.rounded_rectangle((x, y, x + 7, y + 8), 2, WOOD[1])
        for west, top in ((1, 1), (4, 1), (1, 5), (4, 5)):
            pane = (x + west, y + top, x + west + 2, y + top + 2)
            draw.rectangle(pane, SLATE[3 if top == 1 else 2])
            glow.rectangle(pane, PANE[2 if top == 1 else 1])
    draw.rounded_rectangle((2, 37, 13, 60), 4, WOOD[1])
    draw.rounded_rectangle((3, 38, 12, 60), 3, WOOD[4])
    for x in (5, 8, 11):
        draw.line((x - 1, 40, x - 1, 57), WOOD[3])
    draw.line((3, 44, 12, 44), WOOD[2])
    draw.point((11, 49), STONE[0])


def _paint_cap_and_sails(draw: ImageDraw.ImageDraw) -> None:
    draw.rectangle((0, 58, _SHEET, 90), CLAY[1])
    for row, y in enumerate(range(59, 86, 4)):
        for x in range(-2 * (row % 2), _SHEET, 4):
            draw.rectangle((x, y, x + 2, y + 2), CLAY[2 + (x // 4 + row) % 3 // 2])
            draw.line((x, y, x + 2, y), CLAY[3])
    draw.rectangle((0, 86, _SHEET, 90), WOOD[1])
    bottom = _SAIL_ROW + _SAIL_WIDTH - 1
    draw.rectangle((9, _SAIL_ROW, _SAIL_LENGTH - 1, bottom - 4), PLASTER[3])
    for x in range(9, _SAIL_LENGTH, 6):
        draw.line((x, _SAIL_ROW, x, bottom), WOOD[4])
        draw.line((x + 1, _SAIL_ROW, x + 1, bottom - 4), PLASTER[2])
    draw.line((9, bottom, _SAIL_LENGTH - 1, bottom), WOOD[3])
    draw.rectangle((0, _BEAM_ROW, _SHEET, _SHEET), WOOD[2])


def _revolve(model: Model, profile: tuple[tuple[float, float, int], ...]) -> None:
    """Side 0 faces the front."""

    def corner(edge: int, radius: float, height: float, row: int) -> Corner:
        angle = math.tau * (edge - 0.5) / _SIDES
        uv = (edge * _SIDE_WIDTH / _SHEET, row / _SHEET)
        return Corner((radius * math.sin(angle), height, radius * math.cos(angle)), uv)

    for low, high in pairwise(profile):
        for side in range(_SIDES):
            model.add_face((corner(side, *low), corner(side + 1, *low), corner(side + 1, *high), corner(side, *high)))


def _add_sail(model: Model, node: int, angle: float) -> None:
    def corner(along: float, aside: float, forward: float, column: float = 8, row: float = _BEAM_ROW + 8) -> Corner:
        x, y = along * math.cos(angle) - aside * math.sin(angle), along * math.sin(angle) + aside * math.cos(angle)
        return Corner((_HUB[0] + x, _HUB[1] + y, _HUB[2] + forward), (column / _SHEET, row / _SHEET), (node, node))

    ends = ((0, 0), (_SAIL_LENGTH, 0), (_SAIL_LENGTH, _SAIL_WIDTH), (0, _SAIL_WIDTH))
    model.add_face([corner(along, aside, -0.15 * aside, along, _SAIL_ROW + aside) for along, aside in ends])
    square = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    model.add_tube([[corner(along, y, z) for y, z in square] for along in (0, _SAIL_LENGTH + 2)], _white)
    model.add_tube([[corner(1.6 + 1.2 * x, 1.6 * y, forward) for x, y in square] for forward in (-12, 2.5)], _white)


def _white(_band: int, _side: int) -> Color:
    return (255, 255, 255)


def build() -> bytes:
    color, glow = Image.new("RGBA", (_SHEET, _SHEET)), Image.new("RGB", (_SHEET, _SHEET))
    _paint_walls(ImageDraw.Draw(color), ImageDraw.Draw(glow))
    _paint_cap_and_sails(ImageDraw.Draw(color))
    model = Model(is_skinned=False)
    model.set_material(color, glow)
    _revolve(model, _TOWER)
    _revolve(model, _CAP)
    sails = model.add_node("sails", 0, _HUB)
    for quarter in range(4):
        _add_sail(model, sails, math.tau * (quarter + 0.4) / 4)
    model.add_clip("turn", _SECONDS_PER_TURN, [(sails, (0, 0, 1), lambda share: -360 * share)])
    return model.file()
