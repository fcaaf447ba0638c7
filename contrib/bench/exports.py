"""Times long and many exports: python contrib/bench/exports.py

It reports the longest pause of another thread during one large export, and a batch on all cores and on one.
"""

from __future__ import annotations

import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter, process_time, sleep

from workloads import cards_jsx, timed

from opencore import Session, Workspace
from opencore.figma.batches import cores

_TICK = 0.005


def longest_pause(session: Session, tool: str, arguments: dict[str, object]) -> str:
    reports: list[object] = []
    start = last = perf_counter()
    longest = 0.0
    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(session.call, tool, arguments, progress=lambda *each: reports.append(each))
        while not call.done():
            sleep(_TICK)
            longest, last = max(longest, perf_counter() - last), perf_counter()
        call.result()
    return f"{last - start:.2f} s, longest pause {longest * 1000:.0f} ms, {len(reports)} reports of progress"


def duration(session: Session, batch: dict[str, object]) -> str:
    start = process_time()
    seconds = timed(lambda: session.call("export_assets", batch))
    return f"{seconds:.2f} s, with {process_time() - start:.2f} s of CPU time in this process"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Workspace(folder) as workspace:
        session = workspace.new()
        sheet = session.call("render", {"jsx": cards_jsx(200)}).value["id"]
        with session.read() as figma:
            cards = [card.id for card in figma.node(sheet).children]
        session.call("export_image", {"ids": cards[:1]})
        exports: list[tuple[str, dict[str, object]]] = [
            ("export_image", {"path": "small.jpg", "format": "JPG", "scale": 0.5}),
            ("export_image", {"path": "large.png", "scale": 1.5}),
            ("export_pdf", {"path": "large.pdf"}),
            ("export_svg", {"path": "large.svg"}),
        ]
        for tool, arguments in exports:
            print(f"{arguments['path']}: {longest_pause(session, tool, arguments)}")
        batch = {"path": "assets", "ids": cards, "scales": [4], "overwrite": True}
        print(f"200 cards at 4x on {cores()} cores: {duration(session, batch)}")
        if hasattr(os, "sched_setaffinity"):
            os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
            print(f"The same on one: {duration(session, batch)}")


if __name__ == "__main__":
    main()
