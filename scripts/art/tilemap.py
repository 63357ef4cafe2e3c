"""A map under construction, and its chunked document."""

from collections.abc import Sequence

from canvas import TILE
from sheet import Document, Sheet
from transitions import Cell

GROUND, PATHS, BRIDGE, THINGS, TREES, PEOPLE, MORE_TREES = range(1, 8)
_CHUNK = 32
_TILESET = 1
_TILE_LAYERS = (
    (GROUND, "Ground", "ground"),
    (PATHS, "Paths", "ground"),
    (BRIDGE, "Bridge", "object"),
    (THINGS, "Things", "object"),
    (TREES, "Trees", "object"),
    (MORE_TREES, "More trees", "object"),
)


class TileMap:
    def __init__(self, sheet: Sheet, width: int, height: int) -> None:
        self.sheet = sheet
        self.width = width
        self.height = height
        self.layers: dict[int, dict[Cell, list[object]]] = {id_: {} for id_, _, _ in _TILE_LAYERS}
        self._ground: dict[Cell, Document] = {}
        self._items: dict[str, list[tuple[Cell, Document]]] = {
            kind: [] for kind in ("lights", "zones", "objects")
        }

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def cells_under(self, name: str, x: int, y: int) -> list[Cell]:
        """The cells that the named art covers with its bottom-left tile at `x`, `y`."""
        region = self.sheet.regions[name]
        dx, dy = x - region.column, y - region.row - region.height + 1
        return [(column + dx, row + dy) for column, row in region.cells()]

    def paint(self, layer: int, name: str, x: int, y: int, flip: bool = False) -> None:
        """Paints the named art with its bottom-left tile at `x`, `y`, mirroring tiles on `flip`."""
        for cell, tile in zip(self.cells_under(name, x, y), self.sheet.regions[name].cells()):
            self.layers[layer][cell] = [_TILESET, *tile, *([{"flipX": True}] if flip else [])]

    def fits(self, layer: int, name: str, x: int, y: int) -> bool:
        cells = self.cells_under(name, x, y)
        return all(self.contains(*cell) and cell not in self.layers[layer] for cell in cells)

    def stand(self, layers: Sequence[int], name: str, x: int, y: int) -> None:
        """Paints on the first of `layers` where the art fits whole and cuts into nothing."""
        for layer in layers:
            if self.fits(layer, name, x, y):
                self.paint(layer, name, x, y)
                return
        raise ValueError(f"no room for {name!r} at {x},{y}")

    def mark(self, cell: Cell, **properties: object) -> None:
        self._ground.setdefault(cell, {}).update(properties)

    def unmark(self, cell: Cell, name: str) -> None:
        self._ground.get(cell, {}).pop(name, None)

    def add_item(self, kind: str, item: Document) -> None:
        """Numbers a light, zone or object and files it under the chunk of its position."""
        x, y = item["x"], item["y"]
        assert isinstance(x, int) and isinstance(y, int)
        chunk = (x // (TILE * _CHUNK), y // (TILE * _CHUNK))
        self._items[kind].append((chunk, {"id": len(self._items[kind]) + 1, **item}))

    def _chunk(self, cx: int, cy: int) -> Document:
        xs = range(cx * _CHUNK, min((cx + 1) * _CHUNK, self.width))
        ys = range(cy * _CHUNK, (cy + 1) * _CHUNK)
        return {
            "x": cx,
            "y": cy,
            "tiles": [
                {"layer": id_, "rows": [[cells.get((x, y), 0) for x in xs] for y in ys]}
                for id_, cells in self.layers.items()
            ],
            "ground": [[self._ground.get((x, y)) or 0 for x in xs] for y in ys],
            **{
                kind: [item for chunk, item in items if chunk == (cx, cy)]
                for kind, items in self._items.items()
            },
        }

    def document(self, name: str) -> Document:
        tile_layers = [
            {"id": id_, "name": title, "kind": "tiles", "role": role}
            for id_, title, role in _TILE_LAYERS
        ]
        return {
            "formatVersion": 1,
            "type": "lamplight-map",
            "name": name,
            "bounds": {"x": 0, "y": 0, "width": self.width, "height": self.height},
            "tileWidth": TILE,
            "tileHeight": TILE,
            "atmosphere": "atmospheres/default.atmosphere.json",
            "start": {"hour": 19.65, "weather": "Clear"},
            "layers": [*tile_layers, {"id": PEOPLE, "name": "People", "kind": "objects"}],
            "chunks": [
                self._chunk(cx, cy)
                for cy in range(-(-self.height // _CHUNK))
                for cx in range(-(-self.width // _CHUNK))
            ],
        }
