"""Walk sheets: standing and two strides across; facing up, down, left and right down the rows.

Letters: H h d hair, s S skin, e eye, r cheek, C c D coat, A a trim, p P legs, b B boots,
T t u hat.
"""

from dataclasses import dataclass

from canvas import Canvas
from palette import (
    CLAY,
    INK,
    LEAF,
    PINE,
    PLASTER,
    ROSE,
    SKIN,
    SLATE,
    STONE,
    STRAW,
    WATER,
    WOOD,
    Ramp,
)  # fmt: skip

_FRAME = 32
# Each picture has a view for facing up, down and left; facing right mirrors the last.
Views = tuple[str, str, str]

_HEAD: Views = (
    """...hhhhhh... .hhHHHhhhhd. .hHHHhhHhhd. hhHhhhhhhhdd hhhhhhhhhhdd
       hhhhhhhhhddd dhhdhhhdhddd SdhdhdhddddS .dddddddddd. ...SSSSSS...""",
    """...hhhhhh... .hhHHHhhhhd. .hHHHhhHhhd. hhHhhhhhhhdd hhhhdhhhdhdd
       hhdSSdhSSSdd dhSessssesdd SdsessssesdS .SrssssssrS. ..SSssssSS..""",
    """...hhhhhh... .hhHHHHhhhd. hhHHhhhhhhd. hHhhhhhhhhdd hhdhhdhhhhdd
       .dSdSSdhhhdd .ssessdhhddd .ssesssSdddd .sssrsSdddd. ..SsssSSd...""",
)
_TORSO: Views = (
    "..aAAAAAAa.. ..CccaAccD.. ..CccaaccD.. ..CccccccD.. ..BBBBBBBB.. ..cccccDDD..",
    "..aAAAAAAa.. ..CcaAAacD.. ..CCccAacD.. ..CccccccD.. ..BBBTTBBB.. ..cccDDccD..",
    "...AAAAaaA.. ...AacccDaa. ...CccccD... ...CccccD... ...TBBBBB... ...ccccDD...",
)
_FRONT_ARMS = (
    "............ .C........D. CD........DD cD........DD ss........sS",
    "............ .C........D. CD........DD sS........DD ..........DD ..........sS",
    "............ .C........D. CD........DD cD........sS cD.......... ss..........",
)
_SIDE_ARMS = (
    "............ .....CC..... .....CD..... .....CD..... .....ss.....",
    "............ .....CC..... ...CCD...... ..ssD....... ............",
    "............ ......CC.... .......CD... ........Cs.. .........S..",
)
_FRONT_LEGS = (
    "..ppP..ppP.. ..ppP..ppP.. ..bbB..bbB.. ..bbB..bbB..",
    "..ppP..ppP.. ..ppP..BBB.. ..bbB....... ..bbB.......",
    "..ppP..ppP.. ..BBB..ppP.. .......bbB.. .......bbB..",
)
_SIDE_LEGS = (
    "....pppP.... ....pppP.... ....bbbB.... ...bbbbB....",
    "...PPpppp... ..PPP..ppb.. ..BB....bbB. .BBB....bB..",
    "...pppPPP... ..ppp..PPB.. ..bb....BBB. .bbb....BB..",
)
_CROWN = "...TTTTtt... .TTTTTttttu. .TTTtttttuu. . . ."
_BRIM = ".TTaaaaaaaaaatu. TTTTTTTTtttttttu .ttttttttuuuuuu."
_HAT_AND_BEARD: Views = (
    _CROWN,
    f"{_CROWN} {'. ' * 2} .hhHHSSHHhd. ..hHHHHHhd.. ....hHhd....",
    f"{_CROWN} {'. ' * 2} .HHhhhd..... .hHHhd...... ..hhd.......",
)
_LONG_HAIR: Views = (
    """. . . . . . .
       hhhdhhhdhddd hhhhhhhhhhdd .dhhTTTThdd. ...dhHhhd... ....hHhd.... .....hd.....""",
    """. .......TT... ......TttT.. .......TT... . . .
       hd........dd hd........dd hd........dd .d........d.""",
    """. ......TT.... .....TttT... ......TT.... . . .
       .......hhhdd .......hhhdd ........hhdd ........hhd. .........d..""",
)
_APRON = ". . . ....AAAa.... ...aaaaaaa.. ..CAAAAAaD.. .CcAAAAAacD. .CccaaaaccD."
_SKIRT: Views = (
    ". . . . ..aaaAAaaa.. ..CccaaccD.. .CcccccccDD. .CccDccDcDD.",
    _APRON,
    ". . . . ...aaaaaaA.. ..AAccccD... ..AAccccDD.. ..aaccDcDD..",
)
_LANTERN = ".bb. bbbb ywwy ywwy bbbb"
_LANTERN_X = (21, 7, 8)
_NOTHING: Views = ("", "", "")


