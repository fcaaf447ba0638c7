from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def onboarding():
    return (Path(__file__).parents[3] / "contrib/examples/onboarding.jsx").read_text(encoding="utf-8")


@pytest.fixture
def flow(workspace, onboarding):
    session = workspace.new("app.design")
    session.call("render", {"jsx": onboarding})
    return session
