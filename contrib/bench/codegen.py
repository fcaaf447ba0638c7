"""Measures generated code against the design: python contrib/bench/codegen.py [FOLDER]

It takes the example screens, a settings form made of instances, and the largest auto-layout frames of each .fig file in
FOLDER. Their React and Vue must build with strict types, keep 95% of their elements within 2 px in Chromium, have no
serious axe-core finding, and let Tab reach every control. A small app's own Button must be used by the form. The status
is 1 where any of that fails. It needs `chromium` on the PATH, and `npm ci` in contrib/bench/codegen_web.
"""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click
from codegen_browser import FRAMEWORKS, TOLERANCE, WEB, Browser, Design, browser, build, can_build, likeness

from opencore import Session, Workspace
from opencore.document import Document, Record

EXAMPLES = Path(__file__).parents[1] / "examples"
GOAL = 0.95
_FEWEST_LAYERS = 6


def _rendered(session: Session, file: Path, stem: str) -> Design:
    session.call("render", {"jsx": file.read_text(encoding="utf-8")})
    with session.read() as figma:
        return Design(session, figma.current_page.children[-1].id, stem)


def example_designs(workspace: Workspace) -> Iterator[Design]:
    return (_rendered(workspace.new(), file, file.stem) for file in sorted(EXAMPLES.glob("*.jsx")))


def settings_form(workspace: Workspace, stem: str = "settings") -> Design:
    session = workspace.new()
    session.call("eval", {"code": (WEB / "settings.js").read_text(encoding="utf-8")})
    return _rendered(session, WEB / "settings.jsx", stem)


def form_in_app(workspace: Workspace) -> Design:
    """The form in a project that has the exported theme, and a Button of its own for each framework."""
    shutil.copytree(WEB / "app", workspace.root, dirs_exist_ok=True)
    design = settings_form(workspace, "app")
    design.session.call("design_to_tokens", {"format": "tailwind", "path": "src/theme.css"})
    design.theme = workspace.root / "src" / "theme.css"
    used = design.session.call("get_code_connect_suggestions", {"nodeId": design.id}).value["components"]
    button = {"nodeId": next(each["mainComponentNodeId"] for each in used if each["name"] == "Button")}
    mappings = [
        button | {"label": "React", "componentName": "Button", "source": "src/ui/Button.tsx"},
        button | {"label": "Vue", "componentName": "AppButton", "source": "src/ui/AppButton.vue"},
    ]
    design.session.call("send_code_connect_mappings", {"mappings": mappings})
    return design


def own_buttons(chromium: Browser, design: Design, kind: str) -> list[list[str]]:
    """Each button's words, and the props that the app's own Button got."""
    chromium.show(design, kind)
    return list(
        chromium.page.locator("button").evaluate_all("(all) => all.map((each) => [each.innerText, each.dataset.own])")
    )


def real_designs(workspace: Workspace, file: Path, count: int) -> Iterator[Design]:
    """The largest outermost auto-layout frames, one of each name."""
    session = workspace.adopt(workspace.open(file).snapshot())
    with session.read() as figma:
        document = figma.document
        frames = [each for page in figma.root.children for each in _auto_layout_frames(document, page.record)]
        sizes = {each: sum(1 for _ in document.walk(each)) for each in frames}
        by_name = {document.values(each).get("name"): each for each in sorted(frames, key=sizes.__getitem__)}
    for record in sorted(by_name.values(), key=sizes.__getitem__, reverse=True)[:count]:
        if sizes[record] >= _FEWEST_LAYERS:
            yield Design(session, record.id, f"{file.stem}-{record.id.replace(':', '-')}")


def _auto_layout_frames(document: Document, parent: Record) -> Iterator[Record]:
    for record in parent.children:
        values = document.values(record)
        if values.get("visible", True) and values.get("layoutMode", "NONE") != "NONE":
            yield record
        elif values.get("visible", True) and record.type != "INSTANCE":
            yield from _auto_layout_frames(document, record)


def typeset_here(session: Session) -> Session:
    """A copy without the glyphs and boxes that Figma stored, which stand in for fonts that are not installed."""
    original = session.snapshot()
    rows = {
        id: row._replace(
            box=None, props={name: each for name, each in row.props.items() if not name.startswith("stored")}
        )
        for id, row in original.rows().items()
    }
    return session.workspace.adopt(Document(rows, blobs=original.blobs))


def round_trip(design: Design) -> float:
    """How much of the picture is the same once the node's JSX has been rendered again, both in the installed fonts."""
    copy = typeset_here(design.session)
    original = Design(copy, design.id, design.stem).picture()
    jsx = copy.call("get_jsx", {"id": design.id}).value["jsx"]
    again = Design(copy, copy.call("render", {"jsx": jsx}).value["id"], design.stem).picture()
    return likeness(again.crop((0, 0, *original.size)), original)


def report(chromium: Browser, design: Design, *, misses: bool) -> bool:
    """Prints a design's line, and tells whether it passes."""
    scores, faults, controls = [chromium.score(design, "html")], list[str](), 0
    for kind in FRAMEWORKS:
        scores.append(chromium.score(design, kind))
        findings, (controls, unreached) = chromium.findings(), chromium.tab_through()
        faults += [
            f"{kind}: {each}" for each in (*findings, *scores[-1].inert, *(f"Tab skips {each}" for each in unreached))
        ]
    shares = "".join(f"{each.share:8.1%}" for each in scores)
    pixels = min(each.pixels for each in scores)
    click.echo(
        f"{design.stem:30}{scores[0].total:9}{shares}{pixels:8.1%}{controls:9}{len(faults):7}{round_trip(design):8.1%}"
    )
    for line in (*faults, *(dict.fromkeys(miss for each in scores for miss in each.misses) if misses else ())):
        click.echo(f"    {line}")
    return not faults and all(each.share >= GOAL for each in scores[1:])


@click.command(help=__doc__)
@click.argument("folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--frames", default=5, show_default=True, help="Frames from each file.")
@click.option("--out", type=click.Path(path_type=Path), help="A new folder that keeps the code and the pictures.")
@click.option("--misses", is_flag=True, help="List the elements that are out of place.")
def main(folder: Path | None, frames: int, out: Path | None, misses: bool) -> None:
    if not can_build():
        raise click.ClickException("Install Node, and run `npm ci` in contrib/bench/codegen_web.")
    with tempfile.TemporaryDirectory() as scratch:
        root = (out or Path(scratch)).resolve()
        for name in ("designs", "app"):
            (root / name).mkdir(parents=True)
        with Workspace(root / "designs") as workspace, Workspace(root / "app") as project:
            designs, app = [*example_designs(workspace), settings_form(workspace)], form_in_app(project)
            for file in sorted(folder.resolve().glob("*.fig")) if folder else ():
                designs += real_designs(workspace, file, frames)
            for design in (*designs, app):
                design.generate()
            build(root, [*designs, app])
            click.echo(f"The React and the Vue build with strict types. Elements within {TOLERANCE} px:")
            click.echo(f"{'':30} elements    HTML   React     Vue  pixels controls faults     JSX")
            with browser(root) as chromium:
                passed = sum(report(chromium, each, misses=misses) for each in designs)
                buttons = [each for kind in FRAMEWORKS for each in own_buttons(chromium, app, kind)]
    own = sum(bool(props) for _, props in buttons)
    click.echo(f"{passed} of {len(designs)} designs pass. In the app, {own} of {len(buttons)} buttons are its own.")
    raise SystemExit(passed < len(designs) or not own or own < len(buttons))


if __name__ == "__main__":
    main()
