"""Terrain sets: the blocks of tiles that the terrain brush chooses among.

A corner mask sums 1 north-west, 2 north-east, 4 south-west and 8 south-east.
An edge mask sums NORTH, WEST, EAST and SOUTH.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

from canvas import TILE, Canvas
from palette import Color
from parts import Part
from sheet import Region, Sheet

FULL = 15
NORTH, WEST, EAST, SOUTH = 1, 2, 4, 8
# A patch, a hole and the diagonals come first. A mask that is met again is a variant.
_CORNER_BLOCK = (
    (8, 12, 4, 7, 11, 12, 12, 15),
    (10, 15, 5, 13, 14, 3, 3, 15),
    (2, 3, 1, 6, 9, 10, 5, 15),
    (8, 4, 2, 1, 15, 10, 5, 15),
)
_EDGE_BLOCK = ((12, 14, 10, 8), (13, 15, 11, 9), (5, 7, 3, 1), (4, 6, 2, 0))
_BULGES = (0, 2.4, -2.4)


@dataclass(frozen=True)
class Patch:
    """One tile of a corner set."""

    mask: int
    variant: int
    frame: int = 0

    def depth(self, x: float, y: float) -> float:
        """About how many px inside the terrain a px is. Neighbours agree along their border."""
        if self.mask == FULL:
            return 8
        u, v = (min(1, max(0, (position + 0.5) / TILE)) for position in (x, y))
        weights = ((1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v)
        cover = sum(weight for bit, weight in enumerate(weights) if self.mask >> bit & 1)
        along = math.sin(math.pi * (u if self.mask in (3, 12) else v)) ** 2
        across = math.sin(math.pi * (v if self.mask in (3, 12) else u))
        # Lone corners shrink and hollow ones swell, so that a diagonal run has no scallops.
        swell = {1: 1.4 * self.variant - 1, 3: 1}.get(self.mask.bit_count(), _BULGES[self.variant])
        ripple = 0.5 * math.sin(math.tau * u + 1) * math.cos(math.tau * v)
        return (cover - 0.5) * TILE + swell * along * across + ripple


def _offer(sheet: Sheet, name: str, set_id: int, tile: Region, mask: int, marks: list[int], weight: float) -> None:
    sheet.describe(tile, 0, 0, terrains=[{"set": set_id, "marks": marks}], weight=weight)
    sheet.kit.terrains.setdefault(name, {}).setdefault(mask, {})[tile] = weight


def add_corner_set(
    sheet: Sheet,
    name: str,
    color: Color,
    paint: Callable[[Patch], Canvas],
    frames: int = 1,
    blocks: bool = False,
    **properties: object,
) -> None:
    """With `blocks`, tiles that are at least half covered stop walkers."""
    masks = [mask for row in _CORNER_BLOCK for mask in row]
    width = len(_CORNER_BLOCK[0])
    pictures = [Canvas(width * TILE, len(_CORNER_BLOCK) * TILE) for _ in range(frames)]
    for frame, picture in enumerate(pictures):
        for index, mask in enumerate(masks):
            art = paint(Patch(mask, masks[:index].count(mask), frame))
            picture.paste(art, index % width * TILE, index // width * TILE)
    block = sheet.add(name, pictures, 0.28, **properties)
    set_id = sheet.add_terrain_set(name, "corner", color)
    for index, (mask, offset) in enumerate(zip(masks, block.offsets())):
        marks = [int(bool(mask & bit)) for bit in (1, 0, 2, 0, 0, 0, 4, 0, 8)]
        weight = 3 if index == masks.index(FULL) else 1
        _offer(sheet, name, set_id, block.tile(*offset), mask, marks, weight)
        if blocks and mask.bit_count() > 1:
            sheet.describe(block, *offset, collision=True)


def add_edge_set(
    sheet: Sheet,
    name: str,
    color: Color,
    paint: Callable[[int], Canvas],
    shape: Callable[[int], list[Part]],
    material: str = "plain",
) -> None:
    """A barrier that joins its neighbours. `paint` and `shape` take a tile's mask."""
    masks = [mask for row in _EDGE_BLOCK for mask in row]
    picture = Canvas(4 * TILE, 4 * TILE)
    for index, mask in enumerate(masks):
        picture.paste(paint(mask), index % 4 * TILE, index // 4 * TILE)
    block = sheet.add(name, picture, stance="wall", collision=True, material=material)
    set_id = sheet.add_terrain_set(name, "edge", color)
    for mask, offset in zip(masks, block.offsets()):
        north, west, east, south = (int(bool(mask & bit)) for bit in (NORTH, WEST, EAST, SOUTH))
        marks = [0, north, 0, west, 1, east, 0, south, 0]
        _offer(sheet, name, set_id, block.tile(*offset), mask, marks, 1)
        sheet.mark_body(f"{name} {mask}", block.tile(*offset), shape(mask), stance="wall")
