"""Runs the rules: all of them for `lint`, and the quick ones after an edit."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from itertools import islice
from typing import Any

from opencore import FigmaAPI, InvalidValueError, Node, Registry
from opencore.document import Record, node_types
from opencore.errors import LimitError, show, suggest
from opencore_analyze.findings import Reported, short
from opencore_analyze.hooks import SEVERITIES, LintRule
from opencore_analyze.inspection import Inspection, OutOfSightError
from opencore_analyze.settings import LintSettings
from opencore_analyze.survey import Placed

_MOST_SERIOUS = 5
_QUICK_LAYERS = 400
_QUICK_NEIGHBOURS = 4000
_QUICK_CHARACTERS = 2000
_MOST_NAMED = 8


class Linter:
    """The `lint` service."""

    def __init__(self, registry: Registry) -> None:
        self.rules = registry.collect("opencore_lint_rules", LintRule)
        self.settings = registry.settings_of(LintSettings)
        self._severities = {self.rule(name).name: level for name, level in self.settings.severity.items()}

    def rule(self, name: str) -> LintRule:
        if found := self.rules.get(name) or self.rules.get(name.strip().lower().replace("_", "-")):
            return found
        raise InvalidValueError(
            f"There is no rule {show(name)}.{suggest(name, self.rules)} The rules are: {', '.join(self.rules)}."
        )

    def chosen(self, names: Collection[str] | None = None) -> list[LintRule]:
        """The rules of these names, or else those that the settings choose."""
        wanted = {self.rule(name).name for name in names or self.settings.rules or self.rules}
        if not names:
            wanted -= {self.rule(name).name for name in self.settings.ignore}
        return [rule for rule in self.rules.values() if rule.name in wanted]

    def inspection(
        self, figma: FigmaAPI, grid: float | None = None, min_target: float | None = None, budget: int | None = None
    ) -> Inspection:
        min_target = self.settings.min_target if min_target is None else min_target
        return Inspection(figma, grid=grid or self.settings.grid, min_target=min_target, budget=budget)

    def check(self, inspection: Inspection, roots: list[Record], rules: list[LintRule]) -> list[Reported]:
        """The findings at and below `roots`: the gravest first, and otherwise in the order of the layers."""
        found = self._check_layers(inspection, inspection.walk(roots), [r for r in rules if r.scope == "node"])
        ids = {root.id for root in roots}
        pages = (each for root in roots for each in (root, *root.ancestors()) if each.type == "PAGE")
        for page in dict.fromkeys(pages):
            for rule in (each for each in rules if each.scope == "page"):
                for finding in self._run(rule, inspection.figma.wrap(page), inspection):
                    record = inspection.figma.node(finding.id).record
                    if page.id in ids or any(each.id in ids for each in (record, *record.ancestors())):
                        found.append(finding)
        return sorted(found, key=lambda finding: SEVERITIES.index(finding.severity))

    def _check_layers(self, inspection: Inspection, layers: Iterable[Placed], rules: list[LintRule]) -> list[Reported]:
        found: list[Reported] = []
        for layer in layers if rules else ():
            node = inspection.figma.wrap(layer.record)
            for rule in rules:
                if rule.types is None or layer.type in rule.types:
                    found += self._run(rule, node, inspection)
        return found

    def _run(self, rule: LintRule, node: Node, inspection: Inspection) -> list[Reported]:
        found = []
        try:
            for each in rule.check(node, inspection) or ():
                record = inspection.figma.node(each.id).record
                severity = self._severities.get(rule.name) or each.severity or rule.severity
                if severity not in SEVERITIES:
                    raise ValueError(f"{show(severity)} is no severity")
                if not _waived(inspection, record, rule.name):
                    name = short(inspection.document.values(record).get("name", ""))
                    found.append(Reported(record.id, name, rule.name, severity, each.message, each.fix, each.cause))
        except OutOfSightError:
            pass
        except LimitError:
            raise
        except Exception as error:  # One plugin's fault must neither hide the other findings nor pass for a clean file.
            message = f"The rule {rule.name} failed, so it checked nothing here: {type(error).__name__}: {error}"
            fix = "Repair or upgrade the plugin that gives the rule, or ignore the rule."
            if inspection.thorough:
                found.append(Reported(node.id, short(node.name), rule.name, "error", message, fix, failed=True))
        return found

    def is_merged(self, finding: Reported) -> bool:
        """Whether it stands for all findings with its cause."""
        return finding.failed or (bool(finding.cause) and self.rules[finding.rule].once_per_cause)

    def once_per_cause(self, findings: list[Reported]) -> list[Reported]:
        groups: dict[object, list[Reported]] = {}
        for index, each in enumerate(findings):
            groups.setdefault((each.rule, each.cause) if self.is_merged(each) else index, []).append(each)
        return [_with_its_like(*group) for group in groups.values()]

    def serious(self, figma: FigmaAPI, ids: Iterable[str]) -> list[dict[str, Any]]:
        """The first few errors in and under these nodes, one for each cause. The work is bounded, and draws nothing."""
        inspection = self.inspection(figma, budget=_QUICK_NEIGHBOURS)
        records = (each for each in map(figma.document.get, ids) if each and each.type in node_types.SCENE)
        records = (each for each in records if not any(at.props.get("remote") for at in (each, *each.ancestors())))
        layers = islice(inspection.walk(records, hidden=True), _QUICK_LAYERS)
        shown = (each for each in layers if each.visible and len(each["characters"]) <= _QUICK_CHARACTERS)
        rules = [rule for rule in self.chosen() if rule.quick and rule.scope == "node"]
        with figma.document.savepoint(writable=False):
            found = self._check_layers(inspection, shown, rules)
        groups: dict[object, list[Reported]] = {}
        for each in found:
            if each.severity == "error":
                groups.setdefault(each.cause or each, []).append(each)
        return [_with_its_like(*group).to_json() for group in islice(groups.values(), _MOST_SERIOUS)]


def _waived(inspection: Inspection, record: Record, rule: str) -> bool:
    data = (inspection.document.values(each).get("pluginData", {}) for each in (record, *record.ancestors()))
    notes = ",".join(each.get("opencore", {}).get("lint-ignore", "") for each in data)
    return not {rule, "*"}.isdisjoint(notes.replace(",", " ").split())


def _with_its_like(first: Reported, *others: Reported) -> Reported:
    if not others:
        return first
    more = f" and {len(others) - _MOST_NAMED} more" if len(others) > _MOST_NAMED else ""
    ids = ", ".join(each.id for each in others[:_MOST_NAMED])
    return first._replace(message=f"{first.message} Likewise {ids}{more}.")
