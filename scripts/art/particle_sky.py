"""Particles of the night sky."""

from PIL import ImageChops

from particle_frames import Animation, Frame, over, quarter, still, swinging, whole


def star() -> Animation:
    return swinging(
        quarter(".....# .....# ....o# ...o## ..o### ######"),
        quarter(".....o .....# .....# ....## ...### o#####"),
        quarter("...... .....o .....# ....o# ...o## .o####"),
    )


def constellation() -> Animation:
    """Each star flares in turn."""
    lines = whole(
        """............ ............ ....++...... ......++.... ............ .........+..
           .........+.. ........+... ............ ....+++..... ............ ............"""
    )

    def flaring(bright: int) -> Frame:
        frame = lines
        for index, offset in enumerate(((-3, -3), (4, -2), (-3, 4), (3, 4))):
            shape = "..o.. .+#+. o###o .+#+. ..o.." if index == bright else ".#. ### .#."
            frame = over(frame, ImageChops.offset(whole(shape), *offset))
        return frame

    return [flaring(index) for index in range(4)]


def planet() -> Animation:
    inks = {"d": "#a04858", "a": "#e87c48", "y": "#ffb868", "r": "#d8f4ff", "s": "#84b0e0"}
    return still(
        whole(
            """....yyya.sss ...yyyyaa..r ..yyyyaaad.r ..aaaaaaadrr ..yyyyaaarr. .saaaaarrr..
               ssaaarrrdd.. r.arrrddd... rrrrdddd.... .r..........""",
            inks,
        )
    )


def crescent() -> Animation:
    return still(
        whole(
            """....####.... ..####o..... .####o...... .###o....... ####o....... ####o.......
               ####o....... #####o.....# .#####o...## .######ooo#. ..########.. ....####...."""
        )
    )
