"""`figma`: the Plugin API, in snake_case. Scripts see the same members in camelCase."""

from __future__ import annotations

from typing import Any

from opencore.document import kinds
from opencore.errors import InvalidValueError, show
from opencore.figma import unsupported
from opencore.figma.base import checked
from opencore.figma.design_system import DesignSystem
from opencore.figma.exporting import Exporting
from opencore.figma.fonts import Fonts
from opencore.figma.library import Library
from opencore.figma.members import member
from opencore.figma.node import Node
from opencore.figma.shaping import Shaping
from opencore.figma.styles import Styles
from opencore.figma.utilities import IO, Util
from opencore.figma.values import MIXED, Mixed
from opencore.figma.viewport import Viewport


class FigmaAPI(Fonts, Shaping, Exporting, DesignSystem, Styles, Library):
    UNSUPPORTED = unsupported.names(unsupported.FIGMA_MEMBERS)

    @property
    @member()
    def mixed(self) -> Mixed:
        return MIXED

    @property
    @member()
    def viewport(self) -> Viewport:
        return Viewport(self)

    @property
    @member()
    def util(self) -> Util:
        return Util()

    @property
    @member()
    def io(self) -> IO:
        return IO(self)

    @property
    @member()
    def graph(self) -> Node:
        """The scene graph, by its root. `document` is the model beneath it."""
        return self.root

    @property
    @member()
    def api_version(self) -> str:
        return "1.0.0"

    @property
    @member()
    def editor_type(self) -> str:
        return "figma"

    @property
    @member()
    def mode(self) -> str:
        return "default"

    @property
    @member()
    def file_key(self) -> str | None:
        """The file's path under the root."""
        path, root = self.ctx.path, self.ctx.root
        if path is None:
            return None
        return path.relative_to(root).as_posix() if path.is_relative_to(root) else path.name

    @member()
    def create_page_divider(self, name: str = "---") -> Node:
        return self.create("PAGE", props={"name": checked("createPageDivider", kinds.string, name)})

    @member(js="loadAllPagesAsync")
    def load_all_pages(self) -> None:
        """Pages are always loaded."""

    @member()
    def notify(self, message: str, options: Any = None) -> None:
        """There is no window, so the message goes to the log."""
        self.ctx.logs.append(checked("notify", kinds.string, message)[:1000])

    @member()
    def close_plugin(self, message: str | None = None) -> None:
        """A script ends by itself. The message goes to the log."""
        if message is not None:
            self.notify(message)

    @member()
    def commit_undo(self) -> None:
        self.document.warn("commitUndo does not split a script: one script is one undo step.")

    @member()
    def base64_encode(self, data: bytes) -> str:
        from base64 import b64encode

        if not isinstance(data, bytes):
            raise InvalidValueError(f"in base64Encode: expected a Uint8Array, got {show(data)}.")
        return b64encode(data).decode()

    @member()
    def base64_decode(self, data: str) -> bytes:
        from base64 import b64decode

        try:
            return b64decode("".join(kinds.string(data).split()), validate=True)
        except ValueError as error:
            raise InvalidValueError(f"in base64Decode: {show(data)} is not base64: {error}.") from None
