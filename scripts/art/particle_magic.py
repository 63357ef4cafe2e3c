"""Particles of spells and curses."""

from particle_frames import Animation, half, over, quarter, still, swinging, turning, whole


def sigil() -> Animation:
    circle = quarter("...ooo ..oo:: .o:::: oo:::: o::::: o:::::")
    triangle = half(".....# .....# ....## ....#. ...##. ...#.. ..##.. .##... .##### ...... ...... ......")
    return still(over(circle, triangle))


def glyph() -> Animation:
    pictures = (
        """..######.... .##oooo##... ##o....o##.. ##..##..##.. .o..##..##.. ....o#####..
           .....ooo##.. ........##.. .##.....##.. .##....###.# ..######o### ...oooo..ooo""",
        """....###..... ....ooo..... ............ ##...##...## ##...##...## ##...##...##
           o##########o .oooo##oooo. .....##..... .##..##..... .o####o..... ..oooo......""",
        """.##########. ##ooo##oooo. oo...##..... ....##o..##. ...##o...##. ..##o.......
           ..########.. ..oooooo###. .........##. .##.....###. .o########o. ..oooooooo..""",
        """.......####. ......##oo## ......##..oo ..######.... .##ooo####.. ##o...##o##.
           ##....##.o## o##..##o..## .o####o...## ..oooo...##o ......####o. ......oooo..""",
    )
    return [whole(picture) for picture in pictures]


def rune() -> Animation:
    pictures = (
        """##...##..## ##..###.##o ##.##o.##o. ####o.##o.. ###o.##o... ##..##o....
           ##.##o..... ####o...... ###o....... ##o........ ##......... oo.........""",
        """###....... #####..... ##oo###... ##..oo###. ##....o### ##..####oo
           #####ooo.. ##o###.... ##.oo##... ##...o##.. ##....o### oo.....ooo""",
    )
    return [
        *(whole(picture) for picture in pictures),
        quarter(".....# .....# ....## ...##o ..##.. .##..."),
        quarter("##.... ###... ####.. ##o##. ##.o## ##..o#"),
    ]


def hexagon() -> Animation:
    rim = ".....# ...### .####. .##... "
    return swinging(
        quarter(rim + ".##... .##..#"),
        quarter(rim + ".##..: .##.:#"),
        quarter(rim + ".##..+ .##.+#"),
    )


def skull() -> Animation:
    head = "..o### .##### o##### ##oo## #o...# #o...# ##..## o####. .oo##. "
    shut = half(head + "...### ...#x# ...#x#")
    gaping = half(head + "...#x# ...... ...ooo")
    return [shut, shut, gaping, gaping]


def ring() -> Animation:
    """The centre is near black, so that it stays dark under any tint."""
    inks = {"#": "#ffffff", "o": "#c8c8c8", "x": "#707070", "k": "#141414"}
    return turning(
        whole(
            """....####.... ..########.. .####oooo##. .##oxkkxoo#. ###xkkkkxo## ##okkkkkko##
               ##okkkkkkxo# ##oxkkkkxxo# .#ooxkkxxo#. .##oooxxo##. ..####oo##.. ....####....""",
            inks,
        )
    )


def spiral() -> Animation:
    return turning(
        whole(
            """...#####o... .#########o. .##o....o##o ##o.......oo ##..o###.... ##..#####o..
               ##..##.o##.. ##o.....##.. o##....o##.. .###oo###o.. ..######o... ....ooo....."""
        )
    )


def z() -> Animation:
    return still(
        whole(
            """############ ############ ooooooo####o ......####o. .....####o.. ....####o...
               ...####o.... ..####o..... .####o...... ############ ############ oooooooooooo"""
        )
    )
