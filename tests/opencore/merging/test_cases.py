"""Each kind of edit that meets another, in each format."""

import pytest

from opencore.merging import forget_conflicts, keep_conflicts, resolve, stored_conflicts
from tests.opencore.merging.branches import copy_of, merged, reopened

DESIGN = """<Frame name="List" flex="col"><Rect name="a"/><Rect name="b"/><Rect name="c"/><Rect name="d"/></Frame>
<Frame name="P"/><Frame name="Q"/>
<Component name="Chip" flex="row"><Text name="Label">Hi</Text><Rect name="Dot"/></Component>
<Instance name="Mine" of="Chip"/>
<Component name="Panel" flex="col"><Slot name="Body" flex="col"><Rect name="1"/><Rect name="2"/></Slot></Component>
<Instance name="Filled" of="Panel"/>"""
HELPERS = """const f = (name, root = figma.root) => root.findOne(node => node.name == name)
const names = name => f(name).children.map(node => node.name).join('')
const add = (name, at) => f('List').insertChild(at, figma.createEllipse().set({name}))
const theme = figma.variables.getLocalVariableCollections()[0], gap = figma.variables.getLocalVariables()[0]
const image = byte => [{type: 'IMAGE', scaleMode: 'FILL', imageHash: figma.createImage(new Uint8Array([71, 73, 70, 56,
  57, 97, 1, 0, 1, 0, 128, 0, 0, byte, 0, 0, 0, 0, 0, 44, 0, 0, 0, 0, 1, 0, 1, 0, 0, 2, 2, 68, 1, 0, 59])).hash}]
const byteOf = async name => (await figma.getImageByHash(f(name).fills[0].imageHash).getBytesAsync())[13];
"""


def run(session, code):
    return session.call("eval", {"code": HELPERS + code}).value


@pytest.fixture(params=[".design", ".json", ".fig"])
def merging(request, workspace):
    if request.param == ".fig":
        pytest.importorskip("opencore_fig")
    base = workspace.new(f"base{request.param}")
    base.call("render", {"jsx": DESIGN})
    with base.transaction() as figma:
        figma.create_variable("gap", "FLOAT", figma.create_variable_collection("Theme").id, 4)
    base = reopened(base)

    def merging(*edits):
        """The merged file as the next process finds it."""
        sides = [copy_of(base, name) for name in ("ours", "theirs")]
        for side, code in zip(sides, edits, strict=True):
            run(side, code)
        result, conflicts = merged(base, *map(reopened, sides))
        with result.transaction() as figma:
            keep_conflicts(figma.document, conflicts)
        result.save_as(f"merged{request.param}")
        return workspace.open(f"merged{request.param}")

    return merging


@pytest.mark.parametrize(
    ("ours", "theirs", "question", "answer"),
    [
        ("add('x', 1)", "add('y', 3)", "names('List')", "axbcyd"),
        ("f('List').appendChild(f('a'))", "f('List').insertChild(1, f('c'))", "names('List')", "cbda"),
        ("f('P').appendChild(f('a'))", "f('a').opacity = 0.5", "[names('P'), f('a').opacity]", ["a", 0.5]),
        ("f('a').remove()", "f('a').remove(); f('b').remove()", "[names('List'), f('List').height]", ["cd", 200]),
        (
            "f('Label', f('Mine')).characters = 'Mine'",
            "f('Label', f('Mine')).fontSize = 30; f('Dot').resize(10, 200)",
            "(n => [n.characters, n.fontSize, f('Mine').height])(f('Label', f('Mine')))",
            ["Mine", 30, 200],
        ),
        (
            "gap.setValueForMode(theme.defaultModeId, 20)",
            "f('List').setBoundVariable('itemSpacing', gap)",
            "f('List').height",
            460,
        ),
        (
            "theme.addMode('Dark')",
            "figma.variables.createVariable('new', theme, 'FLOAT').setValueForMode(theme.defaultModeId, 7)",
            "Object.values(figma.variables.getLocalVariables()[1].valuesByMode)",
            [7, 7],
        ),
        (
            "f('Body', f('Filled')).appendChild(f('a')); f('1', f('Filled')).opacity = 0.5",
            "f('Body', f('Filled')).insertChild(0, f('b')); f('2', f('Filled')).remove()",
            "f('Body', f('Filled')).children.map(node => node.name + node.opacity)",
            ["b1", "10.5", "a1"],
        ),
        ("f('a').fills = image(1)", "f('b').fills = image(2)", "[await byteOf('a'), await byteOf('b')]", [1, 2]),
    ],
)
def test_edits_that_fit_together(merging, ours, theirs, question, answer):
    result = merging(ours, theirs)
    assert (stored_conflicts(result.snapshot()), run(result, f"return {question}")) == ([], answer)


@pytest.mark.parametrize(
    ("ours", "theirs", "words", "question", "answers"),
    [
        ("f('a').fills = image(1)", "f('a').fills = image(2)", 'fills of "a"', "await byteOf('a')", [1, 2]),
        ("f('List').remove()", "f('a').opacity = 0.5", "deleted in ours, and kept", "!!f('b')", [False, True]),
        ("f('P').appendChild(f('a'))", "f('Q').appendChild(f('a'))", 'in "Q"', "f('a').parent.name", ["P", "Q"]),
        (
            "f('P').appendChild(f('Q'))",
            "f('Q').appendChild(f('P'))",
            "inside itself",
            "names('P') + '/' + names('Q')",
            ["Q/", "/P"],
        ),
        (
            "f('List').setBoundVariable('itemSpacing', gap)",
            "gap.remove()",
            "using it in ours, and deleted in theirs",
            "[!!gap, f('List').itemSpacing]",
            [[True, 4], [False, 4]],
        ),
    ],
)
def test_a_conflict_keeps_both_sides_until_it_is_resolved(merging, ours, theirs, words, question, answers):
    result = merging(ours, theirs)
    (conflict,) = stored_conflicts(result.snapshot())
    assert words in conflict.describe()
    for side, answer in zip(("ours", "theirs"), answers, strict=True):
        resolved = result.workspace.adopt(result.snapshot())
        with resolved.transaction() as figma:
            forget_conflicts(figma.document, [conflict])
            resolve(figma.document, conflict, side)
        assert run(resolved, f"return {question}") == answer
