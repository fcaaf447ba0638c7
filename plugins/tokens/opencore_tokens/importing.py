"""One import: read, work out every value, then write."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from opencore import FigmaAPI, InvalidValueError, ToolContext
from opencore.document import PROPERTIES, kinds
from opencore.errors import FileError, NotInstalledError, RefusedError
from opencore.figma import Style
from opencore_tokens import composites, tailwind
from opencore_tokens.existing import Existing
from opencore_tokens.model import Collection, Report, Token, TokenError
from opencore_tokens.reading import read_source, stylesheet
from opencore_tokens.references import References
from opencore_tokens.style_writer import StyleWriter
from opencore_tokens.values import Values, variable_type
from opencore_tokens.variable_writer import VariableWriter


def run_import(
    figma: FigmaAPI, ctx: ToolContext, source: str, collection: str | None, mode: str | None
) -> dict[str, Any]:
    report, existing = Report(), Existing(figma)
    try:
        found = read_source(ctx, source, report)
    except RecursionError:
        raise FileError("The tokens are nested too deeply, or a resolver's sets include each other.") from None
    sources = _as_asked([each for each in found.collections if each.tokens or each.extends], collection, mode)
    references = References((token for each in sources for token in each.tokens), existing.as_token)
    unchanged = _as_exported(figma, ctx, found.css, sources) if found.css and not (collection or mode) else set()
    sources = tailwind.defaults_used(ctx, found.css, references, report) + sources
    values, styles = _work_out(sources, references, report)
    recoloured = _paint_styles(values, existing)
    variables = VariableWriter(figma, existing, references, values, report)
    variables.write(sources, unchanged)
    writer = StyleWriter(figma, ctx, existing, references, variables.stored, report)
    for each in sources:
        for token in (token for token in each.tokens if token in styles or token in recoloured):
            if token in unchanged:
                report.styles["unchanged"] += 1
            else:
                is_further = each in variables.further_modes
                writer.write(token, styles.get(token, "PAINT"), is_further_mode=is_further, style=recoloured.get(token))
    if not +report.variables and not report.styles and not variables.collections:
        raise InvalidValueError(" ".join(["No token could be imported.", *report.warnings()]))
    for warning in report.warnings():
        figma.document.warn(warning)
    return {
        "collections": [
            {"id": each.id, "name": each.name, "modes": [mode["name"] for mode in each.modes]}
            for each in variables.collections.values()
        ],
        "variables": dict(+report.variables),
        "styles": dict(report.styles),
        "skipped": report.skipped,
    }


def _as_asked(sources: list[Collection], collection: str | None, mode: str | None) -> list[Collection]:
    if any(each is not None and not each.strip() for each in (collection, mode)):
        raise InvalidValueError("collection and mode cannot be blank. Leave them out, or give a name.")
    holders = [each for each in sources if not all((token.exported or {}).get("styles") for token in each.tokens)]
    if collection and len(holders) > 1:
        names = ", ".join(each.name or "the default one" for each in holders)
        raise InvalidValueError(f"The source has several collections ({names}). Leave collection out.")
    if mode and (several := next((each.modes for each in holders if len(each.modes) > 1), None)):
        raise InvalidValueError(f"The source has modes of its own ({', '.join(several)}). Leave mode out.")
    for source in holders:
        if collection:
            source.name, source.is_named_by_caller = collection.strip(), True
        if mode:
            source.modes, source.is_one_mode_of_many = [mode.strip()], True
            source.tokens = [replace(each, values={mode.strip(): each.value("")}) for each in source.tokens]
    return sources


def _work_out(
    sources: list[Collection], references: References, report: Report
) -> tuple[dict[Token, dict[str, Any]], dict[Token, str]]:
    """The plain values of the tokens that become variables, and the types of those that become styles."""
    reader = Values(references, (token for each in sources for token in each.tokens), report)
    values: dict[Token, dict[str, Any]] = {}
    styles: dict[Token, str] = {}
    placed: list[tuple[Collection, Token]] = []
    for source in sources:
        tokens, source.tokens = source.tokens, []
        for token in tokens:
            try:
                is_style = composites.style_type(token, references)
                for part in [token] if is_style else list(composites.parts_of(token, references)):
                    owner = _mode_owner(part, source, sources, references, report)
                    if type := composites.style_type(part, references):
                        styles[part] = type
                    else:
                        values[part] = _by_mode(reader, part)
                    placed.append((owner, part))
            except TokenError as error:
                report.skip(str(error), token.key)
    for owner, token in placed:
        owner.tokens.append(token)
    return values, styles


def _by_mode(reader: Values, token: Token) -> dict[str, Any]:
    values = {mode: reader.of(token, mode) for mode in token.values}
    if len(types := sorted(set(map(variable_type, values.values())))) > 1:
        raise TokenError(f"it is a {' in one mode and a '.join(types)} in another")
    try:
        kinds.string(token.name)
        PROPERTIES["valuesByMode"].check(values)
    except InvalidValueError as error:
        raise TokenError(f"no variable can hold it ({error})") from None
    return values


def _mode_owner(
    token: Token, source: Collection, sources: list[Collection], references: References, report: Report
) -> Collection:
    """Only an alias follows another collection's modes. What is worked out from such a token joins its collection."""
    raw = token.value("")
    if token.exported is not None or references.target(raw) or not any(mark in str(raw) for mark in ("{", "var(")):
        return source
    default = references.value(token, "")
    for other in (each for each in sources if each is not source):
        if any(references.value(token, mode) != default for mode in other.modes if mode not in source.modes):
            if len(source.modes) == 1:
                token.values = dict.fromkeys(other.modes, raw)
                return other
            if not composites.style_type(token, references):
                report.note("Worked out once, so it does not follow another collection's modes", token.key)
    return source


def _paint_styles(values: dict[Token, dict[str, Any]], existing: Existing) -> dict[Token, Style]:
    """CSS does not tell a colour style from a variable. The colours that are styles here leave `values`."""
    styles = {}
    for token, by_mode in list(values.items()):
        is_color = token.is_css and variable_type(next(iter(by_mode.values()))) == "COLOR"
        if is_color and not existing.as_token(token.key) and (style := existing.style("PAINT", token.name, token)):
            styles[token] = style
            del values[token]
    return styles


def _as_exported(figma: FigmaAPI, ctx: ToolContext, css: str, sources: list[Collection]) -> set[Token]:
    """The tokens that the document's own CSS export would give just so.

    CSS says less than variables and styles do, so writing these back could only lose something.
    """
    if not figma.document.assets.children:
        return set()
    warnings = dict(figma.document.warnings)
    try:
        current = ctx.call("design_to_tokens", {"format": "tailwind" if "@theme" in css else "css"})["output"]
    except (NotInstalledError, RefusedError):
        return set()
    figma.document.warnings = warnings

    def said(token: Token) -> object:
        default = token.value("")
        return default, {mode: each for mode, each in token.values.items() if each != default}

    known = {token.key: said(token) for each in stylesheet.read(str(current), Report()) for token in each.tokens}
    return {token for each in sources for token in each.tokens if known.get(token.key) == said(token)}
