import random
import re
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image, ImageOps, PngImagePlugin

from opencore import InvalidValueError
from opencore.services import IMAGES
from opencore.testing.pictures import assert_same_picture, picture
from tests.plugins.builtin.skia.drawing import add, encode, image_paint
from tests.plugins.builtin.svg.viewing import resvg

SECRET = b"GPSMARK"


def photo(format, orientation=1, size=(32, 16), **options):
    """Four colours, with a position in every place that the format has for one."""
    image = Image.new("RGB", (2, 2))
    image.putdata([(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)])
    exif, notes = Image.Exif(), PngImagePlugin.PngInfo()
    exif[274] = orientation
    exif.get_ifd(0x8825)[18] = SECRET.decode()
    notes.add_text("Location", SECRET.decode())
    options |= {"exif": exif, "xmp": SECRET, "comment": SECRET, "pnginfo": notes, "lossless": True, "subsampling": 0}
    return encode(image.resize(size, Image.Resampling.NEAREST), format, quality=100, **options) + SECRET


def upright(data):
    return ImageOps.exif_transpose(Image.open(BytesIO(data)))


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_upright_everywhere_and_its_position_goes_nowhere(figma, registry, format, orientation):
    data = photo(format, orientation)
    expected, paint = upright(data), image_paint(figma, data)
    assert tuple(figma.get_image_by_hash(paint["imageHash"]).get_size().values()) == expected.size
    node = add(figma.current_page, box=(0, 0, *expected.size), fill=paint)
    svg, handed_out = node.export({"format": "SVG_STRING"}), registry.service(IMAGES).without_metadata(data)
    for drawn in (node, resvg(svg, image_rendering="optimize_speed"), upright(handed_out)):
        assert_same_picture(drawn, expected, tolerance=6)
    embedded = b64decode(re.search('base64,([^"]*)', svg)[1])
    assert SECRET in data and SECRET not in embedded + handed_out + node.export({"format": "PDF"})


@pytest.mark.parametrize(
    ("format", "options"), [("GIF", {}), ("JPEG", {"progressive": True, "restart_marker_rows": 1})]
)
def test_stripping_keeps_the_pixels(registry, format, options):
    data = photo(format, **options)
    clean = registry.service(IMAGES).without_metadata(data)
    assert SECRET not in clean and picture(clean).tobytes() == picture(data).tobytes()


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "GIF"])
def test_damaged_files_are_stripped_without_a_crash(registry, format):
    chance, images = random.Random(1), registry.service(IMAGES)
    for _ in range(150):
        data = bytearray(photo(format, 6))
        data[chance.randrange(len(data))] = chance.randrange(256)
        damaged = bytes(data[: chance.choice([len(data), chance.randrange(len(data))])])
        if (header := images.header(damaged)) is None or header[1] * header[2] < 1e6:
            assert isinstance(images.without_metadata(damaged), bytes)


@pytest.mark.parametrize("opacity", [1, 0.5])
def test_a_portrait_photo_does_not_grow_in_a_pdf(figma, opacity):
    exif = Image.Exif()
    exif[274] = 6
    grain = Image.frombytes("RGB", (80, 60), random.Random(1).randbytes(14400)).resize((800, 600))
    data = encode(grain, "JPEG", exif=exif)
    node = add(figma.current_page, fill=image_paint(figma, data, opacity=opacity), cornerRadius=10)
    assert len(node.export({"format": "PDF"})) < len(data) + 3000


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC format.*Convert it to JPEG"),
        (b"\0\0\0\x1cftypavif\0\0\0\0avifmif1miaf", "AVIF format.*Convert it to JPEG"),
        (b"\0\0\0\x1cftypmif1\0\0\0\0mif1avifmiaf", "AVIF format"),
        (encode(Image.new("RGB", (2, 2)), "TIFF"), "TIFF format"),
        (encode(Image.new("RGB", (2, 2)), "BMP"), "BMP format"),
        (b'<?xml version="1.0"?><svg/>', "import_svg"),
    ],
    ids=["heic", "avif", "avif as second brand", "tiff", "bmp", "svg"],
)
def test_other_formats_are_refused_by_name(figma, data, message):
    with pytest.raises(InvalidValueError, match=message):
        figma.create_image(data)


def test_an_enlarged_image_has_round_peaks(figma):
    stripes = encode(Image.frombytes("L", (4, 1), bytes([255, 0, 255, 0])))
    strip = add(figma.current_page, box=(0, 0, 400, 20), fill=image_paint(figma, stripes, scaleMode="CROP"))
    assert 38 <= picture(strip).getpixel((175, 10))[0] <= 52
