"""Our side of each workload: NAME FOLDER. It prints the seconds that it measured, if it measures any."""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

from opencore import Session, Workspace, collector

CARD = Path(__file__).with_name("card.jsx")
NODES_PER_CARD = 7


def cards_jsx(count: int) -> str:
    card = CARD.read_text(encoding="utf-8")
    return f'<Frame name="Cards" flex="row" wrap w={{3000}} gap={{16}}>{card * count}</Frame>'


def rectangles_script(count: int) -> str:
    return f"""
for (let i = 0; i < {count}; i++) {{
  const rect = figma.createRectangle()
  rect.x = (i % 100) * 12
  rect.y = Math.floor(i / 100) * 12
  rect.resize(10, 10)
  rect.fills = [{{ type: "SOLID", color: {{ r: (i % 100) / 100, g: 0.4, b: 0.8 }} }}]
}}"""


def timed(action: Callable[[], object]) -> float:
    start = perf_counter()
    action()
    return perf_counter() - start


def repeated(count: int, action: Callable[[int], object]) -> float:
    """The median time."""
    return sorted(timed(lambda index=index: action(index)) for index in range(count))[count // 2]


def blank(workspace: Workspace) -> Session:
    """A new file, so that every timed call also saves."""
    path = workspace.root / f"blank-{len(workspace.sessions)}.design"
    path.unlink(missing_ok=True)
    return workspace.new(path)


def render(session: Session, source: str) -> str:
    jsx = (session.workspace.root / source).read_text(encoding="utf-8")
    return str(session.call("render", {"jsx": jsx}).value["id"])


def card_picture(session: Session) -> None:
    session.call("export_image", {"ids": [render(session, "card.jsx")]})


def warm(workspace: Workspace) -> Session:
    session = blank(workspace)
    card_picture(session)
    session.call("eval", {"code": "return 1"})
    return blank(workspace)


def prepare(workspace: Workspace) -> None:
    for source, file in (("card.jsx", "tiny.design"), ("large.jsx", "large.design")):
        render(workspace.new(file), source)


def warm_card(workspace: Workspace) -> float:
    warm(workspace)
    sessions = [blank(workspace) for _ in range(21)]
    return repeated(21, lambda index: card_picture(sessions[index]))


def cards(workspace: Workspace) -> float:
    session = warm(workspace)
    return timed(lambda: render(session, "cards.jsx"))


def edit(workspace: Workspace) -> float:
    session = warm(workspace)
    render(session, "large.jsx")
    with session.read() as figma:
        labels = [
            node.id for node in figma.current_page.find_all() if node.type == "TEXT" and node.name == "Product Name"
        ]
    return repeated(21, lambda index: session.call("set_text", {"id": labels[700 + index], "text": f"Renamed {index}"}))


def reopen(workspace: Workspace) -> float:
    def open_and_read() -> None:
        with workspace.open("large.design").read() as figma:
            assert figma.current_page.children[0].height

    return timed(open_and_read)


def script(workspace: Workspace) -> float:
    session, code = warm(workspace), (workspace.root / "rectangles.js").read_text(encoding="utf-8")
    return timed(lambda: session.call("eval", {"code": code}))


def fig(workspace: Workspace) -> None:
    with workspace.open("real.fig").read() as figma:
        nodes = [node for page in figma.root.children for node in page.find_all()]
        print(sum(node.x + node.y + node.width * node.height for node in nodes), file=sys.stderr)


if __name__ == "__main__":
    collector.take_over()  # As the `opencore` command and its servers do.
    with Workspace(sys.argv[2]) as opened:
        print(globals()[sys.argv[1]](opened) or "")
    gc.freeze()  # Ends without a last collection, as the `opencore` command and the peer's side do.
