"""Find the embedding model's files on this machine, or download them once from Hugging Face."""

import logging
import sys
from pathlib import Path

from huggingface_hub import (
    get_hf_file_metadata,
    hf_hub_download,
    hf_hub_url,
    try_to_load_from_cache,
)
from tqdm import tqdm

from tripdesk.errors import DownloadFailed
from tripdesk.paths import SHIPPED

NAME = "all-MiniLM-L6-v2"
REPOSITORY = f"sentence-transformers/{NAME}"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
FILES = ("tokenizer.json", "model.safetensors")
IN_WHEELHOUSE = SHIPPED / "wheelhouse" / NAME


def model_files() -> dict[str, Path]:
    """Each file's path, by name. Only a file that is missing needs the network."""
    found = {name: _on_this_machine(name) for name in FILES}
    if not all(found.values()):
        print(f"Downloading {NAME}, which judges descriptions (91 MB, once).", file=sys.stderr)
    return {name: path or _download(name) for name, path in found.items()}


def _on_this_machine(name: str) -> Path | None:
    if (IN_WHEELHOUSE / name).is_file():
        return IN_WHEELHOUSE / name
    cached = try_to_load_from_cache(REPOSITORY, name, revision=REVISION)
    return Path(cached) if isinstance(cached, str) else None


def _download(name: str) -> Path:
    logger = logging.getLogger("huggingface_hub")  # It would log each retry above our message.
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        # With no network this fails at once, while the download would retry for 20 seconds.
        get_hf_file_metadata(hf_hub_url(REPOSITORY, name, revision=REVISION), token=False)
        return Path(
            hf_hub_download(REPOSITORY, name, revision=REVISION, token=False, tqdm_class=tqdm)
        )
    except Exception as error:  # The network, a proxy and the disk each have errors of their own.
        cause = error.__cause__ or error
        reason = str(cause).strip().partition("\n")[0] or type(cause).__name__
        raise DownloadFailed(
            f"Judging a description needs the embedding model {NAME} (91 MB), and it could not be "
            f"downloaded from Hugging Face: {reason}\nCheck the network and try again. With no "
            "network, use a wheelhouse (docs/install.md). The core lessons do not need this model."
        ) from None
    finally:
        logger.setLevel(level)
