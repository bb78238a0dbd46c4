import os

import pytest


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    """Whatever the environment holds, a test calls no hosted model and sends no traces."""
    monkeypatch.setenv("TRIPDESK_MODEL", "practice")
    for name in list(os.environ):
        if name.startswith(("LANGSMITH_", "LANGCHAIN_")):
            monkeypatch.delenv(name)


def pytest_itemcollected(item):
    if "browser" in item.path.name:
        item.add_marker(pytest.mark.ci)
