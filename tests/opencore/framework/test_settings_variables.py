import pytest

from opencore import InvalidValueError, Settings
from opencore.settings import load_settings


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("LIMITS_SCRIPT_SECOND", "LIMITS_SCRIPT_SECONDS"),
        ("AI_ENABLE", "AI_ENABLED"),
    ],
)
def test_a_misspelt_variable_is_an_error(tmp_path, wrong, right):
    with pytest.raises(InvalidValueError, match=f'OPENCORE_{wrong} names no setting. Did you mean "OPENCORE_{right}"'):
        load_settings({"XDG_CONFIG_HOME": str(tmp_path), f"OPENCORE_{wrong}": "1"})


def test_the_variables_of_plugins_and_scripts_are_left_alone(tmp_path):
    others = {
        f"OPENCORE_{name}": "1" for name in ("MCP_TOKEN", "RELEASE", "API", "PORT", "TESTING", "PLUGIN_BRAND_KEY")
    }
    assert load_settings({"XDG_CONFIG_HOME": str(tmp_path), **others}) == Settings()
