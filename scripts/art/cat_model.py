"""The bakery's cat: a skinned 3D model that sits about, and walks."""

import math
from collections.abc import Callable

from glb import Corner, Model, Point, Swing
from palette import CLAY, INK, PLASTER, ROSE, STRAW, Color

_FUR, _STRIPE, _BIB = (0xF0, 0x9C, 0x4A), CLAY[3], PLASTER[3]
_X: Point = (1, 0, 0)
_Y: Point = (0, 1, 0)
_Z: Point = (0, 0, 1)
# Where each leg is, and how far through a stride it starts.
_LEGS = {"front left": (1.7, 3, 0), "front right": (-1.7, 3, 0.5), "back left": (1.8, -4, 0.5), "back right": (-1.8, -4, 0)}
_TAIL: tuple[Point, ...] = ((0, 6.6, -5), (0, 8.4, -7.4), (0, 11, -8.4), (0, 13.6, -7.8))


def _ring(middle: Point, radii: tuple[float, float], tilt: float, joints: tuple[int, int], blend: float = 0) -> list[Corner]:
    """Six corners round an axis that points forward, and is then tilted up by some degrees."""
    up, back = math.cos(math.radians(tilt)), math.sin(math.radians(tilt))
    places = [(radii[0] * math.cos(math.tau * side / 6), radii[1] * math.sin(math.tau * side / 6)) for side in range(6)]
    return [Corner((middle[0] + x, middle[1] + y * up, middle[2] - y * back), (0, 0), joints, blend) for x, y in places]


def _wave(degrees: float, start: float = 0, cycles: int = 1) -> Callable[[float], float]:
    return lambda share: degrees * math.sin(math.tau * (cycles * share - start))


def _plain(color: Color) -> Callable[[int, int], Color]:
    return lambda _band, _side: color


def _add_head(model: Model, head: int) -> None:
    own = (head, head)
    rings = [_ring((0, 9, z), radii, 0, own) for z, radii in ((2.8, (2.6, 2.4)), (4.4, (4.2, 3.5)), (7.6, (3.9, 3.2)))]
    model.add_tube(rings, lambda band, side: _BIB if side == 5 else _STRIPE if (band, side) == (0, 2) else _FUR)
    model.add_tube([_ring((0, 7.7, z), radii, 0, own) for z, radii in ((7.4, (2.2, 1.4)), (8.5, (1.7, 1.1)))], _plain(_BIB))
    model.add_tube([_ring((0, 8.4, z), (0.6, 0.5), 0, own) for z in (8, 8.8)], _plain(ROSE[3]))
    for x in (-1.9, 1.9):
        model.add_tube([_ring((x, 9.8, z), (0.7, 0.95), 0, own) for z in (7, 7.8)], _plain(INK))
        ear = [_ring((1.1 * x, 11.2, 5.6), (1.7, 1.2), 90, own), _ring((1.45 * x, 14.6, 5.6), (0.3, 0.3), 90, own)]
        model.add_tube(ear, lambda _band, side: ROSE[4] if side == 5 else _STRIPE)


def _add_tail(model: Model, hips: int) -> list[int]:
    bones = [hips]
    for number, place in enumerate(_TAIL[:-1], start=1):
        bones.append(model.add_node(f"tail {number}", bones[-1], place))
    joints = [(bones[index], bones[min(index + 1, len(bones) - 1)]) for index in range(len(_TAIL))]
    rings = [
        _ring(place, (1.2, 1.2), tilt, pair, 0.5 * (pair[0] != pair[1]))
        for place, tilt, pair in zip(_TAIL, (150, 125, 95, 75), joints)
    ]
    model.add_tube(rings, lambda band, _side: (_FUR, _STRIPE, STRAW[4])[band])
    return bones[1:]


def build() -> bytes:
    model = Model(is_skinned=True)
    model.set_material()
    hips = model.add_node("hips", 0, (0, 5.5, -3.5))
    chest = model.add_node("chest", hips, (0, 5.5, 0.5))
    head = model.add_node("head", chest, (0, 7.5, 4))
    spine = ((-6, 1.9, 0), (-4.2, 3.2, 0), (-2.2, 3.2, 0.1), (-0.6, 3, 0.4), (1, 3, 0.8), (4.6, 2.9, 0.95))
    rings = [_ring((0, 5.6, z), (radius, 0.9 * radius), 0, (hips, chest), blend) for z, radius, blend in spine]
    model.add_tube(rings, lambda band, side: _BIB if side == 5 else _STRIPE if band % 2 else _FUR)
    _add_head(model, head)
    tail = _add_tail(model, hips)
    strides: list[Swing] = []
    for name, (x, z, start) in _LEGS.items():
        body = chest if z > 0 else hips
        leg = model.add_node(name, body, (x, 4.6, z))
        rings = [_ring((x, y, z), (1.25, 1.25), 90, (leg, body), blend) for y, blend in ((0, 0), (1.4, 0), (5, 0.5))]
        model.add_tube(rings, lambda band, _side: _FUR if band else _BIB)
        strides.append((leg, _X, _wave(38, start)))
    swish: list[Swing] = [(bone, _Z, _wave(20, 0.12 * index, 2)) for index, bone in enumerate(tail)]
    model.add_clip("idle", 5, [*swish, (head, _Y, _wave(28)), (chest, _X, _wave(2, 0, 2))])
    sway: list[Swing] = [(bone, _Z, _wave(9, 0.15 * index)) for index, bone in enumerate(tail)]
    model.add_clip("walk", 0.5, [*strides, *sway, (chest, _Y, _wave(5)), (head, _X, _wave(4, 0, 2))])
    return model.file()
