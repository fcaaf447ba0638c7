"""Mutated input for the parsers that we wrote. The Kiwi decoder's turn is among the tests of the fig plugin."""

import random

import pytest

from opencore import InternalError, OpenCoreError
from opencore.document import problems
from tests.survival import FACTOR
from tests.survival.arguments import JSX, PATHS, SVG, TOKENS

PIECES = [*"<>{}[]()\"'`/\\*=:;,.#$&-+e \n\0é", "1e999", "-0", "9" * 400, "</", "...", "&#x110000;", "\ud800", "NaN"]
PARSERS = {
    "jsx": (
        "render",
        "jsx",
        [
            *JSX,
            '```jsx\n//\n<><p style={{fontSize: "12px"}}>a &amp; <span color="rgb(0 0 0 / 50%)">b</span></p></>\n```',
            '<Rect bg="linear-gradient(90deg, red 10%, #00f)" strokeDash={[1, 2]} {...{w: 5}} />',
        ],
    ),
    "selector": (
        "query_nodes",
        "selector",
        ['FRAME > TEXT[name^="a b"], #1:2 ~ *', ":not(TEXT):nth-child(2n+1) + [fills.0.type=SOLID]", ":is(A, B) .x"],
    ),
    "path": ("create_vector", "path", [*PATHS, "m1-2.5.5e1,3a4 5 30 015 6s1 2 3 4t5 6q1 1 2 2v3h4z"]),
    "tokens": ("import_tokens", "source", TOKENS),
    "svg": (
        "import_svg",
        "svg",
        [SVG, '<svg><g transform="rotate(9 1 1)"><path d="M0 0h9v9z" style="fill:#f00"/></g></svg>'],
    ),
}


def mutated(rng, text):
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(text) + 1)
        end = min(len(text), start + rng.choice([0, 0, 1, 3, 20]))
        middle = rng.choice(["", rng.choice(PIECES), rng.choice(PIECES), text[start:end] * rng.choice([2, 300])])
        text = text[:start] + middle + text[end:]
    return text


@pytest.mark.parametrize("parser", PARSERS)
def test_mutated_input_works_or_is_refused(session, parser):
    tool, parameter, samples = PARSERS[parser]
    rng, outcomes = random.Random(1), set()
    fixed = {"x": 0, "y": 0} if parser == "path" else {}
    with session.transaction() as figma:
        figma.create_variable("ink", "COLOR", figma.create_variable_collection("Theme").id, "red")
        figma.create_frame().append_child(figma.create_text())
    for _ in range(400 * FACTOR):
        text = mutated(rng, rng.choice(samples))
        try:
            step = session.call(tool, fixed | {parameter: text}).step
        except OpenCoreError as error:
            assert not isinstance(error, InternalError), (text, error)
            outcomes.add("refused")
            continue
        outcomes.add("worked")
        assert not list(problems(session.snapshot())), text
        if step:
            session.undo()
    assert outcomes == {"worked", "refused"}
