"""The lights that tiles and maps carry. `x`, `y` is the ground under one."""

from palette import Color, shares
from sheet import Document

ALWAYS_GLOWS: Document = {"schedule": "AlwaysOn", "glow": 1.1}


def lantern(x: int, y: int, height: int, radius: int, intensity: float) -> Document:
    place = {"x": x, "y": y, "height": height, "radius": radius}
    return {**place, "color": [1, 0.74, 0.3], "intensity": intensity, "flicker": 0.06}


def fire(x: int, y: int, height: int, radius: int, intensity: float) -> Document:
    flame = {"color": [1, 0.7, 0.4], "flicker": 0.25, "softness": 3, "schedule": "AlwaysOn"}
    return {**lantern(x, y, height, radius, intensity), **flame}


def window(x: int, height: int) -> Document:
    """For a tile at a facade's foot."""
    return {**lantern(x, 15, height, 56, 1.2), "shape": "window", "cone": 70, "flicker": 0}


def magic(x: int, color: Color, radius: int, intensity: float, height: int = 14) -> Document:
    glow = {"color": shares(color), "magical": True, "softness": 4, "schedule": "AlwaysOn"}
    return {**lantern(x, 14, height, radius, intensity), **glow}
