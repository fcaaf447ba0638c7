"""Lucide, the set that is bundled."""

import json
from importlib.resources import files

from opencore_icons.names import Icon, Names

_ROOT = (
    'xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24" fill="none" '
    'stroke="currentColor" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"'
)


class Lucide:
    def __init__(self) -> None:
        rows = json.loads(files(__package__).joinpath("lucide.json").read_bytes())["icons"]
        self.names = Names([Icon(name, aliases, tags) for name, aliases, tags, _ in rows])
        self._drawings = {name: drawing for name, _, _, drawing in rows}

    def svg(self, name: str) -> str | None:
        icon = self.names.find(name)
        return icon and f'<svg {_ROOT} data-name="lucide:{icon.name}">{self._drawings[icon.name]}</svg>'
