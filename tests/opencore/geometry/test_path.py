import pytest

from opencore.geometry import Path, format_number

NUMBERS = [0, -0.0, 10, -100.0, 0.5, -0.00004, -0.05, 10.0004, 99.99996, 1e21, 0.1004, -20.01]


@pytest.mark.parametrize("digits", [0, 2, 4])
def test_a_path_spells_its_numbers_as_each_alone_is(digits):
    path = Path((*(("L", number, -number) for number in NUMBERS), ("Z",)))
    assert path.spelled_numbers(digits) == [format_number(each, digits) for n in NUMBERS for each in (n, -n)]


def test_a_path_without_numbers_has_svg_data():
    assert (Path().to_svg(), Path((("Z",),)).to_svg()) == ("", "Z")
