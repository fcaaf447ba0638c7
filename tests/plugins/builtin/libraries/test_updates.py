import shutil

import pytest

from opencore import FileError, NotFoundError, ToolError
from opencore.testing import assert_sound, check_tool

CURRENT = {"outdated": [], "deleted": []}
KIT = """
<Component name="Star" w={16} h={16} bg="#ff0"/><Component name="Moon" w={16} h={16} bg="#00f"/>
<Component name="Button" flex="row" p={8} gap={4} bg="#fff">
  <Instance name="Icon" of="Star"/><Text name="Label">Go</Text><Rect name="Dot" w={4} h={4} bg="#000"/>
</Component>
<Component name="Card" flex="col" p={8} bg="#fff"><Text name="Title">Title</Text><Instance of="Button"/></Component>"""
TOKENS = """
const theme = figma.variables.createVariableCollection('Theme'), style = figma.createTextStyle()
for (const name of ['brand', 'accent', 'spare'])
  figma.variables.createVariable(name, theme, 'COLOR').setValueForMode(theme.defaultModeId, figma.util.rgba('#f00'))
f('Button').fills = [figma.variables.setBoundVariableForPaint(paint('#fff'), 'color', v('brand'))]
style.name = 'Heading'; style.fontSize = 20; f('Title').textStyleId = style.id
f('Title').componentPropertyReferences = {characters: f('Card').addComponentProperty('Text', 'TEXT', 'Title')}
return {accent: v('accent').key, button: f('Button').key, moon: f('Moon').key}"""


def with_kit(team):
    team.call(team.kit, "render", jsx=KIT)
    team.keys = team.run(team.kit, TOKENS)
    team.call(team.app, "render", jsx='<Frame name="Screen" flex="col"><Instance name="Mine" of="Card"/></Frame>')
    return team


@pytest.fixture
def team(start):
    return with_kit(start())


@pytest.mark.parametrize(
    ("kit", "app"), [("kit.design", "app.design"), ("kit.json", "app.fig"), ("kit.fig", "app.json")]
)
def test_overrides_swaps_and_bindings_outlast_three_versions(start, kit, app):
    team = with_kit(start(kit, app))
    team.run(
        app,
        f"""f('Mine').setProperties({{Text: 'My title'}}); f('Label').characters = 'Buy'
        f('Icon').swapComponent(await figma.importComponentByKeyAsync('{team.keys["moon"]}'))
        const accent = await figma.variables.importVariableByKeyAsync('{team.keys["accent"]}')
        f('Dot').fills = [figma.variables.setBoundVariableForPaint(paint('#000'), 'color', accent)]""",
    )

    def seen():
        if not app.endswith(".fig"):  # There a rebuild drops the stored layout, which is among the values.
            with team.workspace() as workspace:
                assert_sound(workspace.open(app))
        return team.run(
            app,
            """const [title, button] = f('Mine').children, icon = button.findOne(n => n.type == 'INSTANCE')
            return [title.characters, f('Label').characters, icon.mainComponent.name, hex(f('Dot')), hex(button),
              title.fontSize, button.paddingLeft, f('Screen').height == f('Mine').height]""",
        )

    assert (team.status(), seen()) == (CURRENT, ["My title", "Buy", "Moon", "f00", "f00", 20, 8, True])

    team.run(
        kit,
        """f('Button').paddingLeft = 30; f('Button').insertChild(0, f('Label')); f('Star').x += 500
        figma.getLocalTextStyles()[0].fontSize = 40
        v('accent').setValueForMode(Object.keys(v('accent').valuesByMode)[0], figma.util.rgba('#0f0'))""",
    )
    assert team.status() == {"outdated": ["Button", "Heading", "Theme"], "deleted": []}
    assert team.update()["lost"] == []
    assert (team.status(), seen()) == (CURRENT, ["My title", "Buy", "Moon", "0f0", "f00", 40, 30, True])

    team.run(
        kit,
        """f('Card').editComponentProperty(Object.keys(f('Card').componentPropertyDefinitions)[0], {name: 'Heading'})
        const button = f('Button'), other = button.clone(); other.name = 'Size=L'; button.name = 'Size=S'
        figma.combineAsVariants([button, other], figma.currentPage).name = 'Button'
        f('Moon').remove(); v('accent').remove(); v('spare').remove()""",
    )
    assert team.status() == {"outdated": ["Button", "Card", "Theme"], "deleted": ["Moon", "accent"]}
    report = team.update()
    assert (sorted((each["name"], each["users"]) for each in report["deleted"]), report["lost"]) == (
        [("Moon", 1), ("accent", 1)],
        [],
    )
    assert seen() == ["My title", "Buy", "Moon", "0f0", "f00", 40, 30, True]
    assert team.status() == {"outdated": [], "deleted": ["Moon", "accent"]}

    team.run(
        kit,
        """f('Card').children[1].setProperties({Size: 'L'}); f('Size=L').paddingLeft = 50; f('Size=S').remove()
        v('brand').setValueForMode(Object.keys(v('brand').valuesByMode)[0], figma.util.rgba('#00f'))""",
    )
    assert team.update()["lost"] == []
    assert seen() == ["My title", "Buy", "Moon", "0f0", "00f", 40, 50, True]
    assert team.call(app, "update_library").step is None


