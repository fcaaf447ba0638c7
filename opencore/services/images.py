"""The protocol of the `images` service."""

from __future__ import annotations

from typing import Protocol


class ImageCodecs(Protocol):
    """The `images` service."""

    def header(self, data: bytes) -> tuple[str, int, int] | None:
        """The MIME type and upright size of an encoded image, or None for anything else."""

    def fitted(self, data: bytes, longest_edge: int, most_bytes: int) -> tuple[bytes, str]:
        """The image within both bounds, and its MIME type. One that is within them already stays as it is."""

    def without_metadata(self, data: bytes) -> bytes:
        """The image for handing out: it looks the same, and holds no position, camera, date or comment."""

    def as_stored(self, data: bytes) -> tuple[bytes, int]:
        """The image with no metadata at all, and the EXIF orientation (1 to 8) that would turn its pixels upright."""
