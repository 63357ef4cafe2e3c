"""Packs the pictures that parts' faces show into a strip of a sheet."""

from collections.abc import Iterable
from typing import cast

from canvas import TILE, Canvas, Cell
from parts import Face, Part


def _faces(part: Part) -> dict[str, Face]:
    return cast(dict[str, Face], part.get("faces", {}))


def _key(art: Canvas) -> tuple[int, bytes]:
    return art.width, art.image().tobytes()


class Atlas:
    """Pictures go in rows, tallest first, from `top` px down the sheet. Equal ones share a place."""

    def __init__(self, width: int, top: int) -> None:
        self.height = 0
        self._width = width
        self._top = top
        self._places: dict[tuple[int, bytes], tuple[Canvas, Cell]] = {}

    def pack(self, parts: Iterable[Part]) -> None:
        faces = (face for part in parts for face in _faces(part).values())
        pictures = {_key(face): face for face in faces if isinstance(face, Canvas)}
        x = y = 0
        for key, art in sorted(pictures.items(), key=lambda item: -item[1].height):
            if x + art.width > self._width:
                x, y = 0, self.height
            self._places[key] = art, (x, y)
            x, self.height = x + art.width, max(self.height, y + art.height)

    def resolved(self, part: Part, left: int, top: int) -> Part:
        """The part with a rectangle for each picture, for a body at `left`, `top` in the sheet."""

        def rectangle(face: Face) -> Face:
            if not isinstance(face, Canvas):
                return face
            x, y = self._places[_key(face)][1]
            return x - left, y + self._top - top, face.width, face.height

        faces = {side: rectangle(face) for side, face in _faces(part).items()}
        return {**part, "faces": faces} if faces else part

    def picture(self) -> Canvas:
        strip = Canvas(self._width, -(-self.height // TILE) * TILE)
        for art, (x, y) in self._places.values():
            strip.paste(art, x, y)
        return strip