def test_an_update_is_one_step_and_can_be_previewed_or_narrowed(team):
    team.run(
        team.kit, "f('Button').cornerRadius = 9; f('Card').opacity = 0.5; figma.getLocalTextStyles()[0].fontSize = 9"
    )
    previewed = team.call(team.app, "update_library", preview=True)
    assert (len(previewed.value["updated"]), previewed.step) == (3, None)
    (button,) = team.update(library="kit.design", assets=["Button"])["updated"]
    assert button["changes"] == ['cornerRadius of "Button"']
    assert team.status()["outdated"] == ["Card", "Heading"]
    for arguments, words in (({"assets": ["Card", "Buton"]}, "Button"), ({"library": "other"}, "There are: kit")):
        with pytest.raises(NotFoundError, match=words):
            team.update(**arguments)
    with team.workspace() as workspace:
        check_tool(workspace.open(team.app), "update_library", {})
    assert team.status() == CURRENT


def test_an_override_of_a_layer_that_is_gone_is_reported(team):
    team.run(team.app, "f('Dot').opacity = 0.5; f('Mine').setProperties({Text: 'Mine'})")
    team.run(team.kit, "f('Dot').remove(); f('Card').deleteComponentProperty('Text')")
    layer, property = team.update()["lost"]
    assert ('layer "Dot"' in layer, 'property "Text"' in property) == (True, True)


def test_importing_again_tells_of_a_newer_or_deleted_version(team):
    def warnings():
        code = f"await figma.importComponentByKeyAsync('{team.keys['button']}')"
        return " ".join(team.call(team.app, "eval", code=code).warnings)

    assert warnings() == ""
    team.run(team.kit, "f('Star').resize(30, 30)")
    assert 'newer version of "Star"' in warnings()
    assert "update_library" in team.call(team.app, "create_instance", component_id="Button").warnings[0]
    team.run(team.kit, "f('Button').remove()")
    assert '"Button" was deleted from kit' in warnings()
    (team.root / team.kit).unlink()
    assert "may be outdated" in warnings()


def test_a_new_variant_or_variable_is_imported_without_updating_the_rest(team):
    team.run(
        team.kit, "f('Moon').name = 'Size=S'; figma.combineAsVariants([f('Size=S')], figma.currentPage).name = 'M'"
    )
    team.call(team.app, "create_instance", component_id="M")
    key = team.run(
        team.kit,
        """const large = f('Size=S').clone(), theme = figma.variables.getLocalVariableCollections()[0]
        large.name = 'Size=L'; f('M').appendChild(large); f('Size=S').opacity = 0.5; theme.addMode('Dark')
        const fresh = figma.variables.createVariable('fresh', theme, 'COLOR')
        fresh.setValueForMode(theme.defaultModeId, figma.util.rgba('#0ff'))
        large.fills = [figma.variables.setBoundVariableForPaint(paint('#fff'), 'color', fresh)]; return large.key""",
    )
    code = f"const n = (await figma.importComponentByKeyAsync('{key}')); return [hex(n), n.parent.children[0].opacity]"
    assert team.run(team.app, code) == ["0ff", 1]
    assert team.status()["outdated"] == ["M", "Theme"]


@pytest.mark.parametrize(
    "code",
    [
        "main.resize(7, 7)",
        "main.children[1].characters = 'x'",
        "main.children[2].remove()",
        "main.appendChild(figma.createFrame())",
        "figma.currentPage.appendChild(main)",
        "main.children[0].fills = []",
        "main.addComponentProperty('On', 'BOOLEAN', true)",
        "figma.getStyleById(f('Title').textStyleId).fontSize = 5",
        "brand.setValueForMode(Object.keys(brand.valuesByMode)[0], figma.util.rgba('#000'))",
        "figma.variables.getVariableCollectionById(brand.variableCollectionId).addMode('More')",
    ],
)
def test_what_is_imported_is_read_only(team, code):
    prelude = "const main = f('Button').mainComponent, id = main.fills[0].boundVariables.color.id;"
    with pytest.raises(ToolError, match="read-only"):
        team.run(team.app, f"{prelude} const brand = figma.variables.getVariableById(id); {code}")


def test_a_clone_and_an_extension_of_an_import_are_the_documents_own(team):
    code = """const copy = f('Button').mainComponent.clone(); copy.resize(7, 7)
    const brand = figma.variables.getVariableById(copy.fills[0].boundVariables.color.id)
    return [copy.remote, figma.variables.getVariableCollectionById(brand.variableCollectionId).extend('Mine').id]"""
    is_remote, extension = team.run(team.app, code)
    team.run(team.kit, "figma.variables.getLocalVariableCollections()[0].addMode('Dark')")
    team.update()
    modes = team.run(team.app, f"return figma.variables.getVariableCollectionById('{extension}').modes")
    assert (is_remote, modes[-1]["name"]) == (False, "Dark")


