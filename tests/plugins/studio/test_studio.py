import pytest

from opencore import Refusal, Registry, Settings, Workspace, hookimpl
from opencore_studio.studio import Studio
from tests.plugins.studio.visiting import Refused, Visitor


@pytest.fixture
def other(design, registry):
    """The same file, as another process has it open."""
    with Workspace(design.workspace.root, registry=registry, actor="agent") as workspace:
        yield workspace.open(design.path)


def test_it_is_offered_as_an_adapter(registry):
    assert registry.adapters["studio"].load() is Studio
    assert (Studio.assets / "studio.js").is_file()


def test_layers_are_listed_as_in_figma(visitor, ids):
    assert (visitor.state["file"], visitor.state["page"]["bounds"]) == ("app.design", (0, 0, 400, 300))
    assert visitor.layer_names() == ["Screen"]
    assert visitor.layer_names([ids["Screen"], ids["Card"]]) == ["Screen", "Dot", "Card", "Title", "Bar"]
    assert (visitor.layer_names(query="hELL"), visitor.layer_names(query="ar")) == (["Title"], ["Card", "Bar"])


def test_properties_are_those_that_the_selection_shares(visitor, ids):
    visitor.ask("select", page=visitor.page, ids=[ids["Card"], ids["Dot"], ids["Bar"], "9:9"])
    assert [each["name"] for each in visitor.state["selection"]] == ["Card", "Dot"]
    properties = visitor.state["properties"]
    assert (properties["values"]["height"], properties["values"]["width"]) == (100, None)
    assert "width" in properties["mixed"] and "layoutMode" not in properties["values"]


def test_an_edit_is_one_signed_step_that_can_be_undone(open_studio, design, ids):
    steps = []
    visitor = Visitor(open_studio(design, on_step=steps.append))
    visitor.edit("set", [ids["Card"], ids["Dot"]], props={"opacity": 0.5})
    latest = visitor.ask("history")["steps"][0]
    assert (latest["actor"], latest["summary"]) == ("Studio", "Changed opacity of “Card” and 1 more")
    visitor.ask("undo")
    with design.read() as figma:
        assert figma.node(ids["Dot"]).opacity == 1
    assert visitor.state["canRedo"]
    visitor.ask("redo")
    assert [(each["number"], each["changed"]) for each in steps] == [(2, 2)]


def test_a_refused_edit_changes_nothing(visitor, design, ids):
    with pytest.raises(Refused, match="font size") as refusal:
        visitor.edit("set", [ids["Title"], ids["Dot"]], props={"fontSize": 40})
    assert "“Dot”" in str(refusal.value) and ids["Dot"] not in str(refusal.value)
    assert len(design.history()) == 1


def test_a_move_is_measured_on_the_page(visitor, design, ids):
    design.call("set_rotation", {"id": ids["Screen"], "angle": 90})
    with design.read() as figma:
        x, y, *_ = figma.node(ids["Dot"]).bounds
    visitor.edit("move", [ids["Dot"]], dx=10, dy=-5)
    with design.read() as figma:
        assert figma.node(ids["Dot"]).bounds[:2] == pytest.approx((x + 10, y - 5))


def test_layers_are_duplicated_and_deleted(visitor, ids):
    pytest.importorskip("opencore_structure")
    copies = visitor.edit("duplicate", [ids["Screen"]])
    visitor.edit("remove", [ids["Screen"]])
    assert [each["id"] for each in visitor.state["page"]["titles"]] == copies


@pytest.mark.parametrize(
    ("method", "params", "cause"),
    [
        ("save_file", {}, "no method"),
        ("select", {"page": "0:1"}, '"ids"'),
        ("edit", {"name": "set", "ids": []}, "Select a layer"),
        ("edit", {"name": "set", "ids": ["0:1"]}, '"props"'),
        ("edit", {"name": "explode", "ids": ["0:1"]}, "no edit"),
        ("undo", {"steps": 2}, '"steps"'),
        ("tile", {"page": "0:1", "scale": 1, "x": 0, "y": 0, "width": 99_999, "height": 1}, '"width"'),
        ("tile", {"page": "9:9", "scale": 1, "x": 0, "y": 0, "width": 1, "height": 1}, "not found"),
        ("pick", {"page": "0:1", "x": float("nan"), "y": 0, "slack": 0}, "finite"),
    ],
)
def test_a_bad_request_names_its_fault(visitor, method, params, cause):
    with pytest.raises(Refused, match=cause):
        visitor.ask(method, **params)


