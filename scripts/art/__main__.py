"""Writes the Riverside sample project, the default walker sheet and the particle sheet.

Run `python3 scripts/art` (needs Pillow), then Lamplight's `fmt` to lay out the JSON.
"""

import json
from pathlib import Path

import barriers
import bridge
import buildings
import characters
import cliffs
import grass
import particles
import paths
import plants
import props
import trees
import village
import water
from canvas import Canvas
from sheet import Document, Sheet

_REPOSITORY = Path(__file__).resolve().parents[2]
_PROJECT = _REPOSITORY / "projects" / "riverside"
_TILESET = "tilesets/village.tileset.json"
_IMAGE = "images/village.png"
_GLOW = "images/village-emissive.png"


def _village_sheet() -> Sheet:
    sheet = Sheet(rows=28)
    grass.add_tiles(sheet, row=0)
    paths.add_tiles(sheet, row=1)
    water.add_tiles(sheet, row=5)
    cliffs.add_tiles(sheet, column=0, row=9)
    bridge.add_tiles(sheet, column=4, row=9)
    barriers.add_tiles(sheet, row=13)
    plants.add_tiles(sheet, row=14)
    trees.add_tiles(sheet, row=15)
    buildings.add_tiles(sheet, row=19)
    props.add_large_tiles(sheet, column=4, row=24)
    props.add_small_tiles(sheet, column=4, row=27)
    return sheet


def _write(path: Path, content: Canvas | Document) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, Canvas):
        content.image().save(path, optimize=True)
    else:
        path.write_text(json.dumps(content) + "\n", encoding="utf-8")


def main() -> None:
    sheet = _village_sheet()
    player = characters.walk_sheet(characters.PLAYER)
    files: dict[str, Canvas | Document] = {
        "lamplight.json": {
            "formatVersion": 1,
            "type": "lamplight-project",
            "name": "Riverside",
            "tilesets": [{"id": 1, "path": _TILESET}],
        },
        _TILESET: sheet.document("Village", _IMAGE, _GLOW),
        "maps/riverside.map.json": village.compose(sheet).document("Riverside"),
        _IMAGE: sheet.canvas,
        _GLOW: sheet.glow,
        "images/player.png": player,
        "images/villager-a.png": characters.walk_sheet(characters.MILLER),
        "images/villager-b.png": characters.walk_sheet(characters.BAKER),
    }
    for path, content in files.items():
        _write(_PROJECT / path, content)
    _write(_REPOSITORY / "assets" / "walker.png", player)
    particles.sheet().save(_REPOSITORY / "assets" / "particles.png", optimize=True)


if __name__ == "__main__":
    main()
