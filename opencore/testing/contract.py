"""Checks that hold for every tool and every document."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any

from opencore import InternalError, OpenCoreError, Result, Session
from opencore.document import Document, problems


def assert_sound(session: Session) -> None:
    """No invariant is broken, and the geometry equals that of a rebuild from nothing."""
    warm = session.snapshot()
    assert not (found := list(problems(warm))), found
    cold = Document({id: row._replace(box=None) for id, row in warm.rows().items()}, blobs=warm.blobs)
    cold.services, cold.limits = warm.services, warm.limits
    with session.read() as figma:
        for live, rebuilt in zip(figma.document.walk(figma.document.root), cold.walk(cold.root), strict=True):
            assert live.id == rebuilt.id
            assert figma.document.values(live) == cold.values(rebuilt), f"{live} has outdated values"
            have, want = figma.document.box(live), cold.box(rebuilt)
            close = all(abs(a - b) <= 1e-6 * max(1, abs(b)) for a, b in zip(have, want, strict=True))
            assert close, f"{live} is at {have}, but a rebuild puts it at {want}"


def check_tool(session: Session, name: str, arguments: Mapping[str, Any] | None = None) -> Result:
    """Call a tool and return its result, having checked its schema, description, rollback and undo."""
    tool = session.registry.tool(name)
    assert re.fullmatch(r"[a-z][a-z0-9_]{0,63}", name), "A tool's name is snake_case, of at most 64 characters"
    assert len(tool.description) >= 10, "The docstring is all that a model knows of the tool"
    assert json.loads(json.dumps(tool.input_schema))["type"] == "object"
    before, steps = session.snapshot().rows(), session.history()
    if tool.mutates and tool.transactional:
        session.call(name, arguments, dry_run=True)
        assert session.snapshot().rows() == before, "A rolled-back call changed the document"
    result = session.call(name, arguments)
    after = session.snapshot()
    assert not (found := list(problems(after))), found
    if result.step is None:
        assert after.rows() == before, "The document changed, but no step was recorded"
        assert session.history() == steps
    elif tool.transactional:
        session.undo()
        assert session.snapshot().rows() == before, "Undo did not restore the document"
        session.redo()
        assert session.snapshot().rows() == after.rows(), "Redo did not repeat the change"
    return result


def check_refusal(session: Session, name: str, arguments: Mapping[str, Any], match: str) -> None:
    """The call fails with a message that matches the pattern, does not crash, and changes nothing."""
    before = session.snapshot().rows(), session.history()
    try:
        session.call(name, arguments)
    except InternalError:
        raise
    except OpenCoreError as error:
        message = str(error)
    else:
        raise AssertionError(f"{name} accepted {arguments}")
    assert re.search(match, message), f"{match!r} is not in {message!r}"
    assert (session.snapshot().rows(), session.history()) == before, "A refused call changed the document"
