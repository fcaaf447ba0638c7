"""The pictures that a user attaches to a message."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable

from opencore import Attachment, InvalidValueError, Registry
from opencore.protocols import IMAGES

MOST_PICTURES = 8
_LONGEST_EDGE, _MOST_BYTES = 1568, 1_200_000
"""Providers shrink what is larger, and all eight fit into one request."""
_THUMBNAIL_EDGE = 160


def prepared(registry: Registry, pictures: Iterable[bytes]) -> list[Attachment]:
    """At a size that every model takes, and without a photo's position."""
    if len(pictures := list(pictures)) > MOST_PICTURES:
        raise InvalidValueError(f"A message takes up to {MOST_PICTURES} pictures, and this has {len(pictures)}.")
    ready = []
    for number, data in enumerate(pictures, 1):
        images = registry.service(IMAGES)
        if images.header(data) is None:
            raise InvalidValueError(f"Attachment {number} is no PNG, JPEG, GIF or WebP picture. Save it as one.")
        ready.append(Attachment(*images.fitted(images.without_metadata(data), _LONGEST_EDGE, _MOST_BYTES)))
    return ready


def thumbnail(registry: Registry, picture: Attachment) -> dict[str, str]:
    data, mime_type = registry.service(IMAGES).fitted(picture.data, _THUMBNAIL_EDGE, _MOST_BYTES)
    return {"mime_type": mime_type, "data": b64encode(data).decode()}
