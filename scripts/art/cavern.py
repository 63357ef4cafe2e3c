"""The cave set: floor, walls, crystals and what else is found underground."""

from random import Random

from canvas import TILE, Canvas, digits
from cliffs import CAVERN, add_cliff
from lights import magic
from palette import AZURE, JADE, PINE, SHALE, STONE, VIOLET, Ramp, tone
from plant_shapes import mushrooms
from rock_shapes import BOULDER, GREAT_CLUSTER, GREAT_ROCK, SMALL_CLUSTER, crystals, rock, stalagmite
from sheet import Sheet
from stonework import boulder, facet, repeated
from terrain import Patch, add_corner_set

_GRIT = (".44. 4332 .22.", "4 2", "22.. ..22 ...2", "44 22", "2.2", "444. ...4")
_SLABS = repeated(((3, 4), (11.5, 2.5), (7, 11), (14.5, 11)))
# Each shard's foot from the middle, its lean, its half width and its height.
Shards = tuple[tuple[float, float, float, int], ...]
_LARGE: Shards = (
    (-5, -0.35, 3, 20), (5, 0.3, 3.5, 23), (0, -0.04, 4.5, 30), (-7, -0.6, 2.5, 10),
    (5, 0.7, 2.5, 11),
)  # fmt: skip
_SMALL: Shards = ((-2, -0.4, 2, 9), (1, 0.1, 2.6, 14), (3, 0.5, 1.8, 6))
_MUSHROOMS = ".2332...... 232221..... 111111.232. ..ss..23221 ..ss..11111 ..ss....s.. ..ss....s.."


def _floor(seed: int) -> Canvas:
    random = Random(seed)
    floor = Canvas(fill=SHALE[3])
    for _ in range(1 + seed % 3):
        floor.draw(random.randrange(12), random.randrange(13), random.choice(_GRIT), digits(SHALE))
    return floor


def _slabs(patch: Patch) -> Canvas:
    tile = Canvas()
    for x, y in tile.points():
        place = facet(x, y, _SLABS, 0.8)
        if patch.depth(*_SLABS[place.stone]) > -1 and place.joint > 0.9:
            level = 4 if place.joint > 2.2 else 2 if place.dy > 0 else 4 + (place.dx < 0)
            tile.put(x, y, SHALE[level], (place.dx / 14, place.dy / 14))
    return tile


def _moss(patch: Patch) -> Canvas:
    random = Random(patch.mask + 16 * patch.variant)
    tile = Canvas()
    for x, y in tile.points():
        depth = patch.depth(x, y) + (x // 2 * 5 + y // 2 * 3) % 4 - 1
        if depth > 0:
            tile.put(x, y, PINE[2 + (depth > 2 and random.random() < 0.06)])
    return tile


def _crystals(size: int, shards: Shards, ramp: Ramp) -> Canvas:
    art = Canvas(size, size)
    for foot, lean, half, height in shards:
        shard = Canvas(size, size)
        for x, y in shard.points():
            up = size - 2 - y
            across = (x + 0.5 - size / 2 - foot - lean * up) / half
            to_tip = (height - up) / (1.5 * half)
            if up >= 0 and abs(across) < min(1, to_tip):
                level = (2 if across < -0.1 else 1) + (to_tip < 1.2 - abs(across) / 3) - (up < height / 5)
                shard.put(x, y, ramp[3 if -0.4 < across < -0.1 and up > height / 3 else level])
        art.paste(shard.outline(ramp[0]))
    return art


def _stalagmite() -> Canvas:
    art = Canvas(TILE, 2 * TILE)
    for middle, top, reach in ((7, 5, 5.5), (11, 19, 3.5)):
        for x, y in art.points():
            across = (x - middle) / (0.6 + reach * max(0, y - top) / (30 - top))
            if top <= y < 31 and abs(across) < 1:
                art.put(
                    x,
                    y,
                    tone(SHALE, 3.8 - 1.4 * across - ((y + x // 3) % 6 == 0)),
                    (0.7 * across, -0.2),
                )
    return art.outline(SHALE[1])


def add_tiles(sheet: Sheet) -> None:
    for index in range(6):
        sheet.add(f"cave floor {index}", _floor(index))
    sheet.add("cave dark", CAVERN.top)
    rubble = boulder(TILE, TILE, 9, SHALE, 1)
    sheet.add_body("rubble", rubble, parts=rock(rubble, BOULDER, SHALE), collision=True)
    colors = {"blue": AZURE, "violet": VIOLET, "green": JADE}
    for name, ramp in colors.items():
        small, light = _crystals(TILE, _SMALL, ramp), magic(8, ramp[2], 48, 0.7)
        shards = crystals(small, SMALL_CLUSTER, ramp)
        sheet.add_body(f"{name} crystal", small, parts=shards, collision=True, light=light)
    caps = Canvas().draw(2, 8, _MUSHROOMS, {**digits(JADE), "s": STONE[4]})
    group = mushrooms(caps, ((5, 3, 6, 4), (10.5, 1.5, 5, 2)), JADE[1:], STONE[4])
    sheet.add_body("glowcaps", caps, parts=group, solid=False, light=magic(8, JADE[2], 32, 0.6))
    sheet.start_section()
    add_corner_set(sheet, "Cave slabs", SHALE[4], _slabs)
    add_corner_set(sheet, "Moss", PINE[2], _moss)
    add_cliff(sheet, CAVERN)
    for name, ramp in colors.items():
        great = _crystals(2 * TILE, _LARGE, ramp)
        body = sheet.add_body(f"Great {name} crystal", great, parts=crystals(great, GREAT_CLUSTER, ramp))
        sheet.describe(body, 0, 1, light=magic(15, ramp[2], 112, 1.5, height=22))
    sheet.add_body("Stalagmite", _stalagmite(), parts=stalagmite())
    stone = boulder(32, 32, 19, SHALE, 3)
    sheet.add_body("Cave rock", stone, parts=rock(stone, GREAT_ROCK, SHALE))
