"""The sets that Iconify publishes. No other is ever asked for."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from opencore.errors import NotFoundError, show, suggest

DEFAULT_SET = "lucide"
_MOST_NAMED = 8
_BRANDS = ("logos", "simple-icons", "devicon", "devicon-plain", "skill-icons", "cib", "bxl")


class SetInfo(NamedTuple):
    prefix: str
    title: str
    spdx: str
    author: str

    @property
    def licence(self) -> str:
        duties = [f"credit {self.author}"] if self.spdx.startswith("CC-BY") else []
        duties += ["no commercial use"] if "-NC" in self.spdx else []
        duties += ["share alike"] if "-SA" in self.spdx or "GPL" in self.spdx else []
        duties += ["the brands' trademark rules apply"] if self.prefix in _BRANDS or "brands" in self.prefix else []
        return f"{self.spdx} ({'; '.join(duties)})" if duties else self.spdx


@cache
def _sets() -> dict[str, SetInfo]:
    return {row[0]: SetInfo(*row) for row in json.loads(Path(__file__).with_name("sets.json").read_bytes())["sets"]}


def prefix_of(name: str) -> str:
    return name.rpartition(":")[0].strip().lower() or DEFAULT_SET


def set_info(prefix: str) -> SetInfo:
    if prefix in _sets():
        return _sets()[prefix]
    words = prefix.replace("-", " ")
    related = [each.prefix for each in _sets().values() if words in each.title.lower() or prefix in each.prefix]
    advice = f" Did you mean {', '.join(map(show, related[:_MOST_NAMED]))}?" if related else suggest(prefix, _sets())
    raise NotFoundError(
        f"Iconify has no icon set {show(prefix)}.{advice} Common ones are lucide, mdi, material-symbols, ph, tabler "
        "and heroicons, and for brands logos and simple-icons."
    )
