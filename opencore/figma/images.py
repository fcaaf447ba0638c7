"""The Plugin API's `Image`: the bytes behind an IMAGE paint."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from opencore.errors import InvalidValueError, NotFoundError, show
from opencore.figma.members import APIObject, member

if TYPE_CHECKING:
    from opencore.figma.api import FigmaAPI


def image_bytes(value: Any) -> bytes:
    try:
        if isinstance(value, bytes | bytearray | memoryview | list):
            return bytes(value)
    except (TypeError, ValueError):
        pass
    raise InvalidValueError(f"expected bytes (a Uint8Array), got {show(value)}. Decode base64 with figma.base64Decode.")


class Image(APIObject):
    __slots__ = ("_figma", "_hash")

    def __init__(self, figma: FigmaAPI, hash: str) -> None:
        self._figma = figma
        self._hash = hash

    @property
    @member()
    def hash(self) -> str:
        return self._hash

    @member(js="getBytesAsync")
    def get_bytes(self) -> bytes:
        data = self._figma.document.blobs.get(self._hash)
        if data is None:
            raise NotFoundError(f'There is no image with the hash "{self._hash}" any more. Create it again.')
        return data

    @member(js="getSizeAsync")
    def get_size(self) -> dict[str, int]:
        from opencore.scene.bitmaps import image_header

        _, width, height = image_header(self._figma.document, self.get_bytes(), self._hash)
        return {"width": width, "height": height}

    def summary(self) -> dict[str, Any]:
        return {"hash": self._hash}
