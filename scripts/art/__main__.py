"""Writes the Riverside sample project, the default walker sheet and the particle sheet.

Run `python3 scripts/art` (needs Pillow), then Lamplight's `fmt` to lay out the JSON.
"""

import json
from pathlib import Path

from PIL import Image

import atmospheres
import barriers
import bridge
import buildings
import cat_model
import cavern
import characters
import cliffs
import country
import east_road
import festive
import fires
import furniture
import grass
import hut
import interiors
import lava
import mine
import particles
import paths
import plants
import prefabs
import props
import rooms
import towers
import trees
import village
import water
import windmill_model
from canvas import TILE
from light_presets import PRESETS
from sheet import Document, Kit, Sheet

_REPOSITORY = Path(__file__).resolve().parents[2]
_ASSETS = _REPOSITORY / "assets"
_PROJECT = _REPOSITORY / "projects" / "riverside"
# Each tileset's name, when its emissive image shows, and what fills it from the top down.
_TILESETS = (
    ("Land", "DuskToDawn", (grass.add_tiles, paths.add_tiles, cliffs.add_tiles)),
    ("Water", "DuskToDawn", (water.add_tiles,)),
    ("Plants", "DuskToDawn", (plants.add_tiles, trees.add_tiles)),
    ("Village", "DuskToDawn", (
        props.add_tiles, festive.add_tiles, country.add_tiles, fires.add_tiles,
        barriers.add_tiles, bridge.add_tiles,
    )),
    ("Buildings", "DuskToDawn", (buildings.add_tiles, towers.add_tiles)),
    ("Interior", "AlwaysOn", (rooms.add_tiles, furniture.add_tiles, rooms.add_corner)),
    ("Cave", "AlwaysOn", (cavern.add_tiles,)),
)  # fmt: skip
# This art goes below a sheet's cladding, so that the tiles above it keep their places.
_APPENDED = {"Buildings": (hut.add_tiles,), "Cave": (lava.add_tiles, mine.add_tiles)}
_PEOPLE = {
    "player": characters.PLAYER,
    "miller": characters.MILLER,
    "baker": characters.BAKER,
    "fisher": characters.FISHER,
    "herbalist": characters.HERBALIST,
    "watchman": characters.WATCHMAN,
}


def _write(name: str, content: Image.Image | Document | bytes) -> str:
    path = _PROJECT / name
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, Image.Image):
        content.save(path, optimize=True)
    elif isinstance(content, bytes):
        path.write_bytes(content)
    else:
        path.write_text(json.dumps(content) + "\n", encoding="utf-8")
    return name


def _write_tileset(sheet: Sheet) -> Document:
    """Returns its entry in the project file."""
    stem, picture = sheet.name.lower(), sheet.picture()
    surfaces: Document = {
        kind: _write(f"images/{stem}-{kind}.png", image)
        for kind, image in (
            ("normal", picture.normal_image()),
            ("emissive", picture.emissive_image()),
        )
        if image.getbbox()
    }
    document = sheet.document(_write(f"images/{stem}.png", picture.image()), surfaces)
    return {"id": sheet.id, "path": _write(f"tilesets/{stem}.tileset.json", document)}


def _write_atmospheres() -> None:
    default = _ASSETS / "default.atmosphere.json"
    for name, atmosphere in (
        ("riverside", atmospheres.outdoors(default)),
        ("the-inn", atmospheres.indoors(default, [0.45, 0.48, 0.62])),
        ("the-crystal-cave", atmospheres.indoors(default, [0.46, 0.48, 0.62])),
    ):
        _write(f"atmospheres/{name}.atmosphere.json", atmosphere)


def main() -> None:
    kit, tilesets = Kit(), []
    for id_, (name, schedule, painters) in enumerate(_TILESETS, start=1):
        sheet = Sheet(kit, id_, name, schedule)
        for batch in (painters, _APPENDED.get(name, ())):
            sheet.start_section()
            for add_tiles in batch:
                add_tiles(sheet)
            sheet.add_cladding()
        tilesets.append(_write_tileset(sheet))
    project = {"formatVersion": 1, "type": "lamplight-project", "name": "Riverside", "lightPresets": PRESETS}
    outdoors = [village.compose(kit), east_road.compose(kit)]
    places, x = [], 0
    for level in outdoors:
        size = {"width": level.width * TILE, "height": level.height * TILE}
        places.append({"map": level.file("map"), "world": "The valley", "x": x, "y": 0, **size})
        x += size["width"]
    _write("lamplight.json", {**project, "tilesets": tilesets, "ruleSets": [east_road.rule_set(kit)], "places": places})
    for level in (*outdoors, interiors.cave(kit)):
        _write(level.file("map"), level.document())
    _write("maps/the-inn.map.json", interiors.inn(kit).document())
    for prefab in prefabs.all_of(kit):
        _write(prefab.file("prefab"), prefab.document())
    _write_atmospheres()
    _write("models/windmill.glb", windmill_model.build())
    _write("models/cat.glb", cat_model.build())
    for name, outfit in _PEOPLE.items():
        _write(f"images/{name}.png", characters.walk_sheet(outfit).image())
    characters.walk_sheet(characters.PLAYER).image().save(_ASSETS / "walker.png", optimize=True)
    particles.sheet().save(_ASSETS / "particles.png", optimize=True)


if __name__ == "__main__":
    main()
