"""What converting a page needs of the document: its images, gradients and fonts."""

from __future__ import annotations

from opencore import FigmaAPI, InvalidValueError, LimitError
from opencore.protocols import GRADIENTS, IMAGES
from opencore_html.convert.fonts import Fonts
from opencore_html.page import Page


class Assets:
    def __init__(self, figma: FigmaAPI, page: Page) -> None:
        self.page, self.warn, self._figma = page, figma.document.warn, figma
        self.check_budget = figma.document.budget.check
        self.gradients = figma.document.services.get(GRADIENTS)
        self.fonts = Fonts(page, figma.document.services.text, self.warn)
        self._images: dict[bytes, tuple[str, int, int] | None] = {}

    def image(self, data: bytes) -> tuple[str, int, int] | None:
        """Its hash in the document, its width and its height."""
        if data not in self._images:
            self._images[data] = None
            try:
                hash = self._figma.create_image(data).hash
            except (InvalidValueError, LimitError) as error:
                self.warn(f"An image was left out: {error}")
            else:
                header = self._figma.document.services.get(IMAGES).header(data)
                self._images[data] = header and (hash, header[1], header[2])
        return self._images[data]
