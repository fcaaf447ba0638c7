"""Our own rules. Each check takes the inspection and one visible layer, and yields findings."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from opencore import Node
from opencore.document import node_types
from opencore_analyze.hooks import Finding, LintRule, LintRun
from opencore_analyze.inspection import Inspection
from opencore_analyze.rules import conventions, fit, legibility
from opencore_analyze.survey import Placed

Check = Callable[[Inspection, Placed], Iterable[Finding]]


def _rule(name: str, description: str, check: Check, **options: Any) -> LintRule:
    def on_node(node: Node, run: LintRun) -> Iterable[Finding]:
        assert isinstance(run, Inspection)
        layer = run.place(node.record)
        return check(run, layer) if layer.painted or "types" not in options else ()

    return LintRule(name, description, on_node, **options)


def _text_rule(name: str, description: str, check: Check, **options: Any) -> LintRule:
    return _rule(name, description, check, types=node_types.TEXT, **options)


RULES = [
    _text_rule("text-clipped", "Glyphs that a frame cuts off or hides", fit.clipped_text, quick=True),
    _text_rule(
        "text-overflow", "Glyphs past their frame, or lines outside their box", fit.overflowing_text, quick=True
    ),
    _rule("outside-frame", "A child past the edge of its frame", fit.outside_frame, quick=True),
    _text_rule("contrast", "Text with less contrast than WCAG 2 AA asks for", legibility.low_contrast, quick=True),
    _text_rule("text-overlap", "One text on top of another", legibility.text_on_text, quick=True),
    _text_rule("text-truncated", "Text that ends in an ellipsis", fit.truncated_text),
    _text_rule("missing-font", "A font that is not installed", conventions.missing_fonts, once_per_cause=True),
    _rule("touch-target", "A control that is too small for a finger", conventions.small_target),
    _rule("off-grid", "A gap or a padding that is no multiple of the grid", conventions.off_grid),
    _rule("unbound-value", "A raw value that equals a variable", conventions.unbound_values),
]
