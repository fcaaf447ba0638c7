# ruff: noqa: E501
import pytest

from opencore.testing import check_refusal

CARD = """async function card() {
  const text = figma.createText()
  await figma.loadFontAsync({family: "Nope", style: "Regular"})
}
"""


@pytest.mark.parametrize(
    "code",
    [
        "card()",
        "for (const i of [1, 2]) card()",
        "[1, 2].map(card)",
        "try { card() } catch (e) {}",
        "void card()",
        "const p = card()",
        "setTimeout(card, 0)",
        "Promise.all([card(), card()])",
        "card().finally(() => {})",
        "new Promise((done, fail) => card().then(done, fail))",
        "const f = async () => await card()\nif (true) { f() }",
        "const f = async x => x ? await card() : 0, g = 1; { f(g) }",
        "const o = { async go() { await card() } }; { o.go() }",
        "class A { static async ['g' + 'o']() { await card() } async #b() {} }; { A.go() }",
        "`${[1].map(async function () { await card() }).length} }`",
    ],
)
def test_a_failure_that_nothing_handles_changes_nothing(session, code):
    check_refusal(session, "eval", {"code": f"{CARD};{code}; return 'done'"}, "line 3: .*Nope")


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("try { await card() } catch { return 1 }", 1),
        ("card().catch(() => {}); return 1", 1),
        ("const p = card(); await new Promise(go => setTimeout(go, 1)); return p.catch(() => 1)", 1),
        ("return (await Promise.allSettled([card()]))[0].status", "rejected"),
        ("return Promise.any([card(), 2])", 2),
        ("return early(2); async function early(a, b = a) { var a = a + b; return [a, arguments.length] }", [4, 1]),
        ("class A { n() { return 2 } }; return new (class extends A { async n() { return super.n() } })().n()", 2),
        ("const f = async () => {}\n[1].length; return f.name", "f"),
        ("const f = async a => a\n  + 1\nconst g = async a => a?.b ?? 3\nreturn [await f(1), await g()]", [2, 3]),
        ("const f = true ? async () => async () => 1 : 0; return (await f())()", 1),
        ("const async = a => a, o = {async, b: {async: 1}}; return async(1) + o.async(1) + o.b.async", 3),
        ("if (1) /async () => [(]/.test(''); return 'async () => {' + `async x => ${1}` // async", "async () => {async x => 1"),
        ("async function* count() { yield 1 }; for await (const n of count()) return n", 1),
        ("class Later extends Promise {}; return [Later.resolve().then() instanceof Later, card().catch(() => {}) instanceof Promise]", [True, True]),
    ],
)  # fmt: skip
def test_async_code_keeps_its_meaning(run, code, expected):
    assert run(f"{CARD};{code}") == expected


@pytest.mark.parametrize("code", ["async () =>", "async function f( {", "async x => `${", "async ("])
def test_broken_async_code_is_a_syntax_error(session, code):
    check_refusal(session, "eval", {"code": code}, "SyntaxError")
