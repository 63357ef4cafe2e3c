"""The particle sheet: one sprite a row, its frames across."""

from PIL import Image

import particle_creatures as creatures
import particle_magic as magic
import particle_sky as sky
import particle_trinkets as trinkets
import particle_weather as weather
from particle_frames import CELL, FRAMES

# The engine addresses sprites by row, so new ones go at the end.
_ROWS = (
    sky.star,
    weather.flake,
    weather.leaf,
    weather.petal,
    weather.chip,
    weather.flame,
    weather.spark,
    magic.sigil,
    magic.glyph,
    magic.rune,
    magic.hexagon,
    magic.skull,
    magic.ring,
    magic.spiral,
    creatures.ghost,
    creatures.fairy,
    creatures.butterfly,
    creatures.bat,
    trinkets.bubble,
    trinkets.coin,
    trinkets.gem,
    trinkets.paper,
    trinkets.heart,
    weather.bolt,
    weather.swoosh,
    magic.z,
    sky.constellation,
    sky.planet,
    sky.crescent,
    weather.splash,
)


def sheet() -> Image.Image:
    image = Image.new("RGBA", (FRAMES * CELL, len(_ROWS) * CELL))
    for row, sprite in enumerate(_ROWS):
        for column, frame in enumerate(sprite()):
            image.paste(frame, (column * CELL, row * CELL))
    return image
