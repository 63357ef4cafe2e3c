"""Animated lava, whose glowing pixels light the cave without any lamp."""

import math
from random import Random

from canvas import TILE, UNLIT_SLOPE, Canvas
from palette import CLAY, FLAME, SHALE, tone
from sheet import Sheet
from stonework import facet, repeated
from terrain import Patch, add_corner_set

_FRAMES = 4


def _lava(patch: Patch) -> Canvas:
    """Plates of crust, with molten rock that swells and ebbs between them."""
    random = Random(patch.mask * 7 + patch.variant)
    # The plates on a tile's border are the same in every tile, and the one in its middle varies.
    plates = [*repeated(((2, 3), (11, -1))), (random.uniform(6, 11), random.uniform(8, 11))]
    tile = Canvas()
    for x, y in tile.points():
        depth = patch.depth(x, y) + 2
        swell = math.sin(math.tau * (patch.frame / _FRAMES + y / TILE))
        heat = min(depth - 3, 2.1 + 0.5 * swell - 0.95 * facet(x, y, plates).joint)
        if depth >= 1.5 and heat > -0.6:
            tile.put(x, y, tone(FLAME, heat), UNLIT_SLOPE)
        elif depth >= 0:
            tile.put(x, y, CLAY[0] if depth >= 1.5 else SHALE[1])
    return tile


def add_tiles(sheet: Sheet) -> None:
    add_corner_set(sheet, "Lava", FLAME[1], _lava, _FRAMES, blocks=True)
    block = sheet.kit.art["Lava"]
    for dx, dy in block.offsets():
        sheet.describe(block, dx, dy, surfaces={"spill": 3.5})
