"""The sample's atmospheres: the default one, regraded for warm lamps against blue shade."""

import json
from pathlib import Path
from typing import Any

from sheet import Document

_NIGHT_SKY = [0.04, 0.05, 0.14]
# The hour, the ambient colour and the sky's.
_DAY = (
    (0, [0.32, 0.39, 0.58], _NIGHT_SKY),
    (4, [0.33, 0.4, 0.6], _NIGHT_SKY),
    (5.5, [0.6, 0.58, 0.8], [0.55, 0.45, 0.6]),
    (7, [0.92, 0.86, 0.84], [0.62, 0.66, 0.85]),
    (10, [0.93, 0.93, 0.91], [0.45, 0.62, 0.86]),
    (16, [0.93, 0.93, 0.91], [0.45, 0.62, 0.86]),
    (18.3, [0.97, 0.87, 0.76], [0.62, 0.6, 0.78]),
    (19.2, [0.76, 0.68, 0.8], [0.6, 0.46, 0.62]),
    (20, [0.49, 0.54, 0.77], [0.24, 0.25, 0.52]),
    (22, [0.37, 0.42, 0.64], [0.08, 0.1, 0.26]),
)


def _base(default: Path) -> Any:
    atmosphere = json.loads(default.read_text(encoding="utf-8"))
    atmosphere["grades"] = []
    atmosphere["lighting"]["rim"] = 1
    atmosphere["lit"].update(bloom=0.4, threshold=0.9, saturation=1, vignette=[0.16, 0])
    focus = {"depthOfField": 0.7, "range": 0.3, "inFlatView": False}
    atmosphere["lit"].update(focus=focus)
    return atmosphere


def outdoors(default: Path) -> Document:
    atmosphere = _base(default)
    atmosphere["sky"] = [{"hour": hour, "ambient": light, "sky": sky} for hour, light, sky in _DAY]
    atmosphere["heavens"].update(sunrise=[1, 0.76, 0.55], sunset=[1, 0.72, 0.5])
    atmosphere["heavens"]["night"]["keys"] = [[4.5, 1], [6.5, 0], [19, 0], [22, 1]]
    atmosphere["lighting"].update(shade=[0.82, 1, 1.35], altitude=[22, 52], firelight=250)
    # Lifting the blacks toward blue keeps shade on grass from going to mud.
    atmosphere["grades"] = [
        {"hour": hour, "lift": [0, 0.005 * share, 0.04 * share]}
        for hour, share in ((5.5, 1), (8, 0.3), (17.5, 0.3), (19.5, 1), (23, 0.5))
    ]
    air = atmosphere["air"]
    air["fog"].update(density=0.3, height=14)
    air["fog"]["hours"]["keys"] = [[1, 0.1], [5.5, 1], [6.5, 1], [8.5, 0], [21, 0], [23, 0.1]]
    air["shafts"]["hours"]["keys"] = [[5.5, 0], [7, 1], [9, 0], [17, 0], [18.3, 0.6], [19.5, 0]]
    air["clouds"]["cover"] = 0.3
    atmosphere["elements"]["stars"]["strength"] = 1
    atmosphere["elements"]["dawnWashes"]["strength"] = 0.45
    lamps = next(each for each in atmosphere["schedules"] if each["name"] == "DuskToDawn")
    lamps["level"]["keys"] = [[6.3, 1], [7.3, 0], [17.8, 0], [18.8, 1]]
    particles = {particle["name"]: particle for particle in atmosphere["particles"]}
    firefly = particles["Firefly"]
    firefly["shape"]["palette"] = [{"color": [1, 0.95, 0.25], "weight": 1}]
    firefly["glow"]["dayNight"] = [0, 2.5]
    firefly["birth"]["rate"] = 4
    firefly["shape"]["size"] = [4, 6]
    firefly["glow"]["opacity"] = [1, 1]
    smoke = particles["Smoke"]
    smoke["birth"].update(rate=12, life=[3, 4.5])
    smoke["shape"].update(size=[5, 8], growth=2.5)
    smoke["motion"].update(velocityY=[-12, -8], wind=[6, 6], driftX=[3, 0.9, 1.5, 2.1])
    result: Document = atmosphere
    return result


def indoors(default: Path, ambient: list[float]) -> Document:
    """The same light at every hour."""
    atmosphere = _base(default)
    atmosphere["sky"] = [{"hour": 0, "ambient": ambient, "sky": [0.03, 0.03, 0.06]}]
    atmosphere["ambientStreams"] = []
    atmosphere["air"]["shafts"]["windows"] = 2.5
    result: Document = atmosphere
    return result
