"""A 3D model under construction, and its GLB file. Lengths are in px, with y up and z toward the front."""

import io
import json
import math
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from PIL import Image

from canvas import TILE
from palette import Color
from sheet import Document

Point = tuple[float, float, float]
_FLOAT, _SHORT = 5126, 5123
_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
_NEAREST = 9728
_KEYS_PER_CLIP = 16
# A clip's move of one node, at a fraction of the clip: an axis, and the degrees about it.
Swing = tuple[int, Point, Callable[[float], float]]


@dataclass(frozen=True)
class Corner:
    """`joints` are two nodes, and `blend` is the weight of the second."""

    point: Point
    uv: tuple[float, float] = (0, 0)
    joints: tuple[int, int] = (0, 0)
    blend: float = 0


def _normal(ring: Sequence[Corner]) -> list[float]:
    """By Newell's method."""
    pairs = [(a.point, b.point) for a, b in zip(ring, (*ring[1:], ring[0]))]
    sums = [sum((a[i - 2] - b[i - 2]) * (a[i - 1] + b[i - 1]) for a, b in pairs) for i in range(3)]
    return [part / math.hypot(*sums) for part in sums]


def _linear(color: Color) -> list[float]:
    return [((channel / 255 + 0.055) / 1.055) ** 2.4 for channel in color]


