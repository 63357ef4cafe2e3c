"""Particles of weather, plants and fire."""

from particle_frames import Animation, half, mirrored, still, swinging, turning, whole


def flake() -> Animation:
    return still(
        whole(
            """....#.#.... .##..#..##. .##.o#o.##. ...#.#.#... #.o.###.o.# .#########.
               #.o.###.o.# ...#.#.#... .##.o#o.##. .##..#..##. ....#.#...."""
        )
    )


def leaf() -> Animation:
    flat = whole(
        """.......##### ....######xo ...######xoo ..######xooo ..#####xooo. .#####xoooo.
           .####xooooo. .###xooooo.. ..#xoooooo.. ..xxoooo.... .xx......... xx.........."""
    )
    curled = whole(
        """..........## .......####o .....####xoo ....####xoo. ...####xooo. ..####xooo..
           ..###xoooo.. ..##xoooo... ..#xooo..... ..xxo....... .xx......... xx.........."""
    )
    level = whole(
        """.....####... ...#######.. ..#########. xxxxxxxxx### xxoooooooooo ...ooooooo..
           ....oooo...."""
    )
    return swinging(curled, flat, level)


def petal() -> Animation:
    upright = half("..#. .##. .### #### #### #### o##o o##o .ooo .ooo ..ox ...x")
    leaning = whole(
        """......###... ....#####... ...#####..#. ..########## ..########## .##########.
           .###o######. .o#o######.. .ooo####o... .oooo#oo.... .xxoooo..... xx.........."""
    )
    return swinging(leaning, upright, mirrored(leaning))


def chip() -> Animation:
    return turning(
        whole(
            """....##...... ...####..#o. .#######o#o. ######ooooo. .####ooooo.. ..##oooxooox
               .###ooxxooxx ##oooooooxx. .oooo.ooxx.. ..oo..oxxxx. ..o...xxx... .......x...."""
        )
    )


def flame() -> Animation:
    base = ".xoo####oox. .xo######ox. .xo######ox. ..xo####ox.. ...xoooox..."
    tall = whole(
        """......x..... .....xx..... ....xox..... ...xooox.... ...xoooox... ..xoo#ooox..
           .xxoo##ooxx. """
        + base
    )
    forked = whole(
        """........x... .......xx... .....xxox... ..x.xooox... ..xxooooox.. .xxooo#oox..
           .xooo###oox. """
        + base
    )
    return [tall, forked, mirrored(tall), mirrored(forked)]


def spark() -> Animation:
    return turning(
        whole(
            """....o....... ....#o....o. o...##..o#.. .#o.##o##o.. ..#######... ...######oo.
               ..o########o o########... ....#####... ...##o.###.. ..o#....o#.. ..o.......o."""
        )
    )


def bolt() -> Animation:
    broad = whole(
        """......####o. .....####o.. ....####o... ...####o.... ..#########o .#########o.
           .....####o.. ....####o... ....###o.... ...##o...... ..##o....... ..#........."""
    )
    jagged = whole(
        """..###o...... ...###o..... ....###o.... .....####o.. ...######o.. .####o......
           ..####o..... ....####o... ......####o. .....###o... ....##o..... ....#......."""
    )
    forked = whole(
        """.......###o. .....####o.. ...####o.... ..####o..... ...######o.. .....#####o.
           ....###o.##o ..###o...##. .###o...##.. ..###o...#o. ..##o.....#. .#.........."""
    )
    slanted = whole(
        """###o........ .####o...... ..####o..... ...####o.... ....#####o.. .#########o.
           ..#####o.... ....####o... ......###o.. .......###o. .........##o ...........#"""
    )
    return [broad, jagged, forked, slanted]


def swoosh() -> Animation:
    """A bright gust runs along the curl. Uprights are thin because the sprite is stretched."""
    curl = """........###. .......##.## .......#...# .......##..# ..........## .##########.
              ##########.. ............ ..#######... .#########.. .........#.. .......###.."""

    def gust(column: int) -> str:
        return " ".join(
            "".join("o" if letter == "#" and (x - column) % len(row) >= 6 else letter for x, letter in enumerate(row))
            for row in curl.split()
        )

    return [whole(gust(column)) for column in (0, 3, 6, 9)]


def splash() -> Animation:
    """Played once. The ring is centred on the cell's eighth row."""
    pictures = (
        "...... ...... ...... .....o .....# ...o.# ...### ..##:: ...### ...... ...... ......",
        "...... .....# .....# ..#... ..##.. ...... ..oooo .##::: ..#### ...... ...... ......",
        ".....# .....o ##.... o#.... ...... ...ooo .oo::: ##:::: .##::: ...### ...... ......",
        "...... ...... .....+ +..... ...... ..++++ ++.... o..... oo.... ..oooo ...... ......",
    )
    return [half(picture) for picture in pictures]
