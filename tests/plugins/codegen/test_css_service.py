import pytest


def test_a_script_reads_a_frame(themed, render):
    id = render('<Frame w={200} flex="col" gap="$Gap" p="4 8" rounded={6} bg="$Brand"><Text w="fill">a</Text></Frame>')
    assert themed.call("eval", {"code": f'return figma.getNodeById("{id}").getCSSAsync()'}).value == {
        "width": "200px",
        "display": "flex",
        "flex-direction": "column",
        "align-items": "flex-start",
        "gap": "var(--gap, 6px)",
        "padding": "4px 8px",
        "background-color": "var(--brand, #4f46e5)",
        "border-radius": "6px",
    }


@pytest.mark.parametrize(
    ("child", "expected"),
    [
        ('<Text w="fill" size={16} weight="bold">a</Text>', {"flex": "1", "font-weight": "700", "line-height": "19px"}),
        (
            '<Text size={16} lineHeight="150%" letterSpacing="-2%">a</Text>',
            {"line-height": "1.5", "letter-spacing": "-0.02em"},
        ),
        ('<Text font="Missing Mono">a</Text>', {"font-family": '"Missing Mono", monospace', "line-height": "normal"}),
        ("<Rect w={10} h={10} right={4} y={2} />", {"position": "absolute", "right": "4px", "top": "2px"}),
        ('<Rect h="fill" stroke="#f00" strokeWidth={2} />', {"align-self": "stretch", "border": "2px solid #ff0000"}),
        (
            '<Rect bg="linear-gradient(45deg, #f00, #00f)" />',
            {"background-image": "linear-gradient(45deg, #ff0000 0%, #0000ff 100%)"},
        ),
        ('<Rect shadow="1 2 3 #000" blur={8} />', {"box-shadow": "1px 2px 3px #000000", "filter": "blur(4px)"}),
        ("<Rect rotate={30} opacity={0.5} />", {"rotate": "-30deg", "opacity": "0.5"}),
        ('<Star bg="#f00" />', {"fill": "#ff0000", "width": "100px"}),
        ("<Rect w={5} visible={false} />", {"width": "5px"}),
    ],
)
def test_a_layer_in_its_parent(session, render, child, expected):
    render(f'<Frame w={{300}} h={{200}} flex="row">{child}</Frame>')
    with session.read() as figma:
        declarations = figma.current_page.children[0].children[0].get_css()
    assert {name: declarations.get(name) for name in expected} == expected


def test_a_gradient_to_a_clear_colour_keeps_figmas_middle(session, render):
    id = render("<Rect w={100} h={10} />")
    stops = [{"position": 0, "color": "#0000ff00"}, {"position": 1, "color": "#ff0000"}]
    with session.transaction() as figma:
        figma.node(id).fills = [{"type": "GRADIENT_LINEAR", "gradientStops": stops}]
        assert "#80008080 50%" in figma.node(id).get_css()["background-image"]
