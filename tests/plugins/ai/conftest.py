import pytest

from opencore import Registry, Settings, Workspace
from opencore.settings import AISettings
from tests.plugins.ai.driving import Driver
from tests.plugins.ai.servers import OpenAIServer


@pytest.fixture(autouse=True)
def _no_real_agent(monkeypatch, tmp_path_factory):
    """Nothing is on PATH, so that no test can find a real Claude Code. No proxy gets our loopback requests."""
    monkeypatch.setenv("PATH", str(tmp_path_factory.getbasetemp() / "nothing"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def server():
    with OpenAIServer() as server:
        yield server


@pytest.fixture
def driver(registry, session, server):
    driver = Driver(registry.service("chat"), session, model="scripted", base_url=server.url)
    yield driver
    driver.conversation.close()


@pytest.fixture
def configured(tmp_path, server):
    """Makes a blank session whose registry has its own AI settings and plugins."""
    registries = []

    def make(plugins=None, chat=None, **settings):
        ai = AISettings(**{"model": "scripted", "base_url": server.url} | settings)
        registries.append(Registry(Settings(ai=ai, plugin={"chat": chat or {}}), plugins))
        return registries[-1].service("chat"), Workspace(tmp_path, registry=registries[-1]).new()

    yield make
    for registry in registries:
        registry.close()
