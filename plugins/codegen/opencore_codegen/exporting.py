"""`export_code` and `export_html`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from opencore import FigmaAPI, FileError, InvalidValueError, Node, Param, ToolContext, define_tool
from opencore.document import Record, pages, value_of
from opencore.document.node_types import SECTIONS
from opencore.files import confine, read_bytes
from opencore.replies import FittingText
from opencore_codegen.parameters import chosen_layers, is_family
from opencore_codegen.tools import OutputPath, output_file, save

if TYPE_CHECKING:
    from opencore_codegen.hooks import Component
    from opencore_codegen.modules import Program

_SHARED_CSS = "design-system.css"
_MOST_NAMED = 8


@define_tool(category="codegen", writes_files=True, listed=False)
def export_code(
    figma: FigmaAPI,
    ctx: ToolContext,
    path: Annotated[str, Param("A folder under the root, such as src/design")],
    ids: Annotated[list[str] | None, Param("Screens, components or pages. Default: every component")] = None,
    target: Annotated[str, Param("react, vue, html, or a plugin's")] = "react",
    overwrite: bool = False,
) -> dict[str, Any]:
    """Write screens, or the whole design system, as code to a folder: one file for each component."""
    from opencore_codegen import notes
    from opencore_codegen.generation import Generation, target_named
    from opencore_codegen.reading.assets import Assets

    chosen, folder = target_named(ctx, target), confine(ctx.root, path)
    screens, subjects = _chosen(figma, ids)
    if chosen.components == "inline":
        screens, subjects = [*screens, *map(figma.wrap, subjects)], []
    generation = Generation(figma, ctx, chosen, Assets(ctx, folder / "assets", folder), folder)
    program = generation.program(screens, subjects)
    wanted = {each.id for each in subjects}
    own = [*(program.components[name] for name, id in program.ids.items() if id in wanted), *program.screens]
    files = {folder / name: text.encode(errors="replace") for name, text in _files(program, own).items()}
    changed = {file: data for file, data in files.items() if not file.is_file() or read_bytes(file) != data}
    if (existing := [file.name for file in changed if file.exists()]) and not overwrite:
        listed = ", ".join(existing[:_MOST_NAMED]) + f" and {len(existing) - _MOST_NAMED} more" * (
            len(existing) > _MOST_NAMED
        )
        raise FileError(
            f"{path} already holds another {listed}. Choose another folder, or pass overwrite: true to replace them."
        )
    for file, data in changed.items():
        ctx.write_file(file, data, overwrite=overwrite)
    generation.write_assets(program, own)
    ctx.warnings += notes.caveats(generation)
    result = {
        "path": folder.relative_to(ctx.root).as_posix(),
        "screens": [each.name + chosen.extension for each in program.screens],
        "files": [file.name for file in files],
        "unchanged": len(files) - len(changed),
        "assetCount": len(generation.assets.written),
    }
    advice = [f"Import {_SHARED_CSS} once, for the fonts and modes."] * (folder / _SHARED_CSS in files)
    advice += notes.interactions(generation)
    return result | {"notes": advice} if advice else result


def _chosen(figma: FigmaAPI, ids: list[str] | None) -> tuple[list[Node], list[Record]]:
    """The screens and the components. A page stands for its frames and its components."""
    screens: list[Node] = []
    subjects: list[Record] = []
    for record in [figma.node(id).record for id in ids] if ids else pages(figma.document):
        if record.type == "PAGE":
            subjects += (each for each in record.subtree() if is_family(each) and not value_of(each.props, "deleted"))
            screens += map(figma.wrap, _frames(record)) if ids else ()
        elif is_family(record):
            subjects.append(record)
        else:
            screens += chosen_layers(figma, record.id, "one of ids")
    if not screens and not subjects:
        raise InvalidValueError("There are no components to export. Give the screens as ids.")
    return list(dict.fromkeys(screens)), list(dict.fromkeys(subjects))


def _frames(parent: Record) -> list[Record]:
    shown = [each for each in parent.children if value_of(each.props, "visible")]
    return [
        frame
        for each in shown
        for frame in (_frames(each) if each.type in SECTIONS else [each] * (each.type == "FRAME"))
    ]


def _files(program: Program, own: list[Component]) -> dict[str, str]:
    from opencore_codegen.spelling import css_string

    target, files = program.target, {}
    imports = (f"@import url({css_string(url)});" for url in program.stylesheets)
    css = "\n\n".join(filter(None, ["\n".join(imports), program.css])) if target.components != "inline" else ""
    for component in (*program.used_by(own), *own):
        module = program.module([component])
        if css and component.is_screen:
            module.stylesheets, module.css, module.css_file = [], "", f"./{component.name}.css"
            files[f"{component.name}.css"] = css + "\n"
        files[component.name + target.extension] = text = target.write(module)
        files |= {name: helper for name, helper in target.helpers.items() if f'"./{Path(name).stem}"' in text}
    return files | {_SHARED_CSS: css + "\n"} if css and not program.screens else files


@define_tool(category="codegen", writes_files=True, listed=False)
def export_html(
    figma: FigmaAPI, ctx: ToolContext, id: str, path: OutputPath = None, overwrite: bool = False
) -> dict[str, Any]:
    """A node as a standalone HTML page with CSS. Images and fonts go to design-assets beside it."""
    from opencore_codegen import notes
    from opencore_codegen.generation import Generation, target_named
    from opencore_codegen.paging import Pages
    from opencore_codegen.reading.assets import Assets

    node = chosen_layers(figma, id, "id")[0]
    file = output_file(ctx, path, overwrite, ".html", ".htm")
    home = file.parent if file else ctx.root
    generation = Generation(figma, ctx, target_named(ctx, "html"), Assets(ctx, home / "design-assets", home), None)
    page = Pages(generation.program([node]), lambda *place: "give export_html a path to save the whole page")
    ctx.warnings += notes.caveats(generation)
    result = {"id": node.id, "name": node.name, "assetCount": len(generation.assets.written)}
    if file:
        return result | save(ctx, file, page.whole(), overwrite)
    return result | {"html": FittingText(page.whole(), page.within), "truncated": False}
