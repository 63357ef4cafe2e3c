"""The cave's placed lights, and the lever and the pressure plate that switch some of them."""

from canvas import TILE
from light_presets import MINE_LAMP, linked
from mine import LAMP_FOOT, MINE_LAMPS
from sheet import Document
from tilemap import PAVING, THINGS, TileMap

_ALARM = "Alarm"
_ALWAYS: Document = {"schedule": "AlwaysOn", "shadows": False}
_CAUSTICS: Document = {
    **_ALWAYS, "height": 24, "radius": 120, "color": [0.45, 0.85, 1], "intensity": 1.8,
    "pattern": {"kind": "caustics", "size": 56, "strength": 1},
}  # fmt: skip
_DARKNESS: Document = {**_ALWAYS, "negative": True, "height": 20, "radius": 64, "color": [1, 1, 1], "intensity": 0.5}
# A crack in the roof makes a pool of light with a crisp rim and a faint halo.
_DAYLIGHT: Document = {
    **_ALWAYS, "height": 64, "radius": 40, "color": [0.9, 0.95, 1], "intensity": 1.6,
    "falloff": [[0, 1], [0.42, 0.9], [0.52, 0.18], [1, 0]],
}  # fmt: skip
# The entrance stays dark, while whoever stands in it can be seen.
_CHARACTER_LIGHT: Document = {
    **_ALWAYS, "height": 24, "radius": 56, "color": [0.7, 0.8, 1], "intensity": 0.7,
    "channels": {"ground": False, "scenery": False, "water": False},
}  # fmt: skip
_BEACON: Document = {
    "shape": "spot", "height": 20, "radius": 110, "color": [1, 0.12, 0.06], "intensity": 4.5, "cone": 60, "tilt": 20,
    "schedule": "AlwaysOn", "beam": 0.8, "glass": 8, "group": _ALARM, "animation": {"spin": 240},
}  # fmt: skip
# The seconds at which the failing lamp's brightness jumps, and what it jumps to.
_STUTTER = ((0, 1), (1.3, 0.1), (1.4, 1), (1.5, 0.2), (1.6, 0.9), (2.6, 0), (3, 0.7), (3.1, 0.1), (3.2, 1))
_SHIELD: Document = {
    "kind": "shield", "size": [30, 24], "core": [0.75, 0.95, 1], "edge": [0.15, 0.5, 1], "flicker": 0.15, "light": 0.5,
    "radius": 48,
}  # fmt: skip
_PORTAL: Document = {
    "kind": "portal", "size": [30, 40], "core": [1, 0.8, 1], "edge": [0.5, 0.15, 0.95], "flicker": 0.2, "light": 0.9,
    "radius": 64, "turn": 345,
}  # fmt: skip


def _stand_lamp(level: TileMap, name: str, x: int, y: int, light: Document) -> None:
    """A mine lamp with a light of its own in place of the one that its body carries."""
    level.stand((THINGS,), {"Mine lamp": ((x, y),)})
    foot = (x * TILE + LAMP_FOOT[0], (y - 1) * TILE + LAMP_FOOT[1])
    level.add_light(name, *foot, {**light, "replaces": foot})


def _wire_mine_lamps(level: TileMap) -> None:
    level.add_group(MINE_LAMPS)
    level.stand((THINGS,), {"lever": ((15, 17),), "Mine lamp": ((14, 14),)})
    level.add_trigger("lever", MINE_LAMPS, 14 * TILE, 16 * TILE + 8, 2 * TILE, 2 * TILE + 8, fade=0.3)
    keys = [{"seconds": seconds, "intensity": intensity} for seconds, intensity in _STUTTER]
    failing = linked(MINE_LAMP, MINE_LAMPS, animation={"length": 4.5, "easing": "step", "keys": keys})
    _stand_lamp(level, "Failing lamp", 10, 10, failing)


def _guard_chest(level: TileMap) -> None:
    level.add_group(_ALARM, on=False)
    level.paint(PAVING, "pressure plate", 20, 7)
    level.add_trigger("plate", _ALARM, 20 * TILE, 7 * TILE, TILE, TILE, fade=0.2)
    _stand_lamp(level, "Alarm", 23, 6, _BEACON)


def light(level: TileMap) -> None:
    _wire_mine_lamps(level)
    _guard_chest(level)
    level.add_light("Caustics", 287, 128, _CAUSTICS)
    level.add_light("Dark corner", 296, 262, _DARKNESS)
    level.add_light("Crack in the roof", 200, 200, _DAYLIGHT)
    level.add_light("Character light", 216, 322, _CHARACTER_LIGHT)
    level.add_volume("Ward", 20 * TILE + 8, 7 * TILE - 5, _SHIELD)
    level.add_volume("Portal", 118, 186, _PORTAL)
    for seed, (x, y, width) in enumerate(((176, 84, 14), (206, 78, 20))):
        level.add_volume("Lava flame", x, y, {"size": [width, 1.7 * width], "seed": seed, "light": 0.6, "radius": 56})
