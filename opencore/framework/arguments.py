"""A tool's input: its JSON Schema, and validation that is kind to how models and people type."""

from __future__ import annotations

import inspect
import json
from collections.abc import Callable, Mapping
from functools import cached_property
from types import GenericAlias, NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic_core import CoreSchema, SchemaValidator, ValidationError, core_schema

from opencore.document import kinds, parse_color
from opencore.errors import InvalidValueError, show, suggest
from opencore.framework.tool import INJECTED, Param

_CONFIG: Any = {"allow_inf_nan": False, "coerce_numbers_to_str": True}
_SCALARS = (str, int, float, bool)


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
        hinted = [_unwrap(hints[each.name]) for each in parameters]
        schemas, definitions = _core_schemas(hinted)
        self._python_names: dict[str, str] = {}
        self._descriptions: dict[str, str] = {}
        fields = {}
        for parameter, (annotation, param), schema in zip(parameters, hinted, schemas, strict=True):
            public, is_required = param.name or parameter.name, parameter.default is parameter.empty
            schema = _with_readers(schema, annotation, param)
            if not is_required:
                schema = core_schema.with_default_schema(schema, default=parameter.default)
            fields[public] = core_schema.typed_dict_field(schema, required=is_required)
            self._python_names[public], self._descriptions[public] = parameter.name, param.description
        whole = core_schema.typed_dict_schema(fields, extra_behavior="forbid", config=_CONFIG)
        self._core_schema = core_schema.definitions_schema(whole, definitions)
        self._validator = SchemaValidator(self._core_schema, _CONFIG)

    @cached_property
    def schema(self) -> dict[str, Any]:
        from pydantic.json_schema import GenerateJsonSchema

        generator = GenerateJsonSchema()
        schema: dict[str, Any] = generator.generate(self._core_schema) | {"additionalProperties": False}
        for name, description in self._descriptions.items():
            schema["properties"][name] |= {"description": description} if description else {}
        result: dict[str, Any] = _slim(generator.sort(schema), schema.get("$defs", {}))
        return result

    def validate(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        if not isinstance(arguments, Mapping):
            raise InvalidValueError(f"The arguments of {self._tool} must be an object, not {show(arguments)}.")
        # Models send null for what they mean to leave out.
        given = {key: value for key, value in arguments.items() if value is not None or key not in self._python_names}
        try:
            checked = self._validator.validate_python(given)
        except ValidationError as error:
            faults = " ".join(self._explain(fault) for fault in error.errors(include_url=False)[:5])
            raise InvalidValueError(f"Invalid arguments for {self._tool}: {faults}") from None
        return {self._python_names[name]: value for name, value in checked.items()}

    def _explain(self, fault: Mapping[str, Any]) -> str:
        name = ".".join(str(part) for part in fault["loc"])
        if fault["type"] == "extra_forbidden":
            hint = suggest(name, self._python_names) or f" It takes: {', '.join(self._python_names) or 'nothing'}."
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


def _core_schemas(hinted: list[tuple[Any, Param]]) -> tuple[list[CoreSchema], list[CoreSchema]]:
    """A schema for each parameter, and the definitions that they refer to.

    Importing pydantic is a fifth of a short command's time, so its validator is given plain types directly.
    """
    schemas = [_plain_schema(*each) for each in hinted]
    if not (others := [each for each, schema in zip(hinted, schemas, strict=True) if schema is None]):
        return list(filter(None, schemas)), []
    from pydantic import Field, TypeAdapter

    row: Any = GenericAlias(tuple, tuple(Annotated[hint, Field(**_bounds(param))] for hint, param in others))
    made: Any = TypeAdapter(row, config=_CONFIG | {"extra": "forbid"}).core_schema
    rest = iter(made.get("schema", made)["items_schema"])
    return [schema or next(rest) for schema in schemas], made.get("definitions", [])


def _plain_schema(annotation: Any, param: Param) -> Any:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation in _SCALARS:
        return {"type": annotation.__name__, **_bounds(param)}
    if origin is Literal:
        return core_schema.literal_schema(list(arguments))
    if origin is list and arguments and (item := _plain_schema(arguments[0], Param())):
        return core_schema.list_schema(item, max_length=param.max_length)
    return None


def _bounds(param: Param) -> dict[str, Any]:
    bounds = {"ge": param.minimum, "le": param.maximum, "max_length": param.max_length}
    return {name: value for name, value in bounds.items() if value is not None}


def _with_readers(schema: CoreSchema, annotation: Any, param: Param) -> CoreSchema:
    """With what reads a value as a model or a person may have typed it."""
    before = core_schema.no_info_before_validator_function
    if param.format == "color":
        return core_schema.no_info_after_validator_function(lambda value: parse_color(value) and value, schema)
    if param.format == "json":
        return before(lambda value: value if isinstance(value, str) else json.dumps(value), schema)
    if annotation is str:
        return before(lambda value: kinds.string(value) if isinstance(value, str) else value, schema)
    if annotation in (int, float):
        return before(kinds.real, schema)
    if get_origin(annotation) is Literal and all(isinstance(each, str) for each in get_args(annotation)):
        return before(kinds.choice(*get_args(annotation)), schema)
    if get_origin(annotation) in (list, dict):
        return before(_collection if get_origin(annotation) is list else _from_json, schema)
    return schema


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
