"""The palette: ramps run dark to light, from cool shadows to warm highlights."""

Color = tuple[int, int, int]
Ramp = tuple[Color, ...]


def _ramp(codes: str) -> Ramp:
    channels = (bytes.fromhex(code) for code in codes.split())
    return tuple((red, green, blue) for red, green, blue in channels)


INK: Color = (0x26, 0x1C, 0x30)
LEAF = _ramp("16303a 1f4a41 2c6a45 488f49 66a84f 92c25a c4dd78")
TURF = _ramp("2c6a45 3f7f4a 4f904d 5e9f50 72ae55 92c25a")
EARTH = _ramp("5a3530 7f5a45 9c7554 b58e63 c4a070 d9bb88")
SAND = _ramp("b58e63 c9ab78 d8bf8a e8d4a0")
ROCK = _ramp("2e2b42 4c4054 735c64 977b72 b69c84 d2bfa2")
FLAG = _ramp("484660 6c6676 8e868a a39a9a b8afa8")
SANDSTONE = _ramp("4c4054 735c64 977b72 c0a284 dcc29c f0dfb8")
PLUM = _ramp("38222b 553348 744658 96606a b88480")
SHALE = _ramp("15132a 242240 383858 505272 6c7190 9096ae")
PINE = _ramp("16303a 1b4248 245c52 35795a 559a64 88bf58")
WOOD = _ramp("38222b 5a3530 7f4f38 a67044 c79659 d9b170 ecd095")
STONE = _ramp("2e2b42 484660 676680 8b8898 aba6aa cec7bc")
WATER = _ramp("27467a 366c96 4286a6 54a2b6 7cc8d8 d3f0f0")
CLAY = _ramp("48202f 772f37 a5443c c9634a e58d5f")
STRAW = _ramp("5a3530 96663a c4953f e3bb55 f7df85")
ROSE = _ramp("48202f 7a3a62 ad567c d67f98 efaab4 fbd9d2")
PLASTER = _ramp("a08a85 c9b39c e8d8b8 faf1d8")
SLATE = _ramp("2e2b42 363f63 465a80 5f7b9c 88a3b8")
SKIN = _ramp("d38f72 f4c39a")

AUTUMN: Ramp = (CLAY[0], CLAY[1], CLAY[2], CLAY[3], CLAY[4], STRAW[3])
LIME: Ramp = (*LEAF[1:], STRAW[4])
TEAL: Ramp = (*PINE[:2], *_ramp("24666a 368884 5cab9a"))
GRASS = TURF[3]

# These ramps give off light: the emissive images hold exactly the px of their colours.
GLOW = _ramp("e8923c ffbe55 ffde86 fff6c8")
FLAME = _ramp("c8300c f06810 ffac1c ffe870")
AZURE = _ramp("1c4f9c 2488d0 48cdf0 c4f8ff")
VIOLET = _ramp("4a2a94 8a3fd0 d070f0 fbd0ff")
JADE = _ramp("146058 1fa070 5ce09a d0ffd8")
PANE = _ramp("f09434 ffb844 ffd468 ffeca0")
EMISSIVE = frozenset((*PANE, *GLOW, *FLAME, *AZURE, *VIOLET, *JADE))
# Glass is darker in the art than in the emissive image, or its own lamp would bleach it.
UNLIT = dict(zip((*PANE, *GLOW), (*SLATE[1:], STRAW[1], *STRAW[1:4])))


def tone(ramp: Ramp, level: float) -> Color:
    """The ramp's step nearest to `level`, clamped to its ends."""
    return ramp[max(0, min(len(ramp) - 1, round(level)))]


def shares(color: Color) -> list[float]:
    """A colour as the file format writes it."""
    return [round(channel / 255, 3) for channel in color]
