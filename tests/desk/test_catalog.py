"""The catalog, as learners edit it."""

import pytest

from courses import new_course
from tripdesk import TripDeskError
from tripdesk.desk import search_travel

SIGHTS = "Oslo:\n  sight:\n    "


@pytest.fixture
def search(tmp_path, monkeypatch):
    monkeypatch.chdir(new_course(tmp_path))

    def search(text):
        (tmp_path / "data" / "catalog.yaml").write_bytes(text.encode())
        return search_travel("oslo", "sight")

    return search


@pytest.mark.parametrize(
    "text",
    [
        SIGHTS + "Fram: 0700",
        "\ufeff" + SIGHTS.replace("\n", "\r\n") + "Fram: 700\r\n",
        SIGHTS + "Fram: 700\n  hotel:\nOSLO:\nLima:",
    ],
)
def test_prices_are_read_as_typed(search, text):
    assert search(text) == "Fram: 700 rupees"


def test_an_empty_catalog_has_nothing(search):
    assert search("") == "The catalog has no sight in oslo."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SIGHTS + "Fram: 1,700", "plain digits"),
        (SIGHTS + "Fram: 7:00", "plain digits"),
        (SIGHTS + "Fram: -700", "plain digits"),
        (SIGHTS + "Fram: 2031-02-30", "not valid YAML"),
        (SIGHTS + "- Fram: 700", "at Oslo's sight"),
        (SIGHTS + "Fram:700", "at Oslo's sight"),
        (SIGHTS + "No: 700", "Quote a name"),
        (SIGHTS + "Fram: 700\nOslo:\n  food:", "line 4 repeats `Oslo`"),
        ("Oslo:\n  sights:\n    Fram: 700", "The kinds are"),
        ("Oslo:\nsight:\n  Fram: 700", "The kinds are"),
        ("- Oslo", "at the top"),
    ],
)
def test_a_slip_is_named(search, text, message):
    with pytest.raises(TripDeskError, match=message):
        search(text)
