"""A map under construction, and its chunked document."""

from collections.abc import Iterable
from collections.abc import Set as AbstractSet
from random import Random

from canvas import TILE, Cell
from sheet import Document, Kit, Region
from terrain import EAST, NORTH, SOUTH, WEST

GROUND, PATHS, THINGS, TREES, PEOPLE = "Ground", "Paths", "Things", "Trees", "People"
MEADOW, SHORE, WATER, PAVING, CLIFFS = "Meadow", "Shore", "Water", "Paving", "Cliffs"
DEPTHS, WALLS, MORE_TREES, UNDERGROWTH = "Depths", "Walls", "More trees", "Undergrowth"
CROPS, ROOFS = "Crops", "Roofs"
_GROUND_LAYERS = (GROUND, MEADOW, PATHS, SHORE, WATER, DEPTHS, PAVING)
_LAYERS = (*_GROUND_LAYERS, CLIFFS, WALLS, THINGS, UNDERGROWTH, TREES, MORE_TREES, PEOPLE, CROPS, ROOFS)
_ITEM_KINDS = ("lights", "zones", "objects", "instances", "moods", "triggers", "props", "volumes")
_CHUNK = 32


class TileMap:
    """Art is placed by the cell of its bottom-left tile."""

    def __init__(self, kit: Kit, name: str, width: int, height: int, **settings: object) -> None:
        self.kit = kit
        self.name = name
        self.width = width
        self.height = height
        self.random = Random(name)
        self.layers: dict[str, dict[Cell, Region]] = {layer: {} for layer in _LAYERS}
        self.ground: dict[Cell, Document] = {}
        self.feet: set[Cell] = set()
        self.zones: list[tuple[str, int, int, int, int, Document]] = []
        self._settings = settings
        self._items: dict[str, list[tuple[Cell, Document]]] = {kind: [] for kind in _ITEM_KINDS}
        self._rules: dict[str, Document] = {}
        self._groups: list[Document] = []

    def cells(self) -> list[Cell]:
        return [(x, y) for y in range(self.height) for x in range(self.width)]

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def tiles_of(self, name: str, x: int, y: int) -> dict[Cell, Region]:
        art = self.kit.art[name]
        return {(x + dx, y + dy - art.height + 1): art.tile(dx, dy) for dx, dy in art.offsets()}

    def paint(self, layer: str, name: str, x: int, y: int) -> None:
        self.layers[layer].update(self.tiles_of(name, x, y))

    def try_to_stand(self, layers: Iterable[str], name: str, x: int, y: int) -> bool:
        """Paints on the first of `layers` where the art fits whole and cuts into nothing."""
        cells = self.tiles_of(name, x, y)
        for layer in layers:
            if all(self.contains(*cell) and cell not in self.layers[layer] for cell in cells):
                self.paint(layer, name, x, y)
                self.feet.update(cell for cell in cells if cell[1] == y)
                return True
        return False

    def stand(self, layers: Iterable[str], places: dict[str, tuple[Cell, ...]]) -> None:
        for name, cells in places.items():
            for x, y in cells:
                if not self.try_to_stand(layers, name, x, y):
                    raise ValueError(f"no room for {name!r} at {x},{y}")

    def _lay(self, layer: str, terrain: str, cell: Cell, mask: int) -> None:
        tiles = self.kit.terrains[terrain][mask]
        self.layers[layer][cell] = self.random.choices(list(tiles), list(tiles.values()))[0]

    def spread(self, layer: str, terrain: str, points: AbstractSet[Cell]) -> set[Cell]:
        """Lays a corner set over the top-left corners of cells; returns the cells that it took."""
        taken = set()
        for x, y in self.cells():
            # As with the editor's brush, a terrain runs on past the map's edge.
            east, south = min(x + 1, self.width - 1), min(y + 1, self.height - 1)
            corners = ((x, y), (east, y), (x, south), (east, south))
            if mask := sum(1 << bit for bit, corner in enumerate(corners) if corner in points):
                self._lay(layer, terrain, (x, y), mask)
                taken.add((x, y))
        return taken

    def run(self, layer: str, terrain: str, cells: AbstractSet[Cell]) -> None:
        """Lays an edge set."""
        for x, y in sorted(cells):
            sides = {NORTH: (x, y - 1), WEST: (x - 1, y), EAST: (x + 1, y), SOUTH: (x, y + 1)}
            self._lay(layer, terrain, (x, y), sum(bit for bit in sides if sides[bit] in cells))
        self.feet |= cells

    def mark(self, cells: Iterable[Cell], **properties: object) -> None:
        for cell in cells:
            self.ground.setdefault(cell, {}).update(properties)

    def _add(self, kind: str, x: int, y: int, item: Document) -> None:
        chunk = (max(0, x) // (TILE * _CHUNK), max(0, y) // (TILE * _CHUNK))
        self._items[kind].append((chunk, {"id": len(self._items[kind]) + 1, **item, "x": x, "y": y}))

    def last_id(self, kind: str) -> int:
        """The id of the newest item of a kind."""
        return len(self._items[kind])

    def add_group(self, name: str, on: bool = True) -> None:
        self._groups.append({"name": name, "on": on})

    def add_mood(self, name: str, x: int, y: int, width: int, height: int, mood: Document) -> None:
        """In px."""
        self._add("moods", x, y, {**mood, "name": name, "width": width, "height": height})

    def add_trigger(self, kind: str, group: str, x: int, y: int, width: int, height: int, fade: float) -> None:
        """In px, and `fade` in seconds."""
        self._add("triggers", x, y, {"kind": kind, "group": group, "fade": fade, "width": width, "height": height})

    def add_light(self, name: str, x: int, y: int, light: Document) -> None:
        """At px `x`, `y`."""
        self._add("lights", x, y, {**light, "name": name})

    def add_prop(self, name: str, x: int, y: int, model: Document, **keys: object) -> None:
        """At px `x`, `y`."""
        self._add("props", x, y, {"name": name, "model": model, **keys})

    def add_volume(self, name: str, x: int, y: int, volume: Document) -> None:
        """At px `x`, `y`."""
        self._add("volumes", x, y, {**volume, "name": name})

    def add_zone(self, particle: str, x: int, y: int, width: int, height: int, **keys: object) -> None:
        """In px."""
        self.zones.append((particle, x, y, width, height, keys))
        self._add("zones", x, y, {"particle": particle, "width": width, "height": height, **keys})

    def add_point(self, name: str, x: int, y: int, **keys: object) -> None:
        """Where the feet of someone who stands in a cell are."""
        keys = {"layer": _LAYERS.index(PEOPLE) + 1, "name": name, **keys}
        self._add("objects", x * TILE + TILE // 2, (y + 1) * TILE, keys)

    def add_start(self, x: int, y: int) -> None:
        self.add_point("Start", x, y, type="player-start", actor={"sheet": "images/player.png"})

    def add_villager(self, name: str, sheet: str, x: int, y: int, dialogue: str) -> None:
        actor = {"sheet": f"images/{sheet}.png", "dialogue": dialogue}
        self.add_point(name, x, y, type="npc", actor=actor)

    def add_door(self, name: str, x: int, y: int, to_map: str, target: str) -> None:
        properties = [
            {"name": "map", "type": "file", "value": f"maps/{to_map}.map.json"},
            {"name": "target", "type": "text", "value": target},
        ]
        keys = {"layer": _LAYERS.index(PEOPLE) + 1, "name": name, "type": "door"}
        shape = {"shape": "rectangle", "size": [TILE, TILE], "properties": properties}
        self._add("objects", x * TILE, y * TILE, {**keys, **shape})

    def file(self, kind: str) -> str:
        """The name in the project, for a `map` or a `prefab`."""
        return f"{kind}s/{self.name.lower().replace(' ', '-')}.{kind}.json"

    def place(self, prefab: "TileMap", x: int, y: int) -> set[Cell]:
        """Adds a linked copy of a prefab's tiles and zones, and returns the cells that it covers."""
        top = y - prefab.height + 1
        covered: set[Cell] = set()
        links: dict[str, list[list[int]]] = {"layers": [], "zones": []}
        for id_, (layer, tiles) in enumerate(prefab.layers.items(), start=1):
            moved = {(x + dx, top + dy): tile for (dx, dy), tile in tiles.items()}
            self.layers[layer].update(moved)
            covered.update(moved)
            links["layers"] += [[id_, id_]] if tiles else []
        for id_, (particle, east, south, width, height, keys) in enumerate(prefab.zones, start=1):
            self.add_zone(particle, east + x * TILE, south + top * TILE, width, height, **keys)
            links["zones"].append([id_, len(self.zones)])
        instance: Document = {
            "prefab": prefab.file("prefab"),
            "width": prefab.width * TILE,
            "height": prefab.height * TILE,
            "links": {key: own for key, own in links.items() if own},
        }
        self._add("instances", x * TILE, top * TILE, instance)
        self.feet.update(cell for cell in covered if cell[1] == y)
        return covered

    def follow_rules(self, layer: str, rule_set: int, source: str) -> None:
        self._rules[layer] = {"auto": {"ruleSet": rule_set, "source": _LAYERS.index(source) + 1}}

    def _chunk(self, cx: int, cy: int) -> Document:
        xs = range(cx * _CHUNK, min((cx + 1) * _CHUNK, self.width))
        ys = range(cy * _CHUNK, min((cy + 1) * _CHUNK, self.height))
        return {
            "x": cx,
            "y": cy,
            "tiles": [
                {"layer": id_, "rows": [[_cell(cells.get((x, y))) for x in xs] for y in ys]}
                for id_, cells in enumerate(self.layers.values(), start=1)
                if cells
            ],
            "ground": [[self.ground.get((x, y)) or 0 for x in xs] for y in ys],
            **{kind: [item for chunk, item in items if chunk == (cx, cy)] for kind, items in self._items.items()},
        }

    def document(self) -> Document:
        layers = [
            {
                "id": id_,
                "name": name,
                "kind": "objects" if name == PEOPLE else "tiles",
                "role": "ground" if name in _GROUND_LAYERS else "object",
                **self._rules.get(name, {}),
            }
            for id_, name in enumerate(_LAYERS, start=1)
            if self.layers[name] or (name == PEOPLE and self._items["objects"])
        ]
        return {
            "formatVersion": 1,
            "type": "lamplight-map",
            "name": self.name,
            "bounds": {"x": 0, "y": 0, "width": self.width, "height": self.height},
            **self._settings,
            "lightGroups": self._groups,
            "layers": layers,
            "chunks": [
                self._chunk(cx, cy) for cy in range(-(-self.height // _CHUNK)) for cx in range(-(-self.width // _CHUNK))
            ],
        }


def _cell(tile: Region | None) -> object:
    return [tile.tileset, tile.column, tile.row] if tile else 0
