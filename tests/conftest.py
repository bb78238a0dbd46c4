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


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Fetch the embedding model before a notebook can print its progress, or skip what needs it."""
    needing = [
        item
        for item in items
        if item.get_closest_marker("embedding")
        or any(lesson in item.nodeid for lesson in ("descriptions", "capstone"))
    ]
    if needing:
        from tripdesk.errors import DownloadFailed
        from tripdesk.models.embedding_files import model_files

        try:
            model_files()
        except DownloadFailed:
            reason = "the embedding model could not be downloaded; `tripdesk download` says why"
            for item in needing:
                item.add_marker(pytest.mark.skip(reason=reason))
