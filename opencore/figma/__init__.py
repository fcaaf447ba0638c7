"""The Figma-compatible API that every tool and script runs against."""

from opencore.figma.api import FigmaAPI
from opencore.figma.base import Handle
from opencore.figma.members import APIObject, Member
from opencore.figma.node import Node
from opencore.figma.query import QueryResult
from opencore.figma.styles import Style
from opencore.figma.values import MIXED, to_json
from opencore.figma.variable_collections import VariableCollection
from opencore.figma.variables import Variable
from opencore.figma.write_rules import checked_length, checked_value, has_side_effects, least_length

__all__ = [
    "MIXED",
    "APIObject",
    "FigmaAPI",
    "Handle",
    "Member",
    "Node",
    "QueryResult",
    "Style",
    "Variable",
    "VariableCollection",
    "checked_length",
    "checked_value",
    "has_side_effects",
    "least_length",
    "to_json",
]
