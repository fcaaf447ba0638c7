"""Vue 3.5 single-file components, styled with Tailwind."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from html import escape

from opencore_codegen.components.values import code_of
from opencore_codegen.hooks import Child, CodeTarget, Component, Element, Expression, Module, Value
from opencore_codegen.spelling import STRING_LITERAL, css_string, js_string, one_line_comment
from opencore_codegen.targets import markup
from opencore_codegen.targets.markup import WIDTH, indented

_PLAIN_TEXT = re.compile(r" ?[^\s\x00-\x1f{}]+(?: [^\s\x00-\x1f{}]+)* ?| ")
_URL = re.compile(r'`url\("\$\{([^`}]*)\}"\)`')
_CSS_URL = 'const cssUrl = (address: string) => `url("${address}")`;'
_TEMPLATE_OR_STRING = re.compile(rf"`[^`]*`|{STRING_LITERAL.pattern}")


def write(module: Module) -> str:
    (component,) = module.components
    imports = [
        *module.project_imports,
        *(f"import {name} from {js_string(f'{path}.vue')};" for name, path in module.imports),
    ]
    imports += [f"import {js_string(module.css_file)};"] * bool(module.css_file)
    script = "\n\n".join(filter(None, ["\n".join(imports), *markup.constants(module), *_declarations(component)]))
    css = "\n\n".join(
        [*(f"@import url({css_string(url)});" for url in module.stylesheets), *[module.css] * bool(module.css)]
    )
    blocks = [
        "\n".join(f"<!-- {one_line_comment(each)} -->" for each in module.comments),
        script and f'<script setup lang="ts">\n{script}\n</script>',
        "\n".join(["<template>", *indented(markup_of(module).split("\n")), "</template>"]),
        css and f"<style>\n{css}\n</style>",
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def markup_of(module: Module) -> str:
    """The template's content alone."""
    return "\n".join(_Writer(module, module.components[0]).lines(module.components[0].root, WIDTH - 2))


def _has_inner_input(component: Component) -> bool:
    return not component.is_screen and any(
        each.takes_attributes and each is not component.root for each in component.root.walk()
    )


def _declarations(component: Component) -> Iterator[str]:
    if any(_URL.search(markup.style_object(each.inline)) for each in component.root.walk() if each.inline):
        yield _CSS_URL
    if _has_inner_input(component):
        yield "defineOptions({ inheritAttrs: false });"
    props = [each for each in component.props if each.type != "slot"]
    fields = [f"{each.name}?: {each.type};" for each in props] + ["as?: string;"] * component.any_tag
    # Vue would make an absent boolean false.
    defaults = [
        f"{each.name} = {code_of(each.default)}" for each in props if each.default is not None or each.type == "boolean"
    ]
    defaults += [f'as: root = "{component.root.tag}"'] * component.any_tag
    if fields:
        start = markup.listed("const { ", defaults, " } = defineProps<{", WIDTH) if defaults else "defineProps<{"
        yield "\n".join([*markup.description(component), start, *indented(fields), "}>();"])


