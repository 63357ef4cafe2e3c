"""A tile sheet: its art, its tileset document, and the names that maps paint with."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass, field
from itertools import count
from typing import cast

from atlas import Atlas
from canvas import TILE, Canvas, Cell
from palette import Color, shares
from parts import Part, strays

COLUMNS = 16
_MOST_ROWS = 128
Document = dict[str, object]


@dataclass(frozen=True)
class Region:
    """A rectangle of a tileset, in tiles."""

    tileset: int
    column: int
    row: int
    width: int = 1
    height: int = 1

    def offsets(self) -> list[Cell]:
        return [(dx, dy) for dy in range(self.height) for dx in range(self.width)]

    def tile(self, dx: int, dy: int) -> "Region":
        return Region(self.tileset, self.column + dx, self.row + dy)


@dataclass
class Kit:
    """What all the sheets offer: art by name, and each terrain's weighted tiles by mask."""

    art: dict[str, Region] = field(default_factory=dict)
    terrains: dict[str, dict[int, dict[Region, float]]] = field(default_factory=dict)


class Sheet:
    """Art goes in the first gap that fits it, from the top of the current section."""

    def __init__(self, kit: Kit, id_: int, name: str, schedule: str = "DuskToDawn") -> None:
        self.kit = kit
        self.id = id_
        self.name = name
        self._schedule = schedule
        self._canvas = Canvas(COLUMNS * TILE, _MOST_ROWS * TILE)
        self._used: set[Cell] = set()
        self._section = 0
        self._tiles: dict[Cell, Document] = {}
        self._frames: dict[Region, list[Region]] = {}
        self._lists: dict[str, list[Document]] = {"bodies": [], "terrainSets": [], "cliffs": []}

    def _rows(self) -> int:
        return max((row + 1 for _, row in self._used), default=0)

    def start_section(self) -> None:
        self._section = self._rows()

    def _place(self, art: Canvas) -> Region:
        width, height = art.width // TILE, art.height // TILE
        for index in count(self._section * COLUMNS):
            row, column = divmod(index, COLUMNS)
            region = Region(self.id, column, row, width, height)
            cells = {(column + dx, row + dy) for dx, dy in region.offsets()}
            if column + width <= COLUMNS and not cells & self._used:
                break
        self._used |= cells
        self._canvas.paste(art, column * TILE, row * TILE)
        return region

    def add(
        self,
        name: str,
        art: Canvas | Sequence[Canvas],
        seconds: float = 0.14,
        /,
        **properties: object,
    ) -> Region:
        """Places a picture, or frames of `seconds` each, and gives every tile the `properties`."""
        if name in self.kit.art:
            raise ValueError(f"two pieces of art are named {name!r}")
        frames = [self._place(frame) for frame in ([art] if isinstance(art, Canvas) else art)]
        self._frames[frames[0]] = frames
        for dx, dy in frames[0].offsets():
            if properties:
                self.describe(frames[0], dx, dy, **properties)
            loop = [{"column": frame.column + dx, "row": frame.row + dy, "seconds": seconds} for frame in frames]
            for index, frame in enumerate(frames if len(frames) > 1 else ()):
                self._entry(frame.tile(dx, dy))["animation"] = loop[index:] + loop[:index]
        self.kit.art[name] = frames[0]
        return frames[0]

    def add_body(
        self,
        name: str,
        art: Canvas | Sequence[Canvas],
        stance: str = "prop",
        *,
        depth: int = TILE,
        roof_rows: int = 0,
        solid: bool = True,
        seconds: float = 0.14,
        parts: Sequence[Part] | Callable[[int], Sequence[Part]] = (),
        body_light: Document | None = None,
        **properties: object,
    ) -> Region:
        """Places `art` as one thing that stands on its bottom edge. `parts` may vary by frame."""
        region = self.add(name, art, seconds, **properties)
        keys: Document = {"stance": stance, "depth": depth, "roofRows": roof_rows, "solid": solid}
        if body_light:
            keys["light"] = body_light
        for index, frame in enumerate(self._frames[region]):
            self.mark_body(name, frame, parts(index) if callable(parts) else parts, **keys)
        return region

    def mark_body(self, name: str, region: Region, parts: Sequence[Part], **keys: object) -> None:
        """Makes one thing of art that is already placed."""
        art = self._canvas.cropped(*(TILE * n for n in astuple(region)[1:]))
        if parts and (pixels := strays(art, parts)):
            raise ValueError(f"no part of {name!r} takes the pixels {pixels}")
        shape = {"parts": parts} if parts else {}
        self._list("bodies", name, region, width=region.width, height=region.height, **keys, **shape)

    def add_cladding(self) -> None:
        """Packs the pictures that parts' faces show below all the art, and points the faces there."""
        self.start_section()
        atlas = Atlas(COLUMNS * TILE, self._section * TILE)
        bodies = [body for body in self._lists["bodies"] if "parts" in body]
        atlas.pack(part for body in bodies for part in cast(Sequence[Part], body["parts"]))
        for body in bodies:
            x, y = (TILE * cast(int, body[key]) for key in ("column", "row"))
            body["parts"] = [atlas.resolved(part, x, y) for part in cast(list[Part], body["parts"])]
        if atlas.height:
            self._place(atlas.picture())

    def _list(self, kind: str, name: str, region: Region, **keys: object) -> None:
        self._lists[kind].append({"name": name, "column": region.column, "row": region.row, **keys})

    def mark_cliff(self, name: str, region: Region) -> None:
        self._list("cliffs", name, region, topRows=3, faceRows=region.height - 3, innerCorners=True)

    def add_terrain_set(self, name: str, kind: str, color: Color) -> int:
        sets = self._lists["terrainSets"]
        terrains = [{"name": name, "color": shares(color)}]
        sets.append({"id": len(sets) + 1, "name": name, "kind": kind, "terrains": terrains})
        return len(sets)

    def _entry(self, tile: Region) -> Document:
        return self._tiles.setdefault((tile.row, tile.column), {"column": tile.column, "row": tile.row})

    def describe(self, region: Region, dx: int, dy: int, **properties: object) -> None:
        """Applies to every frame of `region`, so that it does not matter which one is painted."""
        for frame in self._frames.get(region, [region]):
            self._entry(frame.tile(dx, dy)).update(properties)

    def picture(self) -> Canvas:
        return Canvas(COLUMNS * TILE, self._rows() * TILE).paste(self._canvas)

    def document(self, image: str, surfaces: Document) -> Document:
        return {
            "formatVersion": 1,
            "type": "lamplight-tileset",
            "name": self.name,
            "image": image,
            "surfaces": {**surfaces, "schedule": self._schedule, "glow": 1.1},
            "tiles": [self._tiles[key] for key in sorted(self._tiles)],
            **self._lists,
        }
