import pytest

from opencore.testing import assert_sound, check_refusal, check_tool

CONTENT = "n.findAll(each => each.type === 'SLOT').map(slot => slot.children.map(each => each.name))"


@pytest.fixture(autouse=True)
def components(draw):
    draw("""<ComponentSet name="Card">{[4, 8].map(p =>
      <Component name={`Padding=${p}`} flex="col" w={200} p={p}><Slot name="Body" w="fill">Empty</Slot></Component>)}
      </ComponentSet>
      <Component name="Dialog" flex="col"><Slot name="Body">Text</Slot>
        <Slot name="Actions" flex="row">OK</Slot></Component>
      <Component name="Plain" />""")


def test_variants_share_a_slot(run):
    definitions = run("return Object.values(figma.currentPage.children[0].componentPropertyDefinitions)")
    assert sorted(each["type"] for each in definitions) == ["SLOT", "VARIANT"]


def test_children_fill_the_only_slot(session, draw):
    jsx = '<Instance of="Card" Padding="8"><Rect name="A" w="fill" h={10} /><Instance of="Plain" /></Instance>'
    check_tool(session, "render", {"jsx": jsx})
    facts = f"[{CONTENT}, n.height, n.children[0].children[0].width]"
    assert draw(jsx, facts) == [[["A", "Plain"]], 126, 184]
    assert_sound(session)


def test_slots_by_name(draw):
    assert draw('<Instance of="Dialog"><Slot name="Actions" gap={4}>Go</Slot></Instance>', CONTENT) == [
        ["Text"],
        ["Go"],
    ]
    assert draw('<Instance of="Dialog"><Slot name="Body" /></Instance>', CONTENT) == [[], ["OK"]]


def test_slots_within_slots(session, draw):
    jsx = '<Instance of="Card"><Instance of="Card" w="fill"><Text>Deep</Text></Instance></Instance>'
    assert draw(jsx, CONTENT) == [["Card"], ["Deep"]]
    assert_sound(session)


def test_rendering_into_a_slot_and_over_its_content(session, draw):
    slot, default = draw('<Instance of="Card" />', "[n.children[0].id, n.children[0].children[0].id]")
    names = "n.parent.children.map(each => each.name)"
    assert draw("<Text>New</Text>", names, replace_id=default) == ["New"]
    assert draw("<Text>First</Text>", names, parent_id=slot, insert_index=0) == ["First", "New"]
    assert_sound(session)


@pytest.mark.parametrize(
    ("jsx", "message"),
    [
        ("<Slot />", "inside a <Component>"),
        ('<Instance of="Plain"><Rect /></Instance>', "has no slot"),
        ('<Instance of="Dialog"><Rect /></Instance>', "say which slot.*Body, Actions"),
        ('<Instance of="Dialog"><Slot name="Bdy" /></Instance>', 'column 29.*Did you mean "Body"'),
        ('<Instance of="Card"><Component /></Instance>', "cannot go inside"),
        ("<Component flex><Slot columns={2} /></Component>", "grid"),
    ],
)
def test_errors(session, jsx, message):
    check_refusal(session, "render", {"jsx": jsx}, message)
