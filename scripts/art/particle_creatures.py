"""Particles that fly."""

from particle_frames import Animation, half, swinging, whole


def ghost() -> Animation:
    body = """....####.... ..########.. .#########o. .##..##..#o. .##..##..#o. ###..##..##o
              ###########o #####..####o .####..###o. .#########o. """
    hems = (
        ".#o#####ooo. .o..oo..oo..",
        ".##o####ooo. .oo..oo..oo.",
        ".###o###ooo. ..oo..oo..o.",
        ".##o####ooo. .oo..oo..oo.",
    )
    return [whole(body + hem) for hem in hems]


def fairy() -> Animation:
    pictures = (
        ".oo... .oxo.. .oxxo. ..oxo. ...oo# ....## ...### ...### ..ox## .oxo.# .oo... ......",
        "...... oo.... oxoo.. oxxxo. .ooxo# ....## ...### ...### .oox## oxxo.# .oo... ......",
        "...... ...... ...... ooo... oxxoo# .oxx## ...### ...### ..ox## ..oxo# ..oo.. ......",
    )
    return swinging(*(half(picture) for picture in pictures))


def butterfly() -> Animation:
    inks = {"k": "#3a2030", "d": "#c04a1c", "a": "#ff9226", "y": "#ffd95a", "w": "#fff8e0"}
    pictures = (
        "....k. ddd..k dwadd. dayyak dayyak .daaak ..ddak .daaak .dayak .dwad. ..dd.. ......",
        "....k. .dd..k .dwd.. .dayak .dayak ..daak ...dak ..daak ..dyak ..dwd. ...d.. ......",
        "....k. ...d.k ...dd. ...dyk ...dyk ...dak ....dk ...dak ...dak ...dd. ....d. ......",
    )
    return swinging(*(half(picture, inks) for picture in pictures))


def bat() -> Animation:
    inks = {"k": "#2a1642", "v": "#4e2c7c", "l": "#8660bc", "e": "#ffe066"}
    pictures = (
        "l..... ll.... vll.l. vvl.vl vvvlev vvvvvv v.vvvk ...vkk ....kk ....k. ...... ......",
        "...... ...... ....l. .ll.vl lvvlev vvvvvv vvvvvk v.v.kk ....kk ....k. ...... ......",
        "...... ....l. ....vl ....ev ..llvv .lvvvk lvvvkk lvv.kk vv..k. vv.... v..... ......",
    )
    return swinging(*(half(picture, inks) for picture in pictures))
