"""Node ids: how they are allocated, and the spellings that people use."""

from __future__ import annotations

import os
import re
from collections.abc import Container, Iterable
from dataclasses import dataclass, field

_URL_FORM = re.compile(r"I?\d+[-:]\d+(;\d+[-:]\d+)*")
_CLAIMED = re.compile(r"(?<!\d)[1-9]\d*:\d+$")
RANDOM_PREFIXES = range(10**6, 10**7)
LIBRARY_PREFIXES = range(10**9, 4 * 10**9)
"""Those of what is imported from libraries."""


def normalize_id(id: str) -> str:
    """`12-34`, as in a URL, means `12:34`."""
    id = id.strip().replace("%3A", ":").replace("%3B", ";")
    return id.replace("-", ":") if _URL_FORM.fullmatch(id) else id


def first_free_prefix(ids: Iterable[str]) -> int:
    """1 for a document in which nobody has made anything yet."""
    return 2 if any(map(_CLAIMED.search, ids)) else 1


def random_prefix() -> int:
    return RANDOM_PREFIXES[int.from_bytes(os.urandom(8)) % len(RANDOM_PREFIXES)]


@dataclass
class IdAllocator:
    """A document's first writer has the prefix 1. Each later one has a random prefix, since a writer in another
    clone or branch cannot be asked which it took."""

    next_prefix: int = 1
    """Above 1 once the first prefix is claimed."""
    prefix: int | None = None
    count: int = 0
    spare: int = field(default_factory=random_prefix)
    """Drawn beforehand, so that a dry run shows the ids that the call will give."""

    def copy(self) -> IdAllocator:
        return IdAllocator(self.next_prefix, self.prefix, self.count, self.spare)

    def allocate(self, kind: str = "", taken: Container[str] = ()) -> str:
        if self.prefix is None:
            self.prefix = 1 if self.next_prefix == 1 else self.spare
            self.next_prefix = 2
        while True:
            self.count += 1
            id = f"{kind}{self.prefix}:{self.count}"
            if id not in taken:
                return id
