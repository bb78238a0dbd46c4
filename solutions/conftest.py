"""Makes `pytest --nbval solutions` run each lesson as `tripdesk build` did."""

import os
from collections.abc import Iterator
from unittest import mock

import pytest

from tripdesk.authoring.build import REPRODUCIBLE

collect_ignore_glob = ["my-*"]  # The capstone's exported project has tests of its own.


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup() -> Iterator[None]:
    """A notebook's kernel starts during set-up, and inherits this environment."""
    with mock.patch.dict(os.environ, REPRODUCIBLE):
        yield
