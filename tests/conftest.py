import os
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"
NO_SHARED = "the reference material (../shared) is absent"


def pytest_addoption(parser):
    parser.addoption("--registry", action="store_true", help="also run the tests that download public packages")
    parser.addoption("--no-skips", action="store_true", help="fail a test that skips for want of a program or package")


def pytest_configure(config):
    config.addinivalue_line("markers", "registry: downloads public packages, and runs only with --registry")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("registry"):
        items[:] = [item for item in items if not item.get_closest_marker("registry")]


def _failing_skips(config, report):
    if report.skipped and config.getoption("no_skips") and NO_SHARED not in str(report.longrepr):
        report.outcome, report.longrepr = "failed", f"It may not skip here: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _failing_skips(item.config, (yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _failing_skips(collector.config, (yield))


@pytest.fixture(scope="session", autouse=True)
def _own_environment(tmp_path_factory):
    """Keep the developer's settings and provider keys away from the tests and their subprocesses."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("OPENCORE_", "ANTHROPIC_", "OPENAI_")) or name.endswith("_API_KEY"):
                patch.delenv(name)
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        patch.setenv("OPENCORE_OFFLINE", "1")
        patch.setenv("npm_config_offline", "true")  # For settings that do not come from the environment.
        yield


@pytest.fixture(autouse=True)
def _downloads(request, monkeypatch, tmp_path_factory):
    """Tests that are marked for it go online, with a cache of their own, so that the others never see its fonts."""
    if request.node.get_closest_marker("registry"):
        monkeypatch.delenv("OPENCORE_OFFLINE")
        monkeypatch.delenv("npm_config_offline")
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "downloads"))


@pytest.fixture(scope="session")
def shared():
    """The reference material that lies beside the checkout, where it does."""
    if not SHARED.is_dir():
        pytest.skip(NO_SHARED)
    return SHARED


@pytest.fixture(scope="session")
def product_card():
    """The JSX of the specification's Product Card."""
    return (Path(__file__).parents[1] / "contrib/bench/card.jsx").read_text(encoding="utf-8")
