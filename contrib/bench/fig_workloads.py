"""One workload of fig_files.py, on the a.fig of the current folder. It prints the CPU time, and runs on any version."""

from __future__ import annotations

import os
import sys
from time import process_time

from processes import collect_as_the_command_does

from opencore import Session, Workspace


def _largest_frame(session: Session) -> str:
    """On the page in the middle."""
    with session.read() as figma:
        pages = figma.root.children
        frames = pages[len(pages) // 2].children
        return max(frames, key=lambda frame: (frame.type == "FRAME", frame.width * frame.height)).id


def opening(workspace: Workspace) -> float:
    """Up to the list of the first page's layers. The code is loaded beforehand."""
    with workspace.new("blank.fig").read() as figma:
        assert not figma.current_page.children
    start = process_time()
    with workspace.open("a.fig").read() as figma:
        assert [(layer.name, layer.width) for layer in figma.current_page.children]
    return process_time() - start


def drawing(workspace: Workspace) -> float:
    session = workspace.open("a.fig")
    session.call("export_image", {"ids": [_largest_frame(session)]})
    return process_time()


def editing(workspace: Workspace) -> float:
    session = workspace.open("a.fig")
    id, start = _largest_frame(session), process_time()
    session.call("set_fill", {"id": id, "color": "#123456"})
    return process_time() - start


if __name__ == "__main__":
    collect_as_the_command_does()
    print(globals()[sys.argv[1]](Workspace()), flush=True)
    os._exit(0)  # Freeing a large document is no part of the work.
