"""Every prop: its spellings, the nodes that take it, and the properties that it stands for."""

from opencore_builtin.script.jsx.props import appearance, layout, strokes, typography
from opencore_builtin.script.jsx.props.rules import Rule, rules_for

__all__ = ["Rule", "appearance", "layout", "rules_for", "strokes", "typography"]