@dataclass(frozen=True)
class Outfit:
    """Each ramp holds three colours, dark to light."""

    hair: Ramp
    coat: Ramp
    trim: Ramp
    hat: Ramp = STRAW[2:]
    headwear: Views = _NOTHING
    overclothes: Views = _NOTHING
    brim: bool = False
    lantern: bool = False


PLAYER = Outfit(hair=WOOD[1:4], coat=WATER[1:4], trim=CLAY[1:4])
MILLER = Outfit(hair=STONE[3:], coat=PINE[2:5], trim=WOOD[1:4], headwear=_HAT_AND_BEARD, brim=True)
BAKER = Outfit(hair=CLAY[2:], coat=ROSE[1:4], trim=PLASTER[1:], headwear=_LONG_HAIR, overclothes=_SKIRT)
FISHER = Outfit(hair=CLAY[1:4], coat=STRAW[2:], trim=SLATE[1:4], hat=SLATE[2:], brim=True,
                headwear=(_CROWN, _CROWN, _CROWN))  # fmt: skip
HERBALIST = Outfit(hair=SLATE[:3], coat=LEAF[2:5], trim=STRAW[2:], hat=ROSE[3:],
                   headwear=_LONG_HAIR, overclothes=_SKIRT)  # fmt: skip
WATCHMAN = Outfit(hair=STONE[2:5], coat=SLATE[1:4], trim=CLAY[1:4], hat=SLATE[:3], brim=True,
                  headwear=_HAT_AND_BEARD, lantern=True)  # fmt: skip


def _frame(outfit: Outfit, view: int, pose: int) -> Canvas:
    legend = {
        **dict(zip("dhH", outfit.hair)),
        **dict(zip("DcC", outfit.coat)),
        **dict(zip("aA", outfit.trim[1:])),
        **dict(zip("utT", outfit.hat)),
        **dict(zip("SsPpBb", (*SKIN, *SLATE[1:3], *WOOD[1:3]))),
        "e": INK,
        "r": ROSE[4],
    }
    arms, legs = (_SIDE_ARMS, _SIDE_LEGS) if view == 2 else (_FRONT_ARMS, _FRONT_LEGS)
    top = 11 + (view == 2 and pose > 0)  # Seen from the side, the body dips in mid-stride.
    frame = Canvas(_FRAME, _FRAME).draw(10, 27, legs[pose], legend)
    for picture in (_TORSO[view], outfit.overclothes[view], arms[pose]):
        frame.draw(10, top + 10, picture, legend)
    for picture in (_HEAD[view], outfit.headwear[view]):
        frame.draw(10, top, picture, legend)
    if outfit.brim:
        frame.draw(8, top + 3, _BRIM, legend)
    if outfit.lantern:
        frame.draw(_LANTERN_X[view], top + 12, _LANTERN, {"b": STONE[1], "y": STRAW[4], "w": PLASTER[3]})
    return frame.outline(INK)


def walk_sheet(outfit: Outfit) -> Canvas:
    sheet = Canvas(3 * _FRAME, 4 * _FRAME)
    for pose in range(3):
        up, down, left = (_frame(outfit, view, pose) for view in range(3))
        for row, frame in enumerate((up, down, left, left.mirrored())):
            sheet.paste(frame, pose * _FRAME, row * _FRAME)
    return sheet
