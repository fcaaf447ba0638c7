"""Short ways to build what the picture tests draw."""

from io import BytesIO

from PIL import Image

CLEAR = (0, 0, 0, 0)


def solid(color, **more):
    return {"type": "SOLID", "color": color, **more}


def gradient(kind, *stops, **more):
    stops = stops or ((0, "black"), (1, "white"))
    return {"type": f"GRADIENT_{kind}", "gradientStops": [{"position": at, "color": c} for at, c in stops], **more}


def pattern(source, gap=0, **more):
    return {"type": "PATTERN", "sourceNodeId": source.id, "spacing": {"x": gap, "y": gap}, **more}


def shadow(x=0, y=0, radius=0, color="black", type="DROP_SHADOW", **more):
    return {"type": type, "color": color, "offset": {"x": x, "y": y}, "radius": radius, **more}


def add(parent, type="RECTANGLE", box=(0, 0, 100, 100), fill=None, **props):
    fills = [] if fill is None else [solid(fill) if isinstance(fill, str) else fill]
    placed = dict(zip(("x", "y", "width", "height"), box, strict=True))
    return parent.figma.create(type, parent).set({"fills": fills, **placed, **props})


def stage(figma, fill=None, **props):
    """A frame of 100 x 100 that clips."""
    return add(figma.current_page, "FRAME", fill=fill, **{"clipsContent": True, **props})


def text(parent, characters, size=40, **props):
    return parent.figma.create("TEXT", parent).set({"characters": characters, "fontSize": size, **props})


def image_file(format="PNG", **options):
    """40 x 20: red on the left, blue on the right."""
    image = Image.new("RGB", (40, 20), "red")
    image.paste("blue", (20, 0, 40, 20))
    return encode(image, format, **options)


def encode(image, format="PNG", **options):
    file = BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def image_paint(figma, data=None, **more):
    return {"type": "IMAGE", "imageHash": figma.create_image(data or image_file()).hash, **more}
