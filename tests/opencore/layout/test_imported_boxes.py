"""Figma stores a box inside an instance only where it differs from what the instances in its component say."""

import pytest

from opencore.document import source_path


@pytest.mark.parametrize("depth", [1, 2])
def test_an_instance_keeps_its_inside_when_one_in_its_component_is_laid_out_anew(workspace, depth):
    session = workspace.new()
    link = session.call("render", {"jsx": '<Component flex="row"><Text>Go</Text></Component>'}).value["id"]
    with session.transaction() as figma:
        instances = [figma.node(link).create_instance()]
        instances[0].children[0].characters = "Much longer words"
        for _ in range(depth):
            (component := figma.create_component()).append_child(instances[-1])
            instances.append(component.create_instance())
        variants = figma.combine_as_variants([instances[0].parent]).id
        inner, *_, outer = (each.id for each in instances)
    with session.transaction() as figma:
        document, text = figma.document, figma.node(inner).children[0].record
        width = document.box(text)[2]
        for id, boxes in {inner: {source_path(text): list(document.box(text))}, outer: {}}.items():
            document.restore({id: (row := document.row(id))._replace(props=row.props | {"storedBoxes": boxes})})
    for visible in (False, True):
        with session.transaction() as figma:
            figma.node(variants).visible = visible
    with session.read() as figma:
        assert figma.node(outer).find_all()[-1].width == width
