"""The project's light presets, and the lights that are linked to them."""

from sheet import Document

STREET_LAMPS = "Street lamps"
STREET_LAMP: Document = {
    "name": "Street lamp", "height": 30, "radius": 80, "color": [1, 0.74, 0.3], "intensity": 1.6, "flicker": 0.06,
    "glass": 9,
}  # fmt: skip
MINE_LAMP: Document = {
    "name": "Mine lamp", "height": 20, "radius": 64, "color": [1, 0.8, 0.45], "intensity": 1.1, "schedule": "AlwaysOn",
    "glass": 8,
}  # fmt: skip
PRESETS = (STREET_LAMP, MINE_LAMP)


def linked(preset: Document, group: str, **overrides: object) -> Document:
    """A linked light is saved with all of its preset's values, and lists the keys that it overrides."""
    values = {key: value for key, value in preset.items() if key != "name"}
    return {**values, **overrides, "group": group, "preset": preset["name"], "overrides": sorted(overrides)}
