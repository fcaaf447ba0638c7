"""`lint`."""

from __future__ import annotations

from collections import Counter
from typing import Any

from opencore_analyze.findings import Reported
from opencore_analyze.hooks import SEVERITIES, Severity


def report(found: list[Reported], severity: Severity) -> dict[str, Any]:
    listed = [each for each in found if SEVERITIES.index(each.severity) <= SEVERITIES.index(severity)]
    counts = Counter(each.severity for each in found)
    return {
        "counts": {name: counts[name] for name in SEVERITIES},
        "rules": dict(Counter(each.rule for each in listed)),
        "findings": [each.to_json() for each in listed],
    }
