"""Particles of treasure and celebration."""

from particle_frames import Animation, mirrored, over, quarter, whole


def bubble() -> Animation:
    highlight = whole("..##.... .###.... .#...... ........ ........ ......+. .....+.. ........")
    rims = (
        "....oo ..oo:: .o:::: .o:::: o::::: o:::::",
        "...ooo .oo::: oo:::: o::::: o:::::",
        "...oo .oo:: .o::: o:::: o:::: o::::",
    )
    round_, wide, tall = (over(quarter(rim), highlight) for rim in rims)
    return [round_, wide, round_, tall]


def coin() -> Animation:
    inks = {"d": "#a8621a", "g": "#e8a424", "y": "#ffd640", "w": "#fff6c0"}
    face = whole(
        """....gggg.... ..ggwwwwgg.. .gwwyyyyyyd. .gwyywgyyyd. gwyyywgyyygd gwyyywgyyygd
           gwyyywgyyygd gwyyywgyyygd .gyyywgyygd. .gyyyyyyggd. ..ddggggdd.. ....dddd....""",
        inks,
    )
    turned = whole(
        """..gggd.. .gwwygd. .gwyygd. gwywgygd gwywgygd gwywgygd
           gwywgygd gwywgygd gyywgygd .gyyygd. .gyyggd. ..dddd..""",
        inks,
    )
    edge = whole(".gg. gwyd gwwd gwwd gwyd gyyd gyyd gyyd gyyd gygd gggd .dd.", inks)
    return [face, turned, edge, mirrored(turned)]


def gem() -> Animation:
    inks = {"d": "#1c62c0", "b": "#28a4ec", "c": "#6ce4fc", "l": "#c4f8ff", "w": "#ffffff"}
    stone = """..cllllccb.. .cllcllcbcb. cllcllllcbcb llccllllcbbb bbbccccccddd .cbbccccbdd.
               ..cbccccdd.. ...cbccbd... ....bccd.... .....bd....."""

    def glint(diagonal: int) -> str:
        return " ".join(
            "".join("w" if letter != "." and 0 <= x + y - diagonal < 2 else letter for x, letter in enumerate(row))
            for y, row in enumerate(stone.split())
        )

    return [whole(picture, inks) for picture in (stone, glint(4), glint(8), glint(12))]


def paper() -> Animation:
    flat = whole("############ " * 6 + "oooooooooooo")
    tilted = whole(
        """.......#.... ......###... .....#####.. ....#######. ...########o ..########o.
           .########o.. ########o... .o#####o.... ..o###o..... ...o#o...... ....o......."""
    )
    edge = whole("..oooooooooo .oooooooooo. .xxxxxxxxxx. xxxxxxxxxx..").rotate(90)
    return [flat, mirrored(tilted), edge, tilted]


def heart() -> Animation:
    inks = {"d": "#b01838", "r": "#f43448", "p": "#ff98a0", "w": "#fff0f0"}
    full = whole(
        """.rrrr..rrrr. rrpprrrrrrrd rpwprrrrrrrd rpprrrrrrrrd rrrrrrrrrrrd rrrrrrrrrrdd
           .rrrrrrrrdd. ..rrrrrrdd.. ...rrrrdd... ....rrdd.... .....dd.....""",
        inks,
    )
    small = whole(
        """.rrr..rrr. rpwrrrrrrd rpprrrrrrd rrrrrrrrrd rrrrrrrrdd .rrrrrrdd.
           ..rrrrdd.. ...rrdd... ....dd....""",
        inks,
    )
    return [full, full, small, small]
