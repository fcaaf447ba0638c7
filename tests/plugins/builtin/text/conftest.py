import pytest

from tests.plugins.builtin.text.tiny_fonts import engine_of, tiny_font


@pytest.fixture(scope="session")
def engine():
    """Inter alone."""
    return engine_of()


@pytest.fixture(scope="session")
def world(tmp_path_factory):
    """Inter, and a tiny font each for Arabic, Han and emoji."""
    folder = tmp_path_factory.mktemp("fonts")
    tiny_font("Tiny Arabic", "ابج").save(folder / "arabic.ttf")
    tiny_font("Tiny Arabic", "ابج", "Bold").save(folder / "arabic-bold.ttf")
    tiny_font("Tiny Han", "日本語。⭐", advance=1000).save(folder / "han.ttf")
    tiny_font("Tiny Emoji", "😀❤⭐", advance=1250, color=True).save(folder / "emoji.ttf")
    return engine_of(folder)
