"""The palette: ramps run dark to light, from cool shadows to warm highlights."""

Color = tuple[int, int, int]
Ramp = tuple[Color, ...]


def _ramp(codes: str) -> Ramp:
    channels = (bytes.fromhex(code) for code in codes.split())
    return tuple((red, green, blue) for red, green, blue in channels)


INK: Color = (0x26, 0x1C, 0x30)
LEAF = _ramp("16303a 1f4a41 2c6a45 488f49 66a84f 88bf58 bddb72")
PINE = _ramp("16303a 1b4248 245c52 35795a 559a64 88bf58")
WOOD = _ramp("38222b 5a3530 7f4f38 a67044 c79659 d9b170 ecd095")
STONE = _ramp("2e2b42 484660 676680 8b8898 aba6aa cec7bc")
WATER = _ramp("233a70 2b5896 3574b0 4692c4 7cc0dc d3f0f0")
CLAY = _ramp("48202f 772f37 a5443c c9634a e58d5f")
STRAW = _ramp("5a3530 96663a c4953f e3bb55 f7df85")
ROSE = _ramp("48202f 7a3a62 ad567c d67f98 efaab4 fbd9d2")
PLASTER = _ramp("a08a85 c9b39c e8d8b8 faf1d8")
SLATE = _ramp("2e2b42 363f63 465a80 5f7b9c 88a3b8")
SKIN = _ramp("d38f72 f4c39a")

AUTUMN: Ramp = (CLAY[0], CLAY[1], CLAY[2], CLAY[3], CLAY[4], STRAW[3])
GRASS = LEAF[4]


def tone(ramp: Ramp, level: float) -> Color:
    """The ramp's step nearest to `level`, clamped to its ends."""
    return ramp[max(0, min(len(ramp) - 1, round(level)))]
