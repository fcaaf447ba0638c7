"""A baseline: the findings that a project has accepted, so that only new ones fail."""

from __future__ import annotations

import json
from collections import Counter
from pathlib import Path

from opencore import FileError, InvalidValueError
from opencore.document import kinds
from opencore.files import read_text, write_atomically
from opencore_analyze.findings import Reported

Accepted = dict[str, list[str]]
"""By the design's path from the baseline's folder: an entry for each finding."""

_file = kinds.record({"findings": kinds.map_of(kinds.list_of(kinds.string))})


def entry(finding: Reported, by_cause: bool) -> str:
    """It holds no name or measure, so that it outlasts a rename or a nudge. A graver finding is a new one."""
    return f"{finding.rule} {finding.severity} {finding.cause if by_cause else finding.id}"


def read(path: Path) -> Accepted:
    if not path.is_file():
        raise FileError(f"There is no baseline {path}. Write one with `opencore lint FILE --update-baseline`.")
    try:
        accepted: Accepted = _file(json.loads(read_text(path)))["findings"]
    except (ValueError, InvalidValueError) as error:
        raise FileError(f"{path} is no lint baseline: {error}. Repair or delete it, or name another file.") from None
    return accepted


def write(path: Path, accepted: Accepted) -> None:
    findings = {name: sorted(entries) for name, entries in sorted(accepted.items()) if entries}
    write_atomically(path, (json.dumps({"findings": findings}, indent=2) + "\n").encode(), overwrite=True)


def new_among(findings: list[tuple[str, Reported]], accepted: list[str]) -> list[Reported]:
    """Of findings with their entries, those that the baseline does not cover."""
    left, new = Counter(accepted), []
    for key, finding in findings:
        left[key] -= 1
        if left[key] < 0 or finding.failed:
            new.append(finding)
    return new
