import random

import pytest

from opencore import OpenCoreError
from opencore.testing import assert_sound, check_refusal
from opencore_builtin.script.jsx.parser import Parser
from opencore_builtin.script.jsx.syntax import JsxSource, SourceError

TEXTS = "n.findAll(c => c.type === 'TEXT').map(c => c.characters)"


def parse(text):
    parser = Parser(JsxSource(text), 256)
    return parser.parse(), parser.literal


def test_literal_props_need_no_engine():
    (root,), literal = parse(
        """/* a */ {/* b */} <A b={-1.5e1} c={[1, 'x\\n', {k: null, "l m": true,},]} d={`t`} e />;"""
    )
    assert literal
    assert root.props == {"b": -15, "c": [1, "x\n", {"k": None, "l m": True}], "d": "t", "e": True}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Tom & Jerry &amp; &copy; &#x41; a&copy=1", "Tom & Jerry & © A a&copy=1"),
        ("\n  one\n  two\n", "one two"),
        ("a{' '}\n{1}{null}{false}{/* c */}", "a 1"),
        ("a < b > c <5", "a < b > c <5"),
        ("it's // not a comment", "it's // not a comment"),
        ("one<br />two", "one\ntwo"),
        (r'{"\ud83d\ude00 \u{1F600}"}', "😀 😀"),
    ],
)
@pytest.mark.parametrize("engine", ["", " size={7 * 2}"])
def test_text(draw, content, expected, engine):
    assert draw(f"<Text{engine}>{content}</Text>", "n.characters") == expected


@pytest.mark.parametrize(
    "jsx",
    [
        "<Frame flex>{['a', 'b'].map(t => <Text key={t}>{t}</Text>)}</Frame>",
        "const items = ['a', 'b']\n<Frame flex>{items.map((t, i) => i < 2 && <Text>{`${t}`}</Text>)}</Frame>",
        "<Frame flex>{1 > 2 ? <Rect /> : <><Text>a</Text><Text {...{size: 9}}>b</Text></>}</Frame>",
        "const Row = ({children}) => <Frame flex>{children}</Frame>;\n<Row><Text>a</Text><Text>b</Text></Row>",
        "function L({t = 'b'}) { return <Text>{t}</Text> }\n<Frame flex><L t='a' /><L /></Frame>",
        "export default function App() {\n return (<Frame flex>a<Text>b</Text></Frame>)\n}",
        "const t = '}a<'.replace(/[}<']/g, '')\nreturn <Frame flex>{t}<p>b</p></Frame>",
        "(\n<div flex><span>a</span><h1 size={14}>b</h1></div>\n)",
        "const Slot = ({icon}) => icon\n<Frame flex><Slot icon={<Text>a</Text>} /><Text>b</Text></Frame>",
        "\ufeff```jsx\r\n<Frame flex>\r\n  <Text>\r\n a\r\n</Text>\r\n  b\r\n</Frame>\r\n```\r\n",
    ],
)
def test_javascript(draw, jsx):
    assert draw(jsx, TEXTS) == ["a", "b"]


@pytest.mark.parametrize(
    ("jsx", "message"),
    [
        ("<Frame>\n  <Txet />\n</Frame>", 'line 2, column 3: unknown element <Txet>. Did you mean "Text"'),
        ("```jsx\n<Frame>\n</Text>\n```", "line 3, column 1: expected </Frame> for the <Frame> at line 2, column 1"),
        ("<Frame>\n<Rect />", "line 1, column 1: <Frame> is never closed"),
        ("<Frame /></Frame>", "column 10: expected an opening tag"),
        ("<Frame w=100 />", "column 10: the value of w needs quotes or braces"),
        ("<Frame w={100 />", "column 10.*never closed"),
        ('<Frame>\n <Rect bg="#12" /></Frame>', "line 2, column 8: <Rect> bg.*not a colour"),
        ('<Frame flex="colum" />', 'column 8.*Did you mean "column"'),
        ('<Frame blendMode="multipy" />', 'Did you mean "MULTIPLY"'),
        ('<Text weight="semibld">a</Text>', 'Did you mean "semibold"'),
        ("<Frame w={0 / 0} />", "column 8.*NaN"),
        ("<Frame w={-1} />", "at least 0"),
        ('<Rect w="hug" />', "only text and auto-layout frames can hug"),
        ("<Rect><Rect /></Rect>", "cannot have children"),
        ("<Text><Rect /></Text>", "column 7.*text holds only text"),
        ("<Group />", "at least one child"),
        ("<Frame><Section /></Frame>", "cannot go inside a FRAME"),
        ("<Frame>{{a: 1}}</Frame>", "an object cannot be a child"),
        ("const items = [1]\n<Frame>\n  {itmes.map(i => <Rect />)}\n</Frame>", r'line 3, column \d.*mean "items"'),
        ("<Frame>\n  <Rect w={1 +* 2} />\n</Frame>", r"line 2, column 1\d: SyntaxError"),
        ("<Frame>{[1].map(i =>\n <Rect h={'tall'} />)}</Frame>", "line 2, column 8: <Rect> h"),
        ("<Frame name={figma.root.name} />", "figma is not defined"),
        ("const A = () => <A />\n<A />", "recursion"),
        ("// nothing", "no element"),
        ("<Frame>" * 300 + "</Frame>" * 300, "tree_depth"),
    ],
    ids=lambda value: value[:40],
)
def test_errors(session, jsx, message):
    check_refusal(session, "render", {"jsx": jsx}, message)


def test_unknown_prop_is_one_warning(session):
    result = session.call("render", {"jsx": "<Frame flex>\n<Rect roundd={2} /><Rect roundd={2} /></Frame>"})
    (warning,) = result.warnings
    assert "line 2, column 7" in warning and 'Did you mean "rounded"' in warning


def mutated(rng, text):
    pieces = [
        *"<>{}()[]/\\'\"`=$&;:,.\n\0é",
        "</",
        "/>",
        "${",
        "...",
        "/*",
        "//",
        "<>",
        "=>",
        "\\u{",
        "1e999",
        "export ",
    ]
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(["", *pieces]) + text[at + rng.choice([0, 0, 1, 9]) :]
    return text


@pytest.fixture
def samples(product_card):
    return [
        product_card,
        "const a = [`x${1}`, /y/]\n<Frame {...{p: 1}} style={{gap: '2px'}}>{a.map(t => <p>{t}</p>)}</Frame>",
    ]


def test_parser_refuses_or_parses_anything(samples):
    rng, refused = random.Random(1), 0
    for _ in range(3000):
        try:
            parse(mutated(rng, rng.choice(samples)))
        except SourceError as error:
            assert str(error).startswith("JSX line ")
            refused += 1
    assert 300 < refused < 2900


def test_damaged_source_never_crashes_render(samples, session):
    rng = random.Random(2)
    for _ in range(150):
        try:
            session.call("render", {"jsx": mutated(rng, rng.choice(samples))})
        except OpenCoreError as error:
            assert "crashed" not in str(error)
    assert_sound(session)
