"""The steps of all actors, each with a line for people and the layers that it leads to."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import Any

from opencore import NotFoundError, Session, Step
from opencore.document.node_types import SCENE
from opencore_studio import wording

_MOST_STEPS = 200
_MOST_LAYERS = 50
_SIDE_EFFECTS = {"autoRename", "constraintBase", "storedText", "storedBoxes", "storedValues", "standIns"}
"""They change along with what the user changed, so they are named only when alone."""


class History:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._summary = lru_cache(2 * _MOST_STEPS)(self._summarize)

    def steps(self) -> dict[str, Any]:
        """The latest, newest first."""
        steps = self._session.history(_MOST_STEPS)[::-1]
        rows = [step.to_json() | self._summary(replace(step, undone=False)) for step in steps]
        return {"steps": rows, "note": self._session.history_note.strip()}

    def _summarize(self, step: Step) -> dict[str, Any]:
        try:
            entries = self._session.change(step.number).describe()
        except NotFoundError:  # Another writer has just replaced it.
            entries = []
        if not entries:
            return {"summary": step.description or "Changed the file", "ids": []}
        action = next(each for each in ("created", "deleted", "changed") if any(e["action"] == each for e in entries))
        ids = {each["id"] for each in entries if each["action"] == action}
        tops = [each for each in entries if each["id"] in ids and each.get("parent") not in ids]
        subject = wording.several(tops[0]["name"], len(tops))
        names = [name for each in tops for name in each.get("properties", ())]
        line = {"created": f"Added {subject}", "deleted": f"Deleted {subject}"}.get(action) or wording.changed(
            [name for name in names if name not in _SIDE_EFFECTS] or names, subject
        )
        placed = [each for each in tops if each["type"] in SCENE or (each["type"] == "PAGE" and action != "deleted")]
        leads_to = [each["parent" if action == "deleted" else "id"] for each in placed[:_MOST_LAYERS]]
        return {"summary": step.description or line, "ids": leads_to}
