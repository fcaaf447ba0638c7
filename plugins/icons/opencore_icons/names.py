"""The names of one set's icons: finding one under any spelling, and searching them."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple

_LONGEST_QUERY = 100


class Icon(NamedTuple):
    name: str
    aliases: Sequence[str] = ()
    tags: Sequence[str] = ()


class Names:
    def __init__(self, icons: list[Icon]) -> None:
        self.icons = icons
        spellings = [(alias, icon) for icon in icons for alias in icon.aliases]
        self._by_name = dict(spellings) | {icon.name: icon for icon in icons}
        self._by_key = {_key(name): icon for name, icon in self._by_name.items()}

    def search(self, query: str, limit: int) -> list[str]:
        """Best first: by the words that match, then by how (name, alias, tag), then by the shortest name."""
        bare = query[:_LONGEST_QUERY]
        exact, words = self.find(bare), [word for word in _words(bare) if word != "icon"]
        scores = {icon.name: 0.0 for icon in self.icons}
        for word in dict.fromkeys(words):
            for name, weight in self._matches(word).items():
                scores[name] += weight
        if exact:
            scores[exact.name] += 100
        ranked = sorted(
            (name for name in scores if scores[name]), key=lambda name: (-scores[name], name.count("-"), name)
        )
        return ranked[:limit]

    def similar(self, name: str) -> list[str]:
        close = get_close_matches(name.lower()[:_LONGEST_QUERY], self._by_name, 2, 0.8)
        return list(dict.fromkeys([self._by_name[each].name for each in close] or self.search(name, 3)))

    def find(self, name: str) -> Icon | None:
        """The name may be `arrow-up`, `arrow_up`, `ArrowUp` or `ArrowUpIcon`."""
        key = _key(name)
        return self._by_name.get(name) or self._by_key.get(key) or self._by_key.get(key.removesuffix("icon"))

    def _matches(self, word: str) -> dict[str, float]:
        """The word counts most, then its plural or singular, then words that it starts. Failing those, a typo."""
        index = self._index
        forms = {each: 0.5 for each in index if len(word) > 2 and each.startswith(word)}
        forms |= {each: 0.95 for each in (word.removesuffix("s"), word.removesuffix("es"), f"{word}s") if each in index}
        forms |= {word: 1} if word in index else {}
        found: dict[str, float] = {}
        for form, closeness in (forms or dict.fromkeys(get_close_matches(word, index, 2, 0.8), 0.5)).items():
            for name, weight in index[form].items():
                found[name] = max(found.get(name, 0), weight * closeness)
        return found

    @cached_property
    def _index(self) -> dict[str, dict[str, float]]:
        """For each word, how well it describes each icon."""
        index: dict[str, dict[str, float]] = {}
        uses = Counter(word for icon in self.icons for word in icon.name.split("-"))
        for icon in self.icons:
            # An icon that many others build on, such as bell or x, is the likelier one to be meant.
            standing = min(uses[icon.name], 8) / 16 - 0.2 * icon.name.count("-")
            for texts, weight in ((icon.tags, 2.0), (icon.aliases, 2.3), ([icon.name], 2.6)):
                for text in texts:
                    for word in (words := _words(text)):
                        entries = index.setdefault(word, {})
                        entries[icon.name] = max(entries.get(icon.name, 0), weight + standing + 0.3 / len(words))
        return index


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())


def _key(name: str) -> str:
    return "".join(_words(name))
