"""The village's placed lights and its mood zone: a cold graveyard, a watchman's lantern and moonlit leaves."""

from canvas import TILE
from light_presets import STREET_LAMP, STREET_LAMPS, linked
from sheet import Document
from tilemap import THINGS, TileMap

_GRAVEYARD: Document = {
    "shape": "ellipse",
    "feather": 56,
    "schedule": "DuskToDawn",
    "light": {"tint": [0.9, 1, 0.92], "brightness": 0.9, "sun": 0.6},
    "fog": {"density": 0.36, "color": [0.95, 1, 0.86], "height": 7},
    "grade": {"gain": [0.92, 1, 1.06], "saturation": 0.5},
    "exposure": -0.2,
}
# The wisp visits each grave in turn: px east, south and up from its own place, and its brightness there.
_WISP_PATH = (((22, -18, 4), 1), ((14, 8, 0), 0.7), ((-6, 26, 2), 1.1), ((-28, 6, 6), 0.6), ((-10, -14, 0), 1))
_SECONDS_BETWEEN_GRAVES = 3
_CHAPEL_LAMP = (17 * TILE + 8, 14 * TILE + 14)


def _haunt_graveyard(level: TileMap) -> None:
    level.stand((THINGS,), {"headstone": ((8, 9), (11, 10), (7, 10), (10, 9))})
    level.add_mood("Graveyard", 56, 72, 208, 176, _GRAVEYARD)
    keys = [
        {"seconds": index * _SECONDS_BETWEEN_GRAVES, "offset": offset, "intensity": intensity}
        for index, (offset, intensity) in enumerate(_WISP_PATH)
    ]
    wisp = {"height": 12, "radius": 48, "color": [0.45, 1, 0.8], "intensity": 0.9, "shadows": False}
    level.add_light(
        "Wisp", 172, 164, {**wisp, "animation": {"length": len(keys) * _SECONDS_BETWEEN_GRAVES, "keys": keys}}
    )
    pale = linked(STREET_LAMP, STREET_LAMPS, color=[0.6, 0.85, 1])
    level.add_light("Chapel lamp", *_CHAPEL_LAMP, {**pale, "replaces": _CHAPEL_LAMP})


def _post_watchman(level: TileMap) -> None:
    level.add_villager("Wick the watchman", "watchman", 26, 12, "That green light among the graves? It isn't mine.")
    hand = {"object": level.last_id("objects"), "south": [-7, 3], "north": [7, -3], "west": [-7, 1], "east": [7, 1]}
    x, y = 26 * TILE + 8, 13 * TILE
    flame = {"height": 9, "radius": 64, "color": [1, 0.72, 0.32], "intensity": 1.3, "flicker": 0.15}
    level.add_light("Watchman's lantern", x, y, {**flame, "carrier": hand})
    level.add_zone("Ember", x - 2, y - 2, 4, 4, carrier=hand)


def light(level: TileMap) -> None:
    level.add_group(STREET_LAMPS)
    _haunt_graveyard(level)
    _post_watchman(level)
    moonlight = {"height": 64, "radius": 72, "color": [0.7, 0.85, 1], "intensity": 1.2, "shadows": False}
    dapple = {"pattern": {"kind": "leaves", "size": 56, "strength": 0.85}, "channels": {"scenery": False}}
    level.add_light("Moonlight through the oak", 236, 380, {**moonlight, **dapple})
