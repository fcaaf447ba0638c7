"""Remembers which fonts were missing when text was measured, and measures it again once they are there.

The root's `standIns` gives, for each such family, the text engine's fingerprint of what stood in. `""` is for glyphs.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from opencore.document.declaration import Invalidates
from opencore.document.invalidation import touch
from opencore.document.properties import value_of
from opencore.document.record import Props
from opencore.document.text_key import standing_text

if TYPE_CHECKING:
    from opencore.document.document import Document


def note_stand_ins(document: Document, families: Iterable[str]) -> None:
    for family in families:
        if family not in document.stand_ins:
            document.stand_ins[family] = document.services.text.fingerprint(family)


@contextmanager
def storing_stand_ins(document: Document) -> Iterator[None]:
    """Those that layout meets in the block are stored with the boxes, so that undo brings both back."""
    earlier, document.stand_ins = document.stand_ins, {}
    try:
        yield
        if document.stand_ins:
            _store(document, document.stand_ins | value_of(document.root.props, "standIns"))
    finally:
        document.stand_ins |= earlier


@contextmanager
def following_fonts(document: Document, *, fetch: bool) -> Iterator[None]:
    """For one call: it sees the fonts as they now are, and text whose fonts have arrived is outdated."""
    fixed_optical_size = value_of(document.root.props, "fixedOpticalSize")
    with document.services.fresh_fonts(fetch=fetch, fixed_optical_size=fixed_optical_size):
        stored = value_of(document.root.props, "standIns")
        if known := {*stored.items(), *document.stand_ins.items()}:
            engine = document.services.text
            for family in filter(None, stored):
                engine.request(family)
            if changed := {family for family, fingerprint in known if engine.fingerprint(family) != fingerprint}:
                document.stand_ins = {name: each for name, each in document.stand_ins.items() if name not in changed}
                with document.savepoint(computing=True):
                    _store(document, {name: each for name, each in stored.items() if name not in changed})
                    _outdate(document, changed)
                    document.settle()
        yield


def _store(document: Document, stand_ins: dict[str, int]) -> None:
    document.set(document.root, {"standIns": stand_ins})


def _outdate(document: Document, families: Collection[str]) -> None:
    texts = (record for record in document.walk(document.root) if record.type == "TEXT")
    outdated = [record for record in texts if _depends_on(document.values(record), families)]
    for record in dict.fromkeys(each.outer.owner if each.outer else each for each in outdated):
        touch(document, record, Invalidates.CONTENT)


def _depends_on(values: Props, families: Collection[str]) -> bool:
    fonts = [
        value_of(values, "fontName"),
        *(run["fontName"] for run in values.get("textRuns", ()) if "fontName" in run),
    ]
    lacked_glyphs = "" in families and not value_of(values, "characters").isascii()
    return (lacked_glyphs or any(font["family"] in families for font in fonts)) and not standing_text(values)