def test_a_name_finds_the_live_component_and_the_documents_own_first(start):
    team = with_kit(start(others=["more.design"]))

    def color(name):
        id = team.call(team.app, "create_instance", component_id=name).value["id"]
        return team.run(team.app, f"return hex(figma.getNodeById('{id}'))")

    team.run(team.kit, "f('Star').remove()")
    team.call(team.kit, "render", jsx='<Component name="Star" bg="#0f0"/><Component name="_Part"/>')
    assert (color("star"), color(team.keys["moon"])) == ("0f0", "00f")
    with pytest.raises(NotFoundError, match="search_design_system"):
        color("_Part")
    for file in (team.kit, "more.design"):
        team.call(file, "render", jsx='<Component name="Twin"/>')
    with pytest.raises(ToolError, match=r"Use a key: \w+ in kit, \w+ in more"):
        color("Twin")
    team.call(team.app, "render", jsx='<Component name="Star" bg="#000"/>')
    assert color("Star") == "000"
    assert team.call(team.app, "get_libraries").value["libraries_available_to_add"] == [
        {"libraryKey": "more", "name": "more"}
    ]


def test_a_library_that_uses_another_never_brings_back_its_older_copy(start):
    team = with_kit(start(others=["more.design"]))
    team.call("more.design", "render", jsx='<Component name="Bar" flex="row"><Instance of="Button"/></Component>')
    team.call(team.app, "create_instance", component_id="Bar")
    team.run(team.kit, "f('Button').paddingLeft = 30")
    team.run("more.design", "f('Bar').opacity = 0.5")
    assert sorted((each["library"], each["name"]) for each in team.update()["updated"]) == [
        ("kit", "Button"),
        ("more", "Bar"),
    ]
    assert team.run(team.app, "return [f('Bar').opacity, f('Bar').children[0].paddingLeft]") == [0.5, 30]
    assert team.update()["updated"] == []


def test_a_layer_that_moves_between_components_stays_in_the_outdated_one(team):
    team.run(team.kit, "f('Moon').appendChild(f('Dot'))")
    team.call(team.app, "create_instance", component_id="Moon")
    count = "return figma.currentPage.findAll(node => node.name == 'Dot').length"
    assert (team.run(team.app, count), team.status()["outdated"]) == (2, ["Button"])
    team.update()
    assert (team.run(team.app, count), team.status()) == (1, CURRENT)


def test_a_copy_with_other_ids_as_figma_makes_them_is_paired_by_names(start):
    team = start()
    for file, filler in ((team.kit, ""), (team.app, "<Rect/><Rect/>")):
        team.call(
            file, "render", jsx=filler + '<Component name="Tag" flex="row"><Text name="Label">a</Text></Component>'
        )
        with team.workspace() as workspace, workspace.open(file).transaction() as figma:
            figma.component("Tag").store({"key": "a" * 40} | ({"remote": True} if filler else {}))
    team.run(team.app, "f('Tag').createInstance().set({name: 'Mine'}).children[0].characters = 'Mine'")
    team.run(team.kit, "f('Label').fontSize = 30")
    team.update()
    assert team.run(team.app, "const n = f('Mine').children[0]; return [n.characters, n.fontSize]") == ["Mine", 30]


def test_two_libraries_of_one_name_are_refused(start):
    with pytest.raises(FileError, match="Rename one"):
        start(others=["kit.json"]).call("app.design", "get_libraries")


def test_what_is_imported_from_figmas_file_is_current_after_both_are_saved(start, shared, tmp_path):
    name, app = "nest-app.fig", "app.fig"
    shutil.copyfile(shared / "fig" / name, tmp_path / name)
    team = start(name, app)
    keys = team.run(name, "return figma.root.findAllWithCriteria({types: ['COMPONENT']}).map(each => each.key)")
    team.run(app, f"for (const key of {keys}) (await figma.importComponentByKeyAsync(key)).createInstance()")
    assert team.status()["outdated"] == []
    team.run(name, "figma.createFrame()")
    assert team.status()["outdated"] == []


def test_search_leaves_out_what_the_library_deleted(team):
    pytest.importorskip("opencore_figma_tools")
    team.run(team.kit, "f('Star').remove()")
    team.call(team.kit, "render", jsx='<Component name="Star"/>')
    assert len(team.call("new.design", "search_design_system", query="star").value["components"]) == 1


def test_a_draft_imports_and_updates_while_the_user_imports_the_same(team):
    team.run(team.kit, "f('Button').paddingLeft = 30")
    with team.workspace() as workspace:
        session = workspace.open(team.app)
        draft = session.draft()
        draft.call("update_library")
        for each in (draft, session):
            each.call("create_instance", {"component_id": "Moon"})
        draft.accept()
        assert_sound(session)
    assert (team.status(), team.run(team.app, "return figma.currentPage.children.length")) == (CURRENT, 3)
