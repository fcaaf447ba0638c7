from typing import Annotated

import pytest
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from opencore import InvalidValueError, Param, define_tool


class Point(BaseModel):
    x: float


class Span(TypedDict):
    start: int


@define_tool(category="test")
def mixed(
    name: str,
    first: Annotated[Point, Param("Where it starts")],
    tags: list[str] = [],  # noqa: B006
    rest: Annotated[list[Point] | None, Param(max_length=1)] = None,
    span: Span | None = None,
    count: Annotated[int, Field(gt=0, description="How many")] = 1,
):
    """Take plain types among others."""


GIVEN = {"name": 5, "first": {"x": 1}}


def test_plain_types_and_models_are_checked_together():
    checked = mixed.validate(GIVEN | {"rest": '[{"x": 2}]', "span": {"start": "3"}})
    assert checked == {
        "name": "5",
        "first": Point(x=1),
        "tags": [],
        "rest": [Point(x=2)],
        "span": {"start": 3},
        "count": 1,
    }
    checked["tags"].append("a")
    assert mixed.validate(GIVEN)["tags"] == []


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"first": {}}, '"first.x" is required'),
        ({"rest": [{"x": 1}] * 2}, "at most 1 item"),
        ({"span": {"start": 1, "end": 2}}, "span.end"),
        ({"count": 0}, "greater than 0"),
    ],
)
def test_a_fault_in_a_model_is_named(wrong, cause):
    with pytest.raises(InvalidValueError, match=cause):
        mixed.validate(GIVEN | wrong)


def test_the_schema_describes_both():
    properties = mixed.input_schema["properties"]
    assert properties["first"] == properties["rest"]["items"] | {"description": "Where it starts"}
    assert properties["count"] == {"default": 1, "description": "How many", "exclusiveMinimum": 0, "type": "integer"}
    assert mixed.input_schema["required"] == ["name", "first"]
