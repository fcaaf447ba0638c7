import math
import random

import pytest

from opencore_fig import kiwi
from opencore_fig.writing.positions import positions
from opencore_fig.writing.source import own_schema
from tests.plugins.fig.files import canvas_of

SCHEMA = kiwi.Schema.from_text("""
    message Message { on:bool small:int count:uint=200 real:float text:string big:int64 huge:uint64
                      data:byte[] kind:Kind points:Point[] }
    enum Kind { ONE TWO=5 }
    struct Point { x:int y:int }
""")


@pytest.mark.parametrize(
    ("message", "data"),
    [
        ({"on": True, "small": -2}, "01 01 02 03"),
        ({"count": 300}, "c801 ac02"),
        ({"count": 0xFFFFFFFF}, "c801 ffffffff0f"),
        ({"real": 0.0}, "c901 00"),
        ({"real": 1.0}, "c901 7f000000"),
        ({"real": -math.inf}, "c901 ff010000"),
        ({"text": "é"}, "ca01 c3a900"),
        ({"big": -(2**63)}, "cb01 ffffffffffffffffff"),
        ({"huge": 2**56}, "cc01 808080808080808001"),
        ({"data": b"\0\1"}, "cd01 02 0001"),
        ({"kind": "TWO"}, "ce01 05"),
        ({"kind": 9}, "ce01 09"),
        ({"points": [{"x": 1, "y": -1}]}, "cf01 01 0201"),
    ],
)
def test_values_have_kiwis_bytes(message, data):
    data = bytes.fromhex(data + "00")
    assert kiwi.encode(SCHEMA, message) == data
    assert kiwi.decode(kiwi.Schema.from_bytes(SCHEMA.to_bytes()), data) == message


def test_names_in_a_schema_are_never_run():
    name = "'); raise SystemExit('"
    schema = kiwi.Schema([kiwi.Definition("Message", kiwi.MESSAGE, [kiwi.Field(name, -1, False, 1)])])
    assert kiwi.decode(schema, b"\1\1\0") == {name: True}


def test_an_extended_schema_keeps_its_ids_and_gains_the_rest():
    old = kiwi.Schema.from_text("message Message { kind:Kind=2 mine:bool=200 } enum Kind { ONE }")
    schema, message = old.extended(SCHEMA), {"kind": "TWO", "mine": True, "count": 3, "points": [{"x": 1, "y": 2}]}
    assert kiwi.decode(schema, kiwi.encode(old, {"kind": "ONE", "mine": False})) == {"kind": "ONE", "mine": False}
    assert kiwi.decode(kiwi.Schema.from_bytes(schema.to_bytes()), kiwi.encode(schema, message)) == message


def test_our_schema_agrees_with_figmas(shared):
    def spelled(schema):
        for name, kind, fields in schema.definitions:
            for field in fields:
                type = (
                    None if kind == kiwi.ENUM else field.type if field.type < 0 else schema.definitions[field.type].name
                )
                yield name, kind, field._replace(type=type)

    figmas = kiwi.Schema.from_bytes(canvas_of(shared / "fig/f2s-stacks-wrap.fig").schema)
    later = {(name, field.name) for name, _, field in set(spelled(own_schema())) - set(spelled(figmas))}
    assert {each for each in later if each[0] != "SlotPropConfig"} == {  # These came after the newest sample.
        ("StackJustify", "SPACE_AROUND"),
        ("StackJustify", "SPACE_EVENLY_CSS"),
        ("ComponentPropDef", "slotPropConfig"),
    }


def test_positions_rise_and_an_insertion_or_a_move_changes_one():
    rng, old = random.Random(1), {}
    for step in range(400):
        ids = list(old)
        id = ids.pop(rng.randrange(len(ids))) if step % 3 == 2 else str(step)
        ids.insert(rng.choice([0, min(1, len(ids)), rng.randint(0, len(ids)), len(ids)]), id)
        new = dict(zip(ids, positions(ids, old), strict=True))
        assert list(new.values()) == sorted(set(new.values()))
        assert all(each.isascii() and each.isprintable() and each.strip() for each in new.values())
        assert sum(old.get(id) != position for id, position in new.items()) <= 1
        old = new


@pytest.mark.parametrize("old", [{"a": "!", "c": "!"}, {"a": "é", "c": "ü"}, {"a": "!", "c": "! "}])
def test_positions_start_afresh_where_there_is_no_room(old):
    assert positions(["a", "c"], old) == list(old.values())
    first, second, third = positions(["a", "b", "c"], old)
    assert first < second < third
