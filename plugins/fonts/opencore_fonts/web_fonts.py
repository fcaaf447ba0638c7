"""WOFF and WOFF2, which neither HarfBuzz nor Skia opens."""

from io import BytesIO

from fontTools.ttLib import TTFont

_LARGEST = 200 << 20


def unpack(data: bytes) -> bytes:
    """The TTF or OTF font inside."""
    if int.from_bytes(data[16:20]) > _LARGEST:  # Both formats state the unpacked size here.
        raise ValueError("The font is too large.")
    output = BytesIO()
    try:
        font = TTFont(BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
        font.flavor = font.flavorData = None
        font.save(output, reorderTables=None)
    except Exception as error:  # fontTools meets damage with whatever error comes up.
        raise ValueError(f"The font is damaged: {error}") from None
    return output.getvalue()
