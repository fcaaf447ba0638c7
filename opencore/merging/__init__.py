"""Merges two sets of changes to one document, by record and field. Branches and drafts both use it."""

from opencore.document.change import alike
from opencore.merging.conflict import Conflict, Side
from opencore.merging.resolving import resolve
from opencore.merging.stored import forget_conflicts, keep_conflicts, stored_conflicts
from opencore.merging.tree import merge
from opencore.merging.values import readable
from opencore.merging.version import Version

__all__ = [
    "Conflict",
    "Side",
    "Version",
    "alike",
    "forget_conflicts",
    "keep_conflicts",
    "merge",
    "readable",
    "resolve",
    "stored_conflicts",
]
