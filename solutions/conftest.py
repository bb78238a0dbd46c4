"""Makes `pytest --nbval solutions` run each lesson as `tripdesk build` did."""

import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest import mock

import pytest
from nbval import plugin

from tripdesk.authoring.build import REPRODUCIBLE, clean_folder

collect_ignore_glob = ["my-*"]  # The capstone's exported project has tests of its own.


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item: pytest.Item) -> Iterator[None]:
    """A notebook's kernel starts during set-up, with this environment and in a clean folder."""
    start = plugin.RunningKernel

    def in_clean_folder(name: str, cwd: str, **options: Any) -> Any:
        scratch = TemporaryDirectory(ignore_cleanup_errors=True)
        item.config.add_cleanup(scratch.cleanup)
        return start(name, cwd=str(clean_folder(Path(cwd).parent, Path(scratch.name))), **options)

    with (
        mock.patch.dict(os.environ, REPRODUCIBLE),
        mock.patch.object(plugin, "RunningKernel", in_clean_folder),
    ):
        yield
