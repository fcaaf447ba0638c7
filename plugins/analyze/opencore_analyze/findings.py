"""What lint reports, and the wording that its messages share."""

from __future__ import annotations

import json
from typing import NamedTuple

from opencore_analyze.hooks import Severity

_LONGEST_NAME = 40


class Reported(NamedTuple):
    """A finding, with its rule and its node's name."""

    id: str
    name: str
    rule: str
    severity: Severity
    message: str
    fix: str
    cause: str = ""
    failed: bool = False
    """Whether it tells that the rule itself crashed."""

    def to_json(self) -> dict[str, str]:
        return {key: getattr(self, key) for key in ("id", "name", "rule", "severity", "message", "fix")}


def short(text: str, longest: int = _LONGEST_NAME) -> str:
    return text if len(text) <= longest else text[:longest] + "…"


def quoted(text: str) -> str:
    """A user's text, which cannot end its quotes or its line."""
    return json.dumps(short(text), ensure_ascii=False)


def rounded(value: float) -> float:
    value = round(value, 2)
    return int(value) if value == int(value) else value
