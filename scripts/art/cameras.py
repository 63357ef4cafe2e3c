"""Riverside's saved cameras."""

from sheet import Document


def _key(seconds: float, place: tuple[int, int], height: int, yaw: int, pitch: int, hour: float) -> Document:
    view = {"projection": "perspective", "yaw": yaw, "pitch": pitch, "fieldOfView": 26}
    return {"seconds": seconds, "x": place[0], "y": place[1], "height": height, "view": view, "hour": hour}


CAMERAS: list[Document] = [
    {"name": "Square", "keys": [_key(0, (520, 450), 270, 28, 28, 17.6)]},
    {
        "name": "Fly-through",
        "keys": [
            _key(0, (660, 470), 300, 38, 20, 16.4),
            _key(3, (540, 460), 250, 10, 27, 18.4),
            _key(6, (460, 440), 220, -24, 31, 20.6),
        ],
    },
]
