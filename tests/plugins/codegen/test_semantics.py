import pytest
from PIL import Image

BOX = 'flex="row" w={240} h={40} px={12} items="center" stroke="#ccc"'
HINT = '<Text color="#888">Jane</Text>'
STAR = '<Star name="Favourite" w={16} h={16} />'


def row(name, *cells):
    return f'<Frame name="{name}" flex="row">{"".join(f"<Text w={{80}}>{each}</Text>" for each in cells)}</Frame>'


@pytest.mark.parametrize(
    ("jsx", "expected"),
    [
        ('<Frame name="PrimaryBtn" flex><Text>Go</Text></Frame>', '<button type="button"><span>Go</span></button>'),
        ('<Frame name="按钮" flex><Text>好</Text></Frame>', "<button "),
        ('<Frame flex px={16} py={10} bg="#00f"><Text>Get started</Text></Frame>', "<button "),
        ('<Frame flex px={16} py={10} bg="#00f"><Text>Paid</Text></Frame>', "<div><p>Paid</p></div>"),
        (f'<Frame name="Icon button" w={{24}} h={{24}}>{STAR}</Frame>', '<button type="button" aria-label="Favourite"'),
        (
            f'<Frame name="Search icon" w={{24}} h={{24}}>{STAR}</Frame>',
            '<div><img src={imgSearchIcon} alt="" /></div>',
        ),
        (
            f'<Frame name="Button row" flex>{row("Button", "A")}{row("Button", "B")}</Frame>',
            '<div><div><button type="button"><span>A</span></button><button',
        ),
        (f'<Frame name="Button" flex>{row("Button", "A")}</Frame>', '<button type="button"><span><span>A'),
        ('<Text name="Help link">Get help</Text>', '<a href="/get-help">Get help</a>'),
        (
            f'<Frame name="Nav" flex>{row("a", "Home")}{row("b", "About us")}</Frame>',
            '<nav><a href="/home"><p>Home</p></a><a href="/about-us">',
        ),
        (f'<Frame name="Name input" {BOX}>{HINT}</Frame>', '<input placeholder="Jane" aria-label="Jane" />'),
        (f'<Frame name="Input" {BOX}><Text>Jane</Text></Frame>', '<input defaultValue="Jane" aria-label='),
        (
            f'<Frame name="Field" flex="col"><Text>Email</Text><Frame {BOX}>{HINT}</Frame></Frame>',
            '<label><span>Email</span><span><input type="email" placeholder="Jane" /></span></label>',
        ),
        (
            f'<Frame flex="col"><Text>Name</Text><Frame name="Input" {BOX}>{HINT}</Frame></Frame>',
            '<label><span>Name</span><span><input placeholder="Jane" /></span></label>',
        ),
        (
            '<Group name="Search bar"><Rect w={200} h={40} /><Text x={8} y={10} color="#888">Search</Text></Group>',
            '<input type="search" placeholder="Search"',
        ),
        (
            f'<Frame name="Field" flex><Text>Ann</Text><Frame name="Button" {BOX}><Text>Change</Text></Frame></Frame>',
            '<div><p>Ann</p><button type="button"><span>Change</span></button></div>',
        ),
        ('<Rect name="Phone field" w={200} h={40} />', '<input type="tel" aria-label="Phone" />'),
        (
            f'<Frame name="Bio field" flex w={{240}} h={{120}} stroke="#ccc">{HINT}</Frame>',
            '<textarea placeholder="Jane"',
        ),
        (f'<Frame name="Country dropdown" {BOX}><Text>Peru</Text></Frame>', "<option>Peru</option></select>"),
        (
            '<Frame name="Checkbox" flex><Rect w={16} h={16} /><Text>Agree</Text></Frame>',
            '<label><input type="checkbox" /><span /><span>Agree</span></label>',
        ),
        (
            '<Frame flex><Text>Dark mode</Text><Rect name="Toggle" w={32} h={16} /></Frame>',
            '<input type="checkbox" role="switch" aria-label="Dark mode" />',
        ),
        (
            '<Frame name="Plan" flex><Ellipse name="Radio button" w={16} h={16} /></Frame>',
            '<input type="radio" name="plan"',
        ),
        ("<Text size={32}>Title</Text><Text size={20} weight={700}>Part</Text>", "<h2>Title</h2><h3>Part</h3>"),
        ("<Text size={32}>$1,200</Text>", "<p>$1,200</p>"),
        (
            f'<Frame name="Steps list" flex="col">{row("a", "A")}{row("b", "B", "C")}</Frame>',
            "<ul><li><p>A</p></li><li>",
        ),
        (
            f'<Frame name="Table" flex="col">{row("Header", "Name", "Age")}{row("Row", "Ann", "7")}</Frame>',
            "<table><thead><tr><th>Name</th><th>Age</th></tr></thead><tbody><tr><td>Ann</td><td>7</td></tr></tbody>",
        ),
        ('<Line w="fill" />', "<hr />"),
        ('<Image name="A red bicycle" src="photo.png" />', 'alt="A red bicycle"'),
        ('<Image name="IMG_20240102.jpg" src="photo.png" />', 'alt=""'),
        ('<Star name="Acme logo" />', 'alt="Acme logo"'),
        ('<Text name="Kicker <h4>">small</Text>', "<h4>small</h4>"),
        ('<Text name="Quote <p>" size={40}>Large</Text>', "<p>Large</p>"),
        (row("Button <div>", "A"), "<div><div><p>A</p></div></div>"),
        (row("Chip <button>", "A"), "<button "),
    ],
)
def test_a_layer_becomes_its_element(export, tmp_path, jsx, expected):
    Image.new("RGB", (4, 4)).save(tmp_path / "photo.png")
    assert expected in export(f'<Frame name="Page" flex="col" w={{300}} bg="#fff">{jsx}</Frame>')["Page"]


def test_an_unknown_element_is_named_in_a_warning(session, render):
    (warning,) = session.call("export_html", {"id": render('<Frame name="Box <marquee>" />')}).warnings
    assert "<marquee> is not used. A name may end in one of: button" in warning


def test_a_table_of_row_instances_has_a_row_component(export):
    rows = "".join(f'<Instance of="Line" overrides={{{{"Who:characters": "{each}"}}}} />' for each in "AB")
    line = '<Component name="Line" flex="row"><Text name="Who">x</Text><Text name="Age">7</Text></Component>'
    code = export(f'<>{line}<Frame name="Table" flex="col">{rows}</Frame></>')
    assert '<tbody><Line who="A" /><Line who="B" /></tbody>' in code["Table"]
    assert "<tr {...rest}><td>{who}</td><td>7</td></tr>" in code["Line"]


def test_a_screen_is_fluid_and_its_dividers_are_borders(export):
    inside = "<Text size={24} weight={700}>Title</Text><Line w={200} rotate={90} />"
    inside += '<Frame flex="col" w={600}><Text>a</Text></Frame>'
    code = export(f'<Frame name="Page" flex="col" w={{1280}} h={{800}}>{inside}</Frame>', classes=True)["Page"]
    assert 'className="w-full min-h-dvh' in code
    assert '<h1 className="text-[24px]' in code
    assert "max-w-full w-[600px]" in code
    assert "border-l" in code
    assert "rotate" not in code
