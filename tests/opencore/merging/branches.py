"""Two branches of one design, as files of any format, and their merge."""

import random
import shutil

from opencore.merging import merge
from tests.opencore.random_edits import scramble


def reopened(session):
    """As the next process finds it."""
    session.close()
    return session.workspace.open(session.path)


def copy_of(session, name):
    return session.workspace.open(shutil.copy(session.path, session.path.with_stem(name)))


def random_edits(session, seed, count):
    scramble(session, random.Random(seed), count)
    return reopened(session)


def merged(base, ours, theirs):
    """A session in memory with the result, and the conflicts."""
    session, other = base.workspace.adopt(ours.snapshot()), theirs.snapshot()
    with session.transaction() as figma:
        conflicts = merge(figma.document, base.snapshot().rows(), other.rows(), other.blobs)
    return session, conflicts


def layers(session):
    """Each layer that a user sees, in order, with its parent, its box and the values that do not give the box."""
    unseen = {"x", "y", "width", "height", "constraintBase", "storedText", "storedValues", "storedBoxes", "foreign"}
    with session.read_records() as document:
        roots = [page for page in document.root.children if not page.props.get("internal")] + [document.assets]
        return [
            (
                record.id,
                record.parent and record.parent.id,
                [round(part, 2) + 0 for part in document.box(record)],
                {name: value for name, value in document.values(record).items() if name not in unseen and value != {}},
            )
            for root in roots
            for record in document.walk(root)
        ]
