"""A pixel grid whose pixels are either one opaque colour or empty, and may have a slope."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise

from PIL import Image

from palette import EMISSIVE, UNLIT, Color

TILE = 16
Legend = Mapping[str, Color]
Cell = tuple[int, int]
# How far a px faces right and down the picture: from -1 to 1; far past that it is edge on.
Slope = tuple[float, float]
# What glows faces the ground, so that its own light does not bleach it.
UNLIT_SLOPE: Slope = (0, 9)


class Canvas:
    """Drawing outside the bounds is clipped; drawing `None` erases."""

    def __init__(self, width: int = TILE, height: int = TILE, fill: Color | None = None) -> None:
        self.width = width
        self.height = height
        self._pixels: dict[tuple[int, int], Color] = {}
        self._slopes: dict[tuple[int, int], Slope] = {}
        self.rect(0, 0, width, height, fill)

    def points(self) -> Iterator[tuple[int, int]]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def get(self, x: int, y: int) -> Color | None:
        return self._pixels.get((x, y))

    def put(self, x: int, y: int, color: Color | None, slope: Slope | None = None) -> None:
        self._slopes.pop((x, y), None)
        if color is None:
            self._pixels.pop((x, y), None)
        elif 0 <= x < self.width and 0 <= y < self.height:
            self._pixels[x, y] = color
            if slope:
                self._slopes[x, y] = slope

    def tilt(self, x: int, y: int, slope: Slope) -> None:
        self.put(x, y, self.get(x, y), slope)

    def rect(self, x: int, y: int, width: int, height: int, color: Color | None) -> None:
        for row in range(y, y + height):
            for column in range(x, x + width):
                self.put(column, row, color)

    def bands(self, x: int, y: int, width: int, *colors: Color) -> None:
        """One horizontal line per colour, from the top down."""
        for offset, color in enumerate(colors):
            self.rect(x, y + offset, width, 1, color)

    def stripes(self, x: int, y: int, height: int, *colors: Color) -> None:
        """One vertical line per colour, from left to right."""
        for offset, color in enumerate(colors):
            self.rect(x + offset, y, 1, height, color)

    def ellipse(self, cx: float, cy: float, rx: float, ry: float, color: Color | None) -> None:
        for x, y in self.points():
            if ((x + 0.5 - cx) / rx) ** 2 + ((y + 0.5 - cy) / ry) ** 2 <= 1:
                self.put(x, y, color)

    def draw(self, x: int, y: int, picture: str, legend: Legend) -> Canvas:
        """Draws whitespace-separated rows of legend letters; a dot draws nothing."""
        for dy, row in enumerate(picture.split()):
            for dx, letter in enumerate(row):
                if letter != ".":
                    self.put(x + dx, y + dy, legend[letter])
        return self

    def paste(self, source: Canvas, x: int = 0, y: int = 0) -> Canvas:
        for (dx, dy), color in source._pixels.items():
            self.put(x + dx, y + dy, color, source._slopes.get((dx, dy)))
        return self

    def line(self, x: float, y: float, to_x: float, to_y: float, color: Color) -> None:
        steps = max(1, round(max(abs(to_x - x), abs(to_y - y))))
        for step in range(steps + 1):
            share = step / steps
            self.put(round(x + (to_x - x) * share), round(y + (to_y - y) * share), color)

    def outline(self, color: Color) -> Canvas:
        """Fills each empty pixel that shares a side with a drawn one."""
        drawn = set(self._pixels)
        for x, y in self.points():
            if (x, y) not in drawn and drawn & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}:
                self.put(x, y, color)
        return self

    def darken(self, x: int, y: int, width: int, height: int, *ramps: tuple[Color, ...]) -> None:
        """Moves the rectangle's pixels one step down the ramp that holds them."""
        darker = {light: dark for ramp in ramps for dark, light in pairwise(ramp)}
        for row in range(y, y + height):
            for column in range(x, x + width):
                if (color := self.get(column, row)) is not None:
                    self.put(column, row, darker.get(color, color), self._slopes.get((column, row)))

    def cropped(self, x: int, y: int, width: int, height: int) -> Canvas:
        piece = Canvas(width, height)
        for dx, dy in piece.points():
            piece.put(dx, dy, self.get(x + dx, y + dy), self._slopes.get((x + dx, y + dy)))
        return piece

    def rounded(self) -> Canvas:
        """Erases what is outside the largest oval that fits."""
        for x, y in self.points():
            if math.hypot((2 * x + 1) / self.width - 1, (2 * y + 1) / self.height - 1) > 1:
                self.put(x, y, None)
        return self

    def mirrored(self) -> Canvas:
        result = Canvas(self.width, self.height)
        for (x, y), color in self._pixels.items():
            slope = self._slopes.get((x, y))
            result.put(self.width - 1 - x, y, color, slope and (-slope[0], slope[1]))
        return result

    def image(self) -> Image.Image:
        image = Image.new("RGBA", (self.width, self.height))
        for point, color in self._pixels.items():
            image.putpixel(point, (*UNLIT.get(color, color), 255))
        return image

    def emissive_image(self) -> Image.Image:
        image = Image.new("RGBA", (self.width, self.height))
        for point, color in self._pixels.items():
            if color in EMISSIVE:
                image.putpixel(point, (*color, 255))
        return image

    def normal_image(self) -> Image.Image:
        """Clear where a px has no slope, which leaves it to the renderer's own guess."""
        image = Image.new("RGBA", (self.width, self.height))
        for point, (right, down) in self._slopes.items():
            out = math.sqrt(max(0.15, 1 - right**2 - down**2))
            length = math.hypot(right, down, out)
            # Coarse steps make facets that suit pixel art, and a far smaller file.
            steps = (128 + 15 * round(8 * part / length) for part in (right, -down, out))
            image.putpixel(point, (*steps, 255))
        return image


def digits(ramp: tuple[Color, ...]) -> dict[str, Color]:
    """A legend that names each step of a ramp by its index."""
    return {str(index): color for index, color in enumerate(ramp)}
