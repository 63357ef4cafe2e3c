"""The shapes of what stands on one post: lamps, the torch, the candle stand and the scarecrow."""

from assembly import Piece, assembled, flame_card, piece, screen, unseen
from canvas import Canvas, digits
from cladding import striped
from palette import CLAY, FLAME, GLOW, PLASTER, STONE, STRAW, WATER, WOOD
from parts import Part, clad

_NORTH = 3


def lamp_post(art: Canvas) -> list[Part]:
    pane = Canvas(8, 7, STONE[1]).paste(art.cropped(5, 14, 6, 4), 1, 2).paste(art.cropped(5, 14, 6, 2), 1)
    iron, bright = striped(STONE[2], STONE[1]), striped(STONE[2], STONE[2], STONE[3])
    return assembled(
        (16, 48),
        [
            piece("cylinder", (7, 9, 2, 2), 36.5, _NORTH, 2, bright, taper=0.5),
            piece("hipRoof", (3, 9, 10, 4), 34, _NORTH, 10, iron),
            piece("box", (3, 13, 10, 1), 33, _NORTH, 10, striped(STONE[1])),
            piece("box", (4, 14, 8, 5), 26, _NORTH, 8, pane, iron, footing=2),
            piece("cylinder", (6, 19, 4, 3), 23, _NORTH, 4, iron, taper=-1.5),
            piece("cylinder", (6, 22, 4, 19), 6, _NORTH, 4, iron, taper=0.7, height=17.5),
            piece("cylinder", (5, 41, 6, 1), 5, _NORTH, 6, bright),
            piece("cylinder", (6, 42, 4, 3), 2, _NORTH, 4, iron),
            piece("cylinder", (4, 45, 8, 2), 0, _NORTH, 8, bright, taper=1),
        ],
    )


def parapet_lantern(art: Canvas, wall: Canvas, thickness: int) -> list[Part]:
    """A small lamp on a length of `wall`."""
    pane = Canvas(6, 5, STONE[1]).paste(art.cropped(6, 6, 4, 4), 1)
    iron, north = striped(STONE[2], STONE[1]), thickness / 2
    slab = Piece("wall", (0, 18, 16, 14), (0, 0, 0), clad({"depth": thickness}, front=wall))
    return assembled(
        (16, 32),
        [
            piece("hipRoof", (4, 3, 8, 3), 25, north, 8, iron),
            piece("box", (5, 6, 6, 5), 20, north, 6, pane, iron),
            piece("cylinder", (6, 11, 4, 7), 13.5, north, 4, iron, taper=0.7),
            slab,
        ],
    )


def candle_stand(art: Canvas) -> list[Part]:
    brass, wood = striped(STRAW[3], WOOD[4]), striped(WOOD[4], WOOD[3])
    turned = [(5, 1, 0, 0.5, brass), (2, 7, 1, 0.4, wood), (5, 1, 8, 0, brass), (2, 3, 9, 0, striped(PLASTER[3]))]
    pieces = [
        unseen(piece("cylinder", (0, 0, width, height), up, _NORTH, width, skin, taper=taper), 7.5 - width / 2)
        for width, height, up, taper, skin in turned
    ]
    return assembled((16, 16), [*pieces, screen(art, leaving=GLOW), flame_card(art, (5, 0, 5, 4), GLOW, 11.5, _NORTH)])


def torch(art: Canvas) -> list[Part]:
    iron = striped(STONE[2], STONE[1], STONE[3])
    return assembled(
        (16, 32),
        [
            flame_card(art, (4, 2, 8, 11), FLAME, 17.5, _NORTH),
            piece("cylinder", (6, 13, 4, 3), 15, _NORTH, 4, iron, striped(FLAME[0], STONE[0], FLAME[1]), taper=-1.5),
            piece("cylinder", (6, 16, 4, 15), 0, _NORTH, 4, striped(WOOD[3], WOOD[2]), taper=0.5),
        ],
    )


def scarecrow() -> list[Part]:
    straw, sack = striped(STRAW[3], STRAW[4], STRAW[3], STRAW[2]), striped(WOOD[5], WOOD[6], WOOD[5])
    hat = Canvas(4, 3).paste(straw).paste(straw, 0, 1)
    hat.bands(0, 2, 4, CLAY[2])
    coat = Canvas(6, 7, WATER[2])
    coat.bands(0, 5, 6, WOOD[3])
    coat.rect(1, 2, 2, 2, WATER[3])
    face = Canvas(6, 5).draw(0, 0, "566654 666664 616614 666654 554455", digits(WOOD))
    head = piece("box", (5, 11, 6, 4), 16, _NORTH, 5, sack, footing=1)
    body = piece("box", (5, 15, 6, 7), 9, _NORTH, 4, coat, striped(CLAY[2]))
    return assembled(
        (16, 32),
        [
            piece("cylinder", (5, 7, 6, 3), 22, _NORTH + 0.5, 5, hat, straw, taper=1),
            piece("cylinder", (2, 10, 12, 1), 21, _NORTH + 0.5, 8, straw, taper=2),
            head.facing(front=face),
            piece("box", (1, 15, 14, 2), 13.3, _NORTH, 2, straw),
            piece("box", (3, 15, 10, 3), 12.8, _NORTH, 3, striped(WATER[2]), striped(WATER[3])),
            body.facing(front=body.region),
            unseen(piece("cylinder", (5, 0, 6, 2), 7, _NORTH, 4, straw, taper=0.5)),
            piece("cylinder", (6, 22, 4, 9), 0, _NORTH, 4, striped(WOOD[3], WOOD[2]), taper=0.6),
        ],
    )