class Model:
    """Faces are given in the model's own space, wherever their node is. Node 0 is the root."""

    def __init__(self, is_skinned: bool) -> None:
        self._is_skinned = is_skinned
        self._nodes: list[tuple[str, int, Point]] = [("root", -1, (0, 0, 0))]
        self._faces: list[tuple[Sequence[Corner], Color]] = []
        self._lists: dict[str, list[Document]] = {"accessors": [], "bufferViews": []}
        self._bytes = bytearray()

    def add_node(self, name: str, parent: int, place: Point) -> int:
        self._nodes.append((name, parent, place))
        return len(self._nodes) - 1

    def add_face(self, ring: Sequence[Corner], color: Color = (255, 255, 255)) -> None:
        """A convex polygon, anticlockwise as seen from outside."""
        self._faces.append((ring, color))

    def add_tube(self, rings: Sequence[Sequence[Corner]], color: Callable[[int, int], Color]) -> None:
        """Joins rings that run anticlockwise as seen from the last, and closes both ends. `color` takes a band and a side."""
        for band, (near, far) in enumerate(pairwise(rings)):
            for side in range(len(near)):
                self.add_face((near[side - 1], near[side], far[side], far[side - 1]), color(band, side))
        self.add_face(rings[0][::-1], color(0, 0))
        self.add_face(rings[-1], color(len(rings) - 2, 0))

    def _add(self, kind: str, entry: Document) -> int:
        self._lists.setdefault(kind, []).append(entry)
        return len(self._lists[kind]) - 1

    def _view(self, data: bytes) -> int:
        view = self._add("bufferViews", {"buffer": 0, "byteOffset": len(self._bytes), "byteLength": len(data)})
        self._bytes += data + bytes(-len(data) % 4)
        return view

    def _accessor(self, rows: Sequence[Sequence[float]], kind: int = _FLOAT, has_bounds: bool = False) -> int:
        layout = struct.Struct(f"<{len(rows[0])}{'f' if kind == _FLOAT else 'H'}")
        # Rounding keeps the file the same on machines whose sines differ in the last bit.
        data = b"".join(layout.pack(*(round(number, 5) + 0 for number in row)) for row in rows)
        entry: Document = {"bufferView": self._view(data), "componentType": kind, "count": len(rows)}
        if has_bounds:
            columns = list(zip(*layout.iter_unpack(data)))
            entry.update(min=[min(column) for column in columns], max=[max(column) for column in columns])
        return self._add("accessors", {**entry, "type": _TYPES[len(rows[0])]})

    def _mesh(self, faces: Sequence[tuple[Sequence[Corner], Color]], origin: Point) -> int:
        corners = [(corner, _normal(ring), color) for ring, color in faces for corner in ring]
        indices: list[tuple[int]] = []
        first = 0
        for ring, _ in faces:
            indices += [(first + step,) for fan in range(1, len(ring) - 1) for step in (0, fan, fan + 1)]
            first += len(ring)
        points = [[(own - start) / TILE for own, start in zip(corner.point, origin)] for corner, _, _ in corners]
        attributes = {
            "POSITION": self._accessor(points, has_bounds=True),
            "NORMAL": self._accessor([normal for _, normal, _ in corners]),
        }
        if self._is_skinned:
            pulls = [(*own.joints[: 1 + (own.blend > 0)], 0, 0, 0)[:4] for own, _, _ in corners]
            attributes["COLOR_0"] = self._accessor([_linear(color) for _, _, color in corners])
            attributes["JOINTS_0"] = self._accessor(pulls, _SHORT)
            attributes["WEIGHTS_0"] = self._accessor([(1 - own.blend, own.blend, 0, 0) for own, _, _ in corners])
        else:
            attributes["TEXCOORD_0"] = self._accessor([corner.uv for corner, _, _ in corners])
        primitive = {"attributes": attributes, "indices": self._accessor(indices, _SHORT), "material": 0}
        return self._add("meshes", {"primitives": [primitive]})

    def _texture(self, image: Image.Image) -> Document:
        png = io.BytesIO()
        image.save(png, "PNG", optimize=True)
        source = self._add("images", {"bufferView": self._view(png.getvalue()), "mimeType": "image/png"})
        self._lists["samplers"] = [{"magFilter": _NEAREST}]
        return {"index": self._add("textures", {"source": source, "sampler": 0})}

    def set_material(self, color: Image.Image | None = None, glow: Image.Image | None = None) -> None:
        """A model with a colour image is cut out by it, and so shows both sides."""
        surface: Document = {"metallicFactor": 0}
        material: Document = {"pbrMetallicRoughness": surface}
        if color:
            surface["baseColorTexture"] = self._texture(color)
            material.update(alphaMode="MASK", doubleSided=True)
        if glow:
            material.update(emissiveTexture=self._texture(glow), emissiveFactor=[1, 1, 1])
        self._add("materials", material)

    def add_clip(self, name: str, seconds: float, swings: Sequence[Swing]) -> None:
        shares = [key / _KEYS_PER_CLIP for key in range(_KEYS_PER_CLIP + 1)]
        times = self._accessor([(seconds * share,) for share in shares], has_bounds=True)
        samplers = []
        for _, axis, degrees in swings:
            halves = [math.radians(degrees(share)) / 2 for share in shares]
            turns = [(*(part * math.sin(half) for part in axis), math.cos(half)) for half in halves]
            samplers.append({"input": times, "output": self._accessor(turns)})
        channels = [{"sampler": index, "target": {"node": own[0], "path": "rotation"}} for index, own in enumerate(swings)]
        self._add("animations", {"name": name, "samplers": samplers, "channels": channels})

    def _add_nodes(self) -> list[int]:
        """Returns the roots."""
        for index, (name, parent, place) in enumerate(self._nodes):
            step = [round((own - start) / TILE, 5) for own, start in zip(place, self._nodes[max(parent, 0)][2])]
            node: Document = {"name": name, "translation": step}
            if children := [child for child, own in enumerate(self._nodes) if own[1] == index]:
                node["children"] = children
            faces = [face for face in self._faces if face[0][0].joints[0] == index and not self._is_skinned]
            self._add("nodes", {**node, "mesh": self._mesh(faces, place)} if faces else node)
        if not self._is_skinned:
            return [0]
        binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *(-own / TILE for own in place), 1) for *_, place in self._nodes]
        skin = self._add("skins", {"joints": list(range(len(binds))), "inverseBindMatrices": self._accessor(binds)})
        return [0, self._add("nodes", {"name": "skin", "mesh": self._mesh(self._faces, (0, 0, 0)), "skin": skin})]

    def file(self) -> bytes:
        scene = {"nodes": self._add_nodes()}
        root = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [scene], "buffers": [{"byteLength": len(self._bytes)}]}
        text = json.dumps({**root, **self._lists}, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self._bytes), b"BIN") + self._bytes
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
