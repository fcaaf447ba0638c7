"""A tool's input: its JSON Schema, and validation that is kind to how models and people type."""

from __future__ import annotations

import inspect
import json
from collections.abc import Callable, Mapping
from functools import cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, ValidationError, create_model

from opencore.document import kinds, parse_color
from opencore.errors import InvalidValueError, show, suggest
from opencore.framework.tool import INJECTED, Param

_CONFIG = ConfigDict(extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True, protected_namespaces=())


class Arguments:
    def __init__(self, tool: str, function: Callable[..., Any]) -> None:
        self._tool = tool
        function = inspect.unwrap(function)
        parameters = [each for each in inspect.signature(function).parameters.values() if each.name not in INJECTED]
        for each in parameters:
            if each.annotation is each.empty or each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
                raise TypeError(f'"{each}" needs a plain name and a type, such as {each.name}: str')
        # Only the input's annotations are evaluated: `FigmaAPI` may be imported for type checking alone.
        holder = type("Input", (), {"__annotations__": {each.name: each.annotation for each in parameters}})
        hints = get_type_hints(holder, function.__globals__, include_extras=True)
        self._python_names: dict[str, str] = {}
        self._public_names: list[str] = []
        fields: dict[str, Any] = {}
        for index, parameter in enumerate(parameters):
            annotation, param = _unwrap(hints[parameter.name])
            public = param.name or parameter.name
            field = Field(
                ... if parameter.default is parameter.empty else parameter.default,
                alias=public,
                description=param.description or None,
                ge=param.minimum,
                le=param.maximum,
                max_length=param.max_length,
            )
            fields[f"field_{index}"] = (Annotated[annotation, field, *_validators(annotation, param)], field.default)
            self._python_names[f"field_{index}"] = parameter.name
            self._public_names.append(public)
        self._model = create_model(tool, __config__=_CONFIG, **fields)

    @cached_property
    def schema(self) -> dict[str, Any]:
        schema = self._model.model_json_schema()
        result: dict[str, Any] = _slim(schema, schema.get("$defs", {}))
        return result

    def validate(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        if not isinstance(arguments, Mapping):
            raise InvalidValueError(f"The arguments of {self._tool} must be an object, not {show(arguments)}.")
        # Models send null for what they mean to leave out.
        given = {key: value for key, value in arguments.items() if value is not None or key not in self._public_names}
        try:
            model = self._model.model_validate(given)
        except ValidationError as error:
            faults = " ".join(self._explain(fault) for fault in error.errors(include_url=False)[:5])
            raise InvalidValueError(f"Invalid arguments for {self._tool}: {faults}") from None
        return {name: getattr(model, field) for field, name in self._python_names.items()}

    def _explain(self, fault: Mapping[str, Any]) -> str:
        name = ".".join(str(part) for part in fault["loc"])
        if fault["type"] == "extra_forbidden":
            hint = suggest(name, self._public_names) or f" It takes: {', '.join(self._public_names) or 'nothing'}."
            return f"There is no parameter {show(name)}.{hint}"
        if fault["type"] == "missing":
            return f'"{name}" is required.'
        if fault["type"] == "value_error":
            return f'"{name}": {str(fault["ctx"]["error"]).rstrip(".")}.'
        return f'"{name}": {fault["msg"].replace("Input should", "it should")}, got {show(fault["input"])}.'


def _unwrap(hint: Any) -> tuple[Any, Param]:
    """Split a hint into its type without `None`, and its merged `Param`s."""
    param = Param()
    if get_origin(hint) is Annotated:
        inner, *extras = get_args(hint)
        hint, param = _unwrap(inner)
        for extra in extras:
            if isinstance(extra, Param):
                param = Param(**vars(param) | {k: v for k, v in vars(extra).items() if v not in (None, "")})
            else:
                hint = Annotated[hint, extra]
    elif get_origin(hint) in (Union, UnionType):
        options = tuple(each for each in get_args(hint) if each is not NoneType)
        return _unwrap(options[0]) if len(options) == 1 else (Union[options], param)  # noqa: UP007
    return hint, param


def _validators(annotation: Any, param: Param) -> list[Any]:
    if param.format == "color":
        return [AfterValidator(lambda value: parse_color(value) and value)]
    if param.format == "json":
        return [BeforeValidator(lambda value: value if isinstance(value, str) else json.dumps(value))]
    if annotation is str:
        return [BeforeValidator(lambda value: kinds.string(value) if isinstance(value, str) else value)]
    if annotation in (int, float):
        return [BeforeValidator(kinds.real)]
    if get_origin(annotation) is Literal and all(isinstance(each, str) for each in get_args(annotation)):
        return [BeforeValidator(kinds.choice(*get_args(annotation)))]
    if get_origin(annotation) in (list, dict):
        return [BeforeValidator(_collection if get_origin(annotation) is list else _from_json)]
    return []


def _from_json(value: Any) -> Any:
    try:
        return json.loads(value) if isinstance(value, str) else value
    except ValueError as error:
        raise InvalidValueError(f"not valid JSON: {error}") from None


def _collection(value: Any) -> Any:
    """A list may come as its JSON text, or as its one item."""
    if isinstance(value, str):
        return _from_json(value) if value.lstrip().startswith("[") else [value]
    return value


def _slim(schema: Any, definitions: Mapping[str, Any]) -> Any:
    """Inline references and drop titles: every byte here is read by a model on every turn."""
    if isinstance(schema, list):
        return [_slim(each, definitions) for each in schema]
    if not isinstance(schema, dict):
        return schema
    result = _slim(definitions[schema["$ref"].rpartition("/")[2]], definitions) if "$ref" in schema else {}
    for key, value in schema.items():
        if key == "properties":
            result[key] = {name: _slim(each, definitions) for name, each in value.items()}
        elif key not in ("title", "$defs", "$ref") and value is not None:
            result[key] = value if key == "default" else _slim(value, definitions)
    return result
