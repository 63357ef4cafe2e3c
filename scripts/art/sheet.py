"""The tile sheet: its image, its tileset document and the names the map paints with."""

from dataclasses import dataclass
from typing import Literal

from canvas import TILE, Canvas
from palette import Color

COLUMNS = 16
Document = dict[str, object]


@dataclass(frozen=True)
class Region:
    """A rectangle of the sheet, in tiles."""

    column: int
    row: int
    width: int
    height: int

    def cells(self) -> list[tuple[int, int]]:
        return [
            (self.column + dx, self.row + dy)
            for dy in range(self.height)
            for dx in range(self.width)
        ]


def lamp_light(x: int, y: int, height: int, radius: int, intensity: float) -> Document:
    """A warm night light, `height` px above the ground point `x`, `y`."""
    return {
        "x": x,
        "y": y,
        "height": height,
        "radius": radius,
        "color": [1, 0.8, 0.5],
        "intensity": intensity,
        "schedule": "DuskToDawn",
    }


class Sheet:
    def __init__(self, rows: int) -> None:
        self.canvas = Canvas(COLUMNS * TILE, rows * TILE)
        self.glow = Canvas(self.canvas.width, self.canvas.height)
        self.regions: dict[str, Region] = {}
        self._free = set(Region(0, 0, COLUMNS, rows).cells())
        self._tiles: dict[tuple[int, int], Document] = {}
        self._bodies: list[Document] = []

    def add(self, name: str, column: int, row: int, art: Canvas, **properties: object) -> Region:
        """Places `art` and gives each of its tiles the tileset `properties`."""
        region = Region(column, row, art.width // TILE, art.height // TILE)
        if name in self.regions or not self._free.issuperset(region.cells()):
            raise ValueError(f"{name!r} reuses a name or does not fit at {column},{row}")
        self._free.difference_update(region.cells())
        self.regions[name] = region
        self.canvas.paste(art, column * TILE, row * TILE)
        if properties:
            for x, y in region.cells():
                self.describe(x, y, **properties)
        return region

    def add_body(
        self,
        name: str,
        column: int,
        row: int,
        art: Canvas,
        stance: Literal["prop", "structure"] = "prop",
        depth: int = TILE,
        roof_rows: int = 0,
    ) -> None:
        """Places `art` as one solid thing that stands on its bottom edge."""
        region = self.add(name, column, row, art)
        self._bodies.append(
            {
                "name": name,
                "column": column,
                "row": row,
                "width": region.width,
                "height": region.height,
                "stance": stance,
                "depth": depth,
                "roofRows": roof_rows,
                "solid": True,
            }
        )

    def describe(self, column: int, row: int, **properties: object) -> None:
        self._tiles.setdefault((row, column), {"column": column, "row": row}).update(properties)

    def make_glow(self, x: int, y: int, width: int, height: int, *colors: Color) -> None:
        """Lights up the px of some colours in a rectangle of the sheet."""
        for row in range(y, y + height):
            for column in range(x, x + width):
                if self.canvas.get(column, row) in colors:
                    self.glow.put(column, row, self.canvas.get(column, row))

    def document(self, name: str, image: str, emissive: str) -> Document:
        return {
            "formatVersion": 1,
            "type": "lamplight-tileset",
            "name": name,
            "image": image,
            "tileWidth": TILE,
            "tileHeight": TILE,
            "surfaces": {"emissive": emissive, "schedule": "DuskToDawn", "glow": 1.15},
            "tiles": [self._tiles[key] for key in sorted(self._tiles)],
            "bodies": self._bodies,
        }
