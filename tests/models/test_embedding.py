import socket

import pytest
from click.testing import CliRunner
from huggingface_hub import constants

from tripdesk.cli import main
from tripdesk.models import embedding_files
from tripdesk.models.embedding import similarities


@pytest.mark.embedding
def test_the_scores_are_those_of_the_onnx_export():
    """The expected values are from Xenova/all-MiniLM-L6-v2 (`model.onnx`) on onnxruntime."""
    texts = ["Refund a cancelled booking.", "Café à Paris", "Apply for a visa. " * 100]
    expected = [0.5464, 0.0547, -0.0213]
    assert similarities("I want my money back", texts) == pytest.approx(expected, abs=0.001)


@pytest.fixture
def nothing_downloaded(tmp_path, monkeypatch):
    def refuse(*args, **kwargs):
        raise socket.gaierror("Name or service not known")

    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(embedding_files, "IN_WHEELHOUSE", tmp_path)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)


def test_a_failed_download_is_one_clear_message(nothing_downloaded):
    result = CliRunner().invoke(main, ["download"])
    assert result.exit_code == 2
    assert "could not be downloaded" in result.stderr
    assert "Name or service not known" in result.stderr
    assert len(result.stderr.splitlines()) == 3


def test_a_wheelhouse_needs_no_network(nothing_downloaded, tmp_path):
    for name in embedding_files.FILES:
        (tmp_path / name).touch()
    assert {path.parent for path in embedding_files.model_files().values()} == {tmp_path}
