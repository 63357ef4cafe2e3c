"""What miners left in the cave: a lamp on a post, a lever and a pressure plate."""

from canvas import TILE, Canvas
from light_presets import MINE_LAMP, linked
from palette import WOOD
from parts import cut_out
from props import LEGEND, standing
from sheet import Sheet

MINE_LAMPS = "Mine lamps"
# The ground under the lamp, in px from the top left of its art.
LAMP_FOOT = (8, 30)
_LAMP = "..cb.. .dccb. bbbbbb biIIib bIJJIb bIJJIb biIihb .cbbb."
_LEVER = """
    ........RR. .......RyRr .......RRrr .......err. ......ed... .....ed.... ....ed..... ..eedbdec..
    .eddbbbdcc. .dccccccbb. 44444444443 32222222221
"""
_PLATE = """
    bbbbbbbbbbbbbb beeeeeeeeeeedb beyddddddddycb beddddccddddcb bedddceecdddcb beddceddecddcb
    bedddceecdddcb beddddccddddcb beyddddddddycb bdcccccccccccb baaaaaaaaaaaab bbbbbbbbbbbbbb
"""


def _lamp() -> Canvas:
    post = Canvas(TILE, 2 * TILE)
    post.stripes(7, 15, 14, WOOD[3], WOOD[2])
    return post.draw(5, 7, _LAMP, LEGEND).draw(5, 28, ".4332. 443221 322211", LEGEND).outline(WOOD[0])


def add_tiles(sheet: Sheet) -> None:
    light = linked(MINE_LAMP, MINE_LAMPS) | {"x": LAMP_FOOT[0], "y": LAMP_FOOT[1]}
    sheet.add_body("Mine lamp", _lamp(), parts=cut_out(_lamp(), 3), body_light=light)
    lever = standing(_LEVER)
    sheet.add_body("lever", lever, parts=cut_out(lever, 4), collision=True, material="metal")
    sheet.add("pressure plate", Canvas().draw(1, 2, _PLATE, LEGEND), material="metal")
