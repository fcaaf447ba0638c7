import pytest

from opencore import Workspace
from opencore_fig.raw import guid_of
from tests.plugins.fig import designs
from tests.plugins.fig.files import FUTURE, SECRET, SHIMMER, SPARKLE, fig_bytes, node, path_to, solid


@pytest.fixture(scope="session")
def sample_bytes(registry, tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("sample"), registry=registry) as workspace:
        session = workspace.new()
        with session.transaction() as figma:
            designs.everything(figma)
        session.save_as("sample.fig")
        return (workspace.root / "sample.fig").read_bytes()


@pytest.fixture
def sample(workspace, sample_bytes):
    """The path of a .fig file with every feature."""
    path = workspace.root / "sample.fig"
    path.write_bytes(sample_bytes)
    return path


@pytest.fixture
def load(workspace):
    def load(nodes, **options):
        (workspace.root / "a.fig").write_bytes(fig_bytes(nodes, **options))
        return workspace.open("a.fig")

    return load


@pytest.fixture
def future(workspace):
    """A file from a later Figma, with a field, a node type and an effect that we do not know."""
    ranges = {
        "characters": "abcd",
        "characterStyleIDs": [0, 7, 7],
        "styleOverrideTable": [{"styleID": 7, "sparkle": SPARKLE}],
    }
    overrides = [{"guidPath": path_to("9:9"), "sparkle": SPARKLE}, {"guidPath": path_to("404:1"), "opacity": 0.5}]
    nodes = [
        node(
            "1:1",
            "FRAME",
            sparkle=SPARKLE,
            effects=[SHIMMER],
            fillPaints=[solid(1, 0, 0, altText="red")],
            pluginData=[SECRET],
        ),
        node("1:2", "HOLOGRAM", "1:1", sparkle=SPARKLE),
        node("1:3", "TEXT", position='"', textData=ranges),
        node("1:4", "SYMBOL", position="#"),
        node("1:5", "ELLIPSE", "1:4", overrideKey=guid_of("9:9")),
        node(
            "1:6",
            "INSTANCE",
            position="$",
            name="1:4",
            symbolData={"symbolID": guid_of("1:4"), "symbolOverrides": overrides},
        ),
    ]
    path = workspace.root / "future.fig"
    path.write_bytes(
        fig_bytes(nodes, blobs=[b"pattern"], schema=FUTURE, version=999, entries={"extra/notes.bin": b"x"})
    )
    return path
