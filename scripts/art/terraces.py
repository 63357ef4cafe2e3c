"""Raised ground, laid by the same rule as the editor's cliff brush."""

from collections.abc import Set as AbstractSet

from areas import box
from canvas import TILE, Cell
from tilemap import CLIFFS, TileMap

HEIGHT = 2 * TILE
_STEPS = (7, 13, 19, 26)


def raise_terrace(level: TileMap, cliff: str, area: AbstractSet[Cell]) -> set[Cell]:
    """Returns the cells of its rim and faces."""

    def is_low(x: int, y: int) -> bool:
        return (min(max(x, 0), level.width - 1), min(max(y, 0), level.height - 1)) not in area

    def is_off(x: int, y: int) -> bool:
        return any(is_low(x, y + step) for step in range(3))

    def third(before: bool, after: bool) -> int:
        return 0 if before else 1 + after

    art, tiles = level.kit.art[cliff], level.layers[CLIFFS]
    for x, y in sorted(area):
        if is_off(x, y):
            column, row = third(is_low(x - 1, y), is_low(x + 1, y)), int(is_low(x, y + 1))
            beside = [dx for dx in (1, -1) if not is_off(x + dx, y)]
            if column == 1 and not row and beside:
                tiles[x, y] = art.tile(3 + (beside[0] < 0), 2)
            else:
                column = (1, 3, 4)[(x * x // 3 + x) % 3] if column == 1 else column
                tiles[x, y] = art.tile(column, 3 + row)
            continue
        piece = third(is_off(x - 1, y), is_off(x + 1, y)), third(is_low(x, y - 1), is_off(x, y + 1))
        holes = [(dx, dy) for dy in (1, -1) for dx in (1, -1) if is_off(x + dx, y + dy)]
        # Beside a step of one row, the face's sweep of turf stands for the rim.
        if piece[1] == 2 and not is_low(x - 1, y + 1) and not is_low(x + 1, y + 1):
            piece = 1, 2
        if piece != (1, 1):
            tiles[x, y] = art.tile(*piece)
        elif holes:
            tiles[x, y] = art.tile(3 + (holes[0][0] < 0), int(holes[0][1] < 0))
    level.mark(area, elevation=HEIGHT)
    return set(tiles)


def cut_stairs(level: TileMap, x: int, foot: int) -> set[Cell]:
    """A flight through the face whose lower row is `foot`."""
    level.paint(CLIFFS, "stairs", x, foot + 1)
    for step, elevation in enumerate(_STEPS):
        y = foot + 1 - step
        level.mark(box(x, y, x + 2, y), elevation=elevation, ramp=True)
    return box(x, foot - 3, x + 2, foot + 2)
