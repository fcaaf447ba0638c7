"""Tokens as the files have them, whatever their format."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from opencore import InvalidValueError
from opencore.document import Props

DEFAULT_COLLECTION = "Tokens"
_MOST_REASONS = 30
_MOST_NAMES = 8


class TokenError(InvalidValueError):
    """One token cannot be read. The others go on."""


@dataclass(eq=False)
class Token:
    key: str
    """What references call it: `color.brand`, or `--color-brand`."""
    name: str
    values: dict[str, Any]
    """By mode, the default one first: JSON or CSS text, with its references."""
    type: str = ""
    """As declared, in lower case and without separators."""
    description: str = ""
    properties: Props = field(default_factory=dict)
    """The variable's `scopes`, `codeSyntax` and `hiddenFromPublishing`, where the file has them."""
    exported: Props | None = None
    """For a token of OpenCore's own export, what that says under `$extensions`."""
    unit: str = ""
    """`px`, `ms`, `deg` or `none`, where the source shows what its number measures."""

    def value(self, mode: str) -> Any:
        return self.values[mode] if mode in self.values else next(iter(self.values.values()))

    @property
    def is_css(self) -> bool:
        return self.key.startswith("--")


@dataclass(eq=False)
class Collection:
    name: str
    """Empty where the source gives none. Its tokens may then belong to variables of any collection."""
    modes: list[str]
    """The first is the default. A lone mode may have no name."""
    tokens: list[Token]
    is_one_mode_of_many: bool = False
    is_named_by_caller: bool = False
    extends: str = ""
    hidden: bool = False


class Report:
    """What an import did, and what it could not do."""

    def __init__(self) -> None:
        self.variables: Counter[str] = Counter()
        self.styles: Counter[str] = Counter()
        self.skipped = 0
        self._names_by_reason: dict[str, dict[str, None]] = {}

    def note(self, reason: str, name: str) -> None:
        self._names_by_reason.setdefault(reason.rstrip("."), {})[name] = None

    def skip(self, reason: str, name: str) -> None:
        self.skipped += 1
        self.note(f"Left out, because {reason}", name)

    def warnings(self) -> list[str]:
        """Broken aliases come first, so that the cap never hides them behind other trouble."""
        reasons = sorted(self._names_by_reason, key=lambda reason: "alias" not in reason)
        lines = [f"{reason}: {_some(list(self._names_by_reason[reason]))}." for reason in reasons[:_MOST_REASONS]]
        rest = [name for reason in reasons[_MOST_REASONS:] for name in self._names_by_reason[reason]]
        return lines + ([f"Mend those and import again to see what is wrong with {_some(rest)}."] if rest else [])


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMES:,} more" if len(names) > _MOST_NAMES else ""
    return ", ".join(name[:100] for name in names[:_MOST_NAMES]) + more


def squeezed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


def legal_name(name: str) -> str:
    """Figma refuses a variable's name with a dot or a brace."""
    return re.sub(r"[.{}]", "_", name.strip())
