"""The inn's placed lights: moonlight from a window, a glow over the bar, and a corner that lights up for a guest."""

from canvas import TILE
from lights import fire
from sheet import Document
from tilemap import TileMap

_BEDS = "Guest beds"
_WALL_LANTERN = (18 * TILE + 8, 2 * TILE + 20)
_MOONLIGHT: Document = {
    "shape": "window", "direction": 345, "height": 22, "radius": 110, "cone": 24, "pane": [26, 18], "softness": 0.5,
    "color": [0.4, 0.62, 1], "intensity": 2, "beam": 0.3, "pattern": {"kind": "panes", "size": 32, "strength": 1},
}  # fmt: skip
_BAR_GLOW: Document = {
    "shape": "area", "span": [64, 16], "height": 36, "radius": 48, "color": [1, 0.78, 0.45], "intensity": 0.55,
    "schedule": "AlwaysOn",
}  # fmt: skip
_DOORWAY: Document = {
    "shape": "fill", "points": [[-14, 16], [14, 16], [34, -48], [-34, -48]], "feather": 14, "color": [0.4, 0.6, 1],
    "intensity": 0.45, "schedule": "AlwaysOn",
}  # fmt: skip


def light(level: TileMap) -> None:
    level.add_light("Moonlit window", 20, 144, _MOONLIGHT)
    level.add_light("Glow over the bar", 56, 76, _BAR_GLOW)
    level.add_light("Cool air at the door", 152, 196, _DOORWAY)
    level.add_group(_BEDS, on=False)
    lantern = {**fire(0, 0, 26, 96, 1.5), "glass": 8, "group": _BEDS, "replaces": _WALL_LANTERN}
    level.add_light("Bedside lantern", *_WALL_LANTERN, lantern)
    level.add_trigger("entryOn", _BEDS, 16 * TILE, 3 * TILE, 5 * TILE, 5 * TILE, fade=1.2)