class _Writer:
    def __init__(self, module: Module, component: Component) -> None:
        self._module, self._component = module, component

    def lines(self, child: Child, room: int) -> list[str]:
        if not isinstance(child, Element):
            return [_text(child)]
        if child.kind == "comment":
            return [f"<!-- {one_line_comment(str(child.children[0]))} -->"]
        if child.kind == "snippet":
            parts = (
                each if isinstance(each, str) else "".join(map(str.strip, self.lines(each, 10_000)))
                for each in child.children
            )
            lines = markup.snippet_lines("".join(parts))
            return markup.tag_lines("template", [_bound("v-if", child.when)], lines, room) if child.when else lines
        is_root = child is self._component.root and not self._component.is_screen
        attributes = list(self._attributes(child, room - 2, is_root=is_root))
        if child.kind == "slot":
            return markup.tag_lines(
                "slot",
                [*attributes, *[f'name="{child.tag}"'] * (child.tag != "children")],
                self._all(child.children, room - 2),
                room,
            )
        tag = "component" if is_root and self._component.any_tag else child.tag
        children = child.slots.get("children", child.children)
        has_blocks = any(isinstance(each, Element) and each.is_text for each in children)
        if (
            children
            and len(child.slots) < 2
            and ((child.is_text and not has_blocks) or all(isinstance(each, str | Expression) for each in children))
        ):
            return self._text_lines(tag, attributes, children, room)
        inside = self._all(children, room - 2)
        for name, content in child.slots.items():
            if name != "children":
                inside += markup.tag_lines("template", [f"#{name}"], self._all(content, room - 4), room - 2)
        return markup.tag_lines(tag, attributes, inside, room)

    def _all(self, children: Sequence[Child], room: int) -> list[str]:
        return [line for each in children for line in self.lines(each, room)]

    def _text_lines(self, tag: str, attributes: list[str], children: Sequence[Child], room: int) -> list[str]:
        """Vue keeps a space for the line break around a text, which would show where white space is kept."""
        words = "".join(line.strip("\n") for each in children for line in self.lines(each, 10_000))
        lines = markup.tag_lines(tag, attributes, [words], room, is_text=True)
        if len(lines) > 1 and any("whitespace-pre" in each for each in attributes):
            return [*lines[:-3], f"{lines[-3]}{words}{lines[-1]}"]
        return lines

    def _attributes(self, element: Element, room: int, *, is_root: bool) -> Iterator[str]:
        component = self._component
        if is_root and component.any_tag:
            yield ':is="root"'
        if loop := element.loop:
            parameters = markup.loop_parameters(loop)
            yield _bound("v-for", f"({parameters}) in {loop.name}" if loop.position else f"{parameters} in {loop.name}")
            yield f':key="{loop.key}"'
        if element.when:
            yield _bound("v-if", element.when)
        yield from (
            _attribute(re.sub("[A-Z]", lambda match: f"-{match[0].lower()}", name), value)
            for name, value in element.props.items()
        )
        yield from (_attribute(name, value) for name, value in element.attributes.items())
        always, computed = markup.class_parts(element, self._module)
        computed += ["$attrs.class as string"] * (is_root and _has_inner_input(component))
        if always:
            yield _attribute("class", always)
        if computed:
            yield _bound(":class", computed[0] if len(computed) == 1 else markup.listed("[", computed, "]", room - 9))
        if element.inline:
            yield _bound(":style", _URL.sub(r"cssUrl(\1)", markup.style_object(element.inline)))
        yield from (_attribute(name, value) for name, value in markup.layer_attributes(element, self._module).items())
        if element.takes_attributes and not is_root and not component.is_screen:
            yield 'v-bind="{ ...$attrs, class: undefined }"'


def _single_quoted(code: str) -> str:
    def respelled(match: re.Match[str]) -> str:
        if match[0][0] == "`":
            return match[0]
        return "'" + re.sub(r"\\.|'", lambda each: {'\\"': '"', "'": "\\'"}.get(each[0], each[0]), match[0][1:-1]) + "'"

    return _TEMPLATE_OR_STRING.sub(respelled, code)


def _bound(name: str, code: str) -> str:
    quoted = re.sub(r"&(?=[\w#])", "&amp;", _single_quoted(code)).replace('"', "&quot;")
    return f'{name}="{quoted}"'


def _attribute(name: str, value: Value) -> str:
    if isinstance(value, str) and "\n" not in value:
        quoted = escape(value, quote=False).replace('"', "&quot;")
        return f'{name}="{quoted}"'
    return name if value is True else _bound(f":{name}", code_of(value))


def _text(child: Expression | str) -> str:
    if isinstance(child, str) and _PLAIN_TEXT.fullmatch(child):
        return escape(child, quote=False)
    spelled = STRING_LITERAL.sub(
        lambda match: re.sub("[{}&<]", lambda each: f"\\u{ord(each[0]):04x}", match[0]), code_of(child)
    )
    return f"{{{{ {spelled} }}}}"


TARGET = CodeTarget("vue", ".vue", write, "Vue 3.5 with Tailwind 4", "apart", "<!-- {} -->")
