"""TypeScript modules of React components, styled with Tailwind."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from opencore_codegen.components.values import code_of
from opencore_codegen.hooks import Child, CodeTarget, Component, Element, Expression, Module, Value
from opencore_codegen.spelling import js_string, jsx_attribute, jsx_text, one_line_comment
from opencore_codegen.targets import markup
from opencore_codegen.targets.markup import WIDTH, indented

_CX = 'const cx = (...classes: (string | false | undefined)[]) => classes.filter(Boolean).join(" ");'
_ATTRIBUTES = {"value": "defaultValue", "checked": "defaultChecked", "tabindex": "tabIndex"}
_NATIVE = frozenset(
    """about autoFocus color content contentEditable defaultChecked defaultValue dir download draggable form height
    hidden lang list loading max media min multiple pattern placeholder prefix property readOnly rel required resource
    results rows security size step target title translate width wrap""".split()  # noqa: SIM905
)
"""Attributes that a prop of the same name must replace."""


def write(module: Module) -> str:
    functions = ["\n".join(_Writer(module, each).function()) for each in module.components]
    has_cx = any("className={cx(" in each for each in functions)
    reusable = [each for each in module.components if not each.is_screen]
    types = ["ComponentProps"] * bool(reusable) + ["ElementType"] * any(each.any_tag for each in reusable)
    types += ["ReactNode"] * any(prop.type == "slot" for each in reusable for prop in each.props)
    imports = [f'import type {{ {", ".join(types)} }} from "react";'] * bool(types) + module.project_imports
    imports += (f"import {{ {name} }} from {js_string(path)};" for name, path in module.imports)
    imports += ['import { cx } from "./cx";'] * (has_cx and module.is_file)
    imports += [f"import {js_string(module.css_file)};"] * bool(module.css_file)
    css = " ".join(module.css.split()).replace('"', "'")
    helpers = [f"const css = {js_string(css)};"] * bool(css) + [_CX] * (has_cx and not module.is_file)
    comments = "\n".join(f"// {one_line_comment(each)}" for each in module.comments)
    blocks = [comments, "\n".join(imports), *markup.constants(module), "\n".join(helpers), *functions]
    return "\n\n".join(filter(None, blocks)) + "\n"


def markup_of(module: Module) -> str:
    """The JSX alone."""
    return "\n".join(_Writer(module, module.components[0]).body(WIDTH))


class _Writer:
    def __init__(self, module: Module, component: Component) -> None:
        self._module, self._component = module, component

    def body(self, room: int) -> list[str]:
        return self._child(self._component.root, room)

    def function(self) -> Iterator[str]:
        component, module = self._component, self._module
        body = self.body(WIDTH - 4)
        if component.is_screen:
            head = [f'<link rel="stylesheet" {jsx_attribute("href", url)} />' for url in module.stylesheets]
            head += ["<style>{css}</style>"] * bool(module.css)
            is_one_element = component.root.kind in ("element", "call") and not head and not component.root.loop
            body = body if is_one_element else ["<>", *indented([*head, *body]), "</>"]
            is_default = component is next(each for each in module.components if each.is_screen)
            yield f"export {'default ' * is_default}function {component.name}() {{"
        else:
            body = body if component.root.kind != "slot" else ["<>", *indented(body), "</>"]
            yield from self._signature()
        yield from ("  return (", *indented(indented(body)), "  );", "}")

    def _signature(self) -> Iterator[str]:
        component = self._component
        taker = next((each for each in component.root.walk() if each.takes_attributes), component.root)
        base = f"ComponentProps<{js_string(taker.tag if taker.kind == 'element' else 'div')}>"
        if replaced := [js_string(each.name) for each in component.props if each.name in _NATIVE]:
            base = f"Omit<{base}, {' | '.join(replaced)}>"
        fields = [
            f"{each.name}?: {'ReactNode' if each.type == 'slot' else each.type};"
            for each in component.props
            if each.name != "children"
        ]
        if component.any_tag:
            others = {"a": ["type"], "button": ["href"]}.get(component.root.tag, ["href", "type"])
            fields += ["as?: ElementType;", *(f"{each}?: string;" for each in others)]
            fields += (
                ["disabled?: boolean;"]
                * all(each != "disabled" for each, _, _ in component.props)
                * (component.root.tag != "button")
            )
        parameters = [
            each.name if each.default is None else f"{each.name} = {code_of(each.default)}" for each in component.props
        ]
        parameters += [f'as: Root = "{component.root.tag}"'] * component.any_tag
        if fields:
            yield from (f"export type {component.name}Props = {base} & {{", *indented(fields), "};", "")
        yield from markup.description(component)
        opening, closing = (
            f"export function {component.name}({{ ",
            f" }}: {f'{component.name}Props' if fields else base}) {{",
        )
        yield markup.listed(opening, [*parameters, "className", "...rest"], closing, WIDTH).replace(
            "...rest,\n", "...rest\n"
        )

    def _children(self, children: Sequence[Child], room: int) -> list[str]:
        return [line for each in children for line in self._child(each, room)]

    def _child(self, child: Child, room: int) -> list[str]:
        if not isinstance(child, Element):
            return [f"{{{child.code}}}" if isinstance(child, Expression) else jsx_text(child)]
        if child.kind == "comment":
            return [f"{{/* {one_line_comment(str(child.children[0]))} */}}"]
        if child.kind == "slot":
            content = (
                _after(f"{child.tag} ??", self._value(child.children, room - 2), room)
                if child.children
                else [child.tag]
            )
            return _braced(
                _after(
                    f"{child.when} &&", _enclosed("(", content, ")") if child.children else content, room, enclose=False
                )
                if child.when
                else content
            )
        if loop := child.loop:
            return [
                f"{{{loop.name}.map(({markup.loop_parameters(loop)}) => (",
                *indented(self._element(child, room - 2)),
                "))}",
            ]
        if child.when:
            return _braced(_after(f"{child.when} &&", self._value([replace(child, when="")], room - 2), room))
        return self._element(child, room)

    def _value(self, children: Sequence[Child], room: int) -> list[str]:
        """Content as one expression."""
        only = children[0] if len(children) == 1 else None
        lines = self._children(children, room)
        is_one = (
            isinstance(only, Element)
            and not only.when
            and only.kind in ("element", "call", "snippet")
            and lines[0].startswith("<")
        )
        return lines if is_one else ["<>", *indented(lines), "</>"]

    def _element(self, element: Element, room: int) -> list[str]:
        if element.kind == "snippet":
            parts = (
                each if isinstance(each, str) else _one_line(self._child(each, 10_000)) for each in element.children
            )
            return markup.snippet_lines("".join(parts))
        is_root = element is self._component.root and not self._component.is_screen
        children = element.slots.get("children", element.children)
        is_text = element.is_text and not any(isinstance(each, Element) and each.is_text for each in children)
        is_text = is_text or (len(children) == 1 and not isinstance(children[0], Element))
        inside = (
            ["".join(_one_line(self._child(each, 10_000)) for each in children)]
            if is_text and children
            else self._children(children, room - 2)
        )
        tag = "Root" if is_root and self._component.any_tag else element.tag
        return markup.tag_lines(
            tag, list(self._attributes(element, room - 2, is_root=is_root)), inside, room, is_text=is_text
        )

    def _attributes(self, element: Element, room: int, *, is_root: bool) -> Iterator[str]:
        if element.loop:
            yield f"key={{{element.loop.key}}}"
        yield from (_attribute(name, value) for name, value in element.props.items())
        for name, value in element.attributes.items():
            yield (
                f"tabIndex={{{value}}}"
                if name == "tabindex" and isinstance(value, str)
                else _attribute(_ATTRIBUTES.get(name, name), value)
            )
        always, computed = markup.class_parts(element, self._module)
        computed += ["className"] * is_root
        if len(computed) == 1 and not always and "&&" not in computed[0] and not is_root:
            yield f"className={{{computed[0]}}}"
        elif computed:
            yield markup.listed("className={cx(", [js_string(always)] * bool(always) + computed, ")}", room)
        elif always:
            yield jsx_attribute("className", always)
        if element.inline:
            yield f"style={{{markup.style_object(element.inline)}}}"
        for name, content in element.slots.items():
            if name != "children":
                lines = self._value(content, room - 2)
                yield f"{name}={{{lines[0]}}}" if len(lines) == 1 else "\n".join([f"{name}={{", *indented(lines), "}"])
        yield from (_attribute(name, value) for name, value in markup.layer_attributes(element, self._module).items())
        if element.takes_attributes and not self._component.is_screen:
            yield "{...rest}"


def _attribute(name: str, value: Value) -> str:
    return (
        jsx_attribute(name, value)
        if isinstance(value, str)
        else name
        if value is True
        else f"{name}={{{code_of(value)}}}"
    )


def _one_line(lines: list[str]) -> str:
    return (
        "".join(each.strip() if each.lstrip()[:1] in "<{" else f" {each.strip()}" for each in lines).strip()
        if len(lines) > 1
        else lines[0]
    )


def _enclosed(opening: str, lines: list[str], closing: str) -> list[str]:
    return (
        [f"{opening}{lines[0]}{closing}"]
        if len(lines) == 1
        else [opening + lines[0], *lines[1:-1], lines[-1] + closing]
    )


def _braced(lines: list[str]) -> list[str]:
    return _enclosed("{", lines, "}")


def _after(start: str, lines: list[str], room: int, *, enclose: bool = True) -> list[str]:
    if not enclose or (len(lines) == 1 and len(start + lines[0]) + 3 <= room):
        return [f"{start} {lines[0]}", *lines[1:]]
    return [f"{start} (", *indented(lines), ")"]


TARGET = CodeTarget("react", ".tsx", write, "React with Tailwind 4", helpers={"cx.ts": f"export {_CX}\n"})
