"""Parses a Tiled map, JSON or TMX, with pytiled-parser and prints what it found. Fails if it raises or warns.

The output is one JSON object:

- `tilesets`: how many the map has.
- `objects`: how many there are in all object layers, those in groups included.
- `layers`: for each tile layer in drawing order, its non-empty cells in row-major order, each as
  `[x, y, tileset name, local id, flags]`. The flags are 4 for horizontal, 2 for vertical and 1 for diagonal.
"""

import argparse
import contextlib
import json
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

from pytiled_parser.layer import Layer, LayerGroup, ObjectLayer, TileLayer
from pytiled_parser.parser import parse_map
from pytiled_parser.tiled_map import TiledMap

FLAGS_SHIFT = 29
# Bit 28 turns a hexagonal tile, and is not reported.
GID_MASK = (1 << 28) - 1

Cell = tuple[int, int, str, int, int]


def leaves(layers: list[Layer]) -> Iterator[Layer]:
    """Every layer but the groups, depth first."""
    for layer in layers:
        if isinstance(layer, LayerGroup):
            yield from leaves(layer.layers or [])
        else:
            yield layer


def resolve(tiled_map: TiledMap, gid: int) -> tuple[str, int]:
    """The tileset's name and the local id. The parser leaves this to its caller, and keys tilesets by first id."""
    first = max((first for first in tiled_map.tilesets if first <= gid), default=None)
    if first is not None:
        tileset, local = tiled_map.tilesets[first], gid - first
        # A collection's ids may have gaps, and so may exceed its count.
        if local in (range(tileset.tile_count) if tileset.image else tileset.tiles or {}):
            return tileset.name, local
    raise ValueError(f"No tileset has the global id {gid}")


def cells(tiled_map: TiledMap, layer: TileLayer) -> list[Cell]:
    """The layer's non-empty cells in row-major order, across its chunks if it has any."""
    grids = [(int(chunk.coordinates.x), int(chunk.coordinates.y), chunk.data) for chunk in layer.chunks or []]
    found = [
        (x, y, *resolve(tiled_map, value & GID_MASK), value >> FLAGS_SHIFT)
        for left, top, rows in grids or [(0, 0, layer.data or [])]
        for y, row in enumerate(rows, top)
        for x, value in enumerate(row, left)
        if value & GID_MASK
    ]
    return sorted(found, key=lambda cell: (cell[1], cell[0]))


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    arguments.add_argument("map", type=Path)
    path = arguments.parse_args().map

    # The parser prints a stray line for some object templates.
    with warnings.catch_warnings(), contextlib.redirect_stdout(sys.stderr):
        warnings.simplefilter("error")
        tiled_map = parse_map(path)

    layers = list(leaves(tiled_map.layers))
    summary = {
        "tilesets": len(tiled_map.tilesets),
        "objects": sum(len(layer.tiled_objects) for layer in layers if isinstance(layer, ObjectLayer)),
        "layers": [cells(tiled_map, layer) for layer in layers if isinstance(layer, TileLayer)],
    }
    print(json.dumps(summary, ensure_ascii=False, separators=(",", ":")))


if __name__ == "__main__":
    main()