def test_another_writers_change_arrives_unasked(visitor, other, ids):
    other.call("update_node", {"id": ids["Dot"], "x": 0})
    visitor.until(lambda: visitor.state["lastStep"]["actor"] == "agent")
    (damage,) = visitor.of_type("damage")
    assert sorted(damage["pages"][visitor.page]) == [(0, 160, 100, 100), (260, 160, 100, 100)]


def test_the_selection_and_the_page_are_shared_with_agents(visitor, other, ids):
    visitor.ask("select", page=visitor.page, ids=[ids["Dot"]])
    visitor.until(lambda: "Dot" in str(other.call("get_selection").value))
    assert len(other.history()) == 1
    other.call("create_page", {"name": "Second"})
    other.call("switch_page", {"page": "Second"})
    visitor.until(lambda: visitor.state["page"]["name"] == "Second")
    other.undo()
    visitor.until(lambda: visitor.state["page"]["name"] == "Page 1")


def test_a_file_that_goes_away_is_reported_until_it_is_back(visitor, design):
    away = design.path.rename(design.path.with_name("away"))
    visitor.until(lambda: "app.design" in visitor.state["problem"])
    assert visitor.layer_names() == ["Screen"]
    away.rename(design.path)
    visitor.until(lambda: not visitor.state["problem"])


def test_a_file_without_history_says_so_and_is_followed(open_studio, design, workspace, other):
    design.save_as("app.json")
    visitor = Visitor(open_studio(workspace.open("app.json")))
    assert "opencore convert" in visitor.ask("history")["note"]
    other.workspace.open("app.json").call("render", {"jsx": '<Frame name="New" w={9} h={9} />'})
    visitor.until(lambda: len(visitor.state["page"]["titles"]) == 2)


class Licence:
    @hookimpl
    def opencore_authorize(self, request):
        return Refusal("Editing needs a licence.") if request.mutates else None


@pytest.mark.parametrize("cause", ["read-only", "licence"])
def test_where_nothing_may_change_the_user_can_still_look(open_studio, cleanup, design, ids, cause):
    registry = Registry(Settings(), {"licence": Licence()} if cause == "licence" else None)
    cleanup.callback(registry.close)
    gated = cleanup.enter_context(Workspace(design.workspace.root, registry=registry, read_only=cause == "read-only"))
    saved = design.path.read_bytes()
    visitor = Visitor(open_studio(gated.open(design.path)))
    visitor.ask("select", page=visitor.page, ids=[ids["Dot"]])
    with pytest.raises(Refused, match=cause):
        visitor.edit("set", [ids["Dot"]], props={"x": 1})
    visitor.ask("hello")
    assert (visitor.state["selection"][0]["name"], visitor.state["problem"]) == ("Dot", "")
    assert design.path.read_bytes() == saved


def test_closing_finishes_the_edits_that_were_sent(design, ids):
    studio = Studio(design)
    view = studio.connect(lambda message: None)
    for x in range(5):
        params = {"name": "set", "ids": [ids["Dot"]], "arguments": {"props": {"x": x}}}
        view.receive({"id": x, "method": "edit", "params": params})
    view.close()
    studio.close()
    assert len(design.history()) == 6


def test_a_copy_of_a_top_level_frame_goes_to_the_first_free_place_beside_it(visitor, design, ids):
    pytest.importorskip("opencore_structure")
    (first,) = visitor.edit("duplicate", [ids["Screen"]])
    dot, second = visitor.edit("duplicate", [ids["Dot"], ids["Screen"]])
    with design.read() as figma:
        places = [figma.node(id).bounds[:2] for id in (ids["Screen"], first, second, dot)]
    assert places == [(0, 0), (440, 0), (880, 0), (260, 160)]
    assert [step.to_json()["changed"] for step in design.history()[1:]] == [0, 0]


def test_renaming_a_text_is_only_a_change_of_name(visitor, design):
    id = design.call("render", {"jsx": "<Text>Hi</Text>"}).value["id"]
    visitor.edit("set", [id], props={"name": "Greeting"})
    assert visitor.ask("history")["steps"][0]["summary"] == "Changed name of “Greeting”"
