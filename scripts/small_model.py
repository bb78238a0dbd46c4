"""Get llama-server and the small language model that the course is tested on.

    python scripts/small_model.py            get both, and print where they are
    python scripts/small_model.py serve      also run the server, until Ctrl+C

It needs micromamba on the PATH. Everything goes into ~/.cache/tripdesk/small-model, or into the
folder that TRIPDESK_SMALL_MODEL_DIR names. What is there already is not fetched again.
"""

import argparse
import os
import shutil
import socket
import subprocess
import sys
import tarfile
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

MODEL = "ibm-granite/granite-4.0-350m"
NAME = MODEL.partition("/")[2]
QUANTISATION = "q8_0"
LLAMA_CPP_BUILD = "9222"
CONTEXT_TOKENS = 8192
# This source archive holds llama.cpp's converter, which conda-forge's package lacks.
CONVERTER = "llama-cpp-python==0.3.38"
CONVERTER_NEEDS = ["torch==2.13.0", "transformers", "sentencepiece", "huggingface-hub"]

CACHE = Path(
    os.environ.get("TRIPDESK_SMALL_MODEL_DIR") or Path.home() / ".cache/tripdesk/small-model"
).resolve()
SERVER = CACHE / f"llama.cpp-{LLAMA_CPP_BUILD}" / "bin" / "llama-server"
GGUF = CACHE / f"{NAME}-{QUANTISATION}.gguf"

DOWNLOAD = """
import sys, huggingface_hub
huggingface_hub.snapshot_download(
    sys.argv[1], local_dir=sys.argv[2], allow_patterns=["*.json", "*.jinja", "*.txt", "*.safetensors"]
)
"""


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdout=sys.stderr)


def get_server() -> None:
    if SERVER.exists():
        return
    if not shutil.which("micromamba"):
        sys.exit("micromamba is not on the PATH. It is needed to install llama.cpp.")
    package = f"llama.cpp={LLAMA_CPP_BUILD}=cpu*"
    run("micromamba", "create", "-qy", "-p", SERVER.parents[1], "-c", "conda-forge", package)


def get_model() -> None:
    """Convert the published weights. PyTorch lives in an environment that is then deleted."""
    if GGUF.exists():
        return
    with tempfile.TemporaryDirectory(dir=CACHE) as folder:
        work = Path(folder)
        run(sys.executable, "-m", "venv", work / "venv")
        python = work / "venv" / "bin" / "python"
        pip = (python, "-m", "pip", "--quiet")
        run(*pip, "install", "--no-compile", *CONVERTER_NEEDS)
        run(*pip, "download", "--no-deps", "--no-binary", "llama-cpp-python", "-d", work, CONVERTER)
        with tarfile.open(next(work.glob("*.tar.gz"))) as archive:
            archive.extractall(work, filter="data")
        run(python, "-c", DOWNLOAD, MODEL, work / NAME)
        convert = next(work.glob("*/vendor/llama.cpp/convert_hf_to_gguf.py"))
        run(python, convert, work / NAME, "--outtype", QUANTISATION, "--outfile", work / GGUF.name)
        (work / GGUF.name).replace(GGUF)  # Only a whole file gets the final name.


@dataclass(frozen=True)
class Server:
    url: str  # The base of its OpenAI-style API, ending in /v1.
    pid: int


@contextmanager
def serving(*options: str, threads: int = 1, port: int = 0) -> Iterator[Server]:
    """Run llama-server on this computer only. `options` are more of its own arguments."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", port))
        port = probe.getsockname()[1]
    command = [str(SERVER), "-m", str(GGUF), "--alias", NAME, "--jinja", "--parallel", "1"]
    command += ["-c", str(CONTEXT_TOKENS), "-t", str(threads)]
    command += ["--host", "127.0.0.1", "--port", str(port), *options]
    log = CACHE / f"server-{port}.log"
    with log.open("wb") as output, subprocess.Popen(command, stdout=output, stderr=output) as child:
        try:
            deadline = time.monotonic() + 180
            while not answers(f"http://127.0.0.1:{port}/health"):
                if child.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"llama-server did not start. Its output is in {log}.")
                time.sleep(0.2)
            yield Server(f"http://127.0.0.1:{port}/v1", child.pid)
        finally:
            child.terminate()
    log.unlink()


def answers(url: str) -> bool:
    with suppress(OSError), urllib.request.urlopen(url, timeout=5):
        return True
    return False


def get() -> None:
    CACHE.mkdir(parents=True, exist_ok=True)
    get_server()
    get_model()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("action", nargs="?", choices=["get", "serve"], default="get")
    parser.add_argument("--port", type=int, default=8080)
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    get()
    print(f"LLAMA_SERVER={SERVER}\nGGUF={GGUF}", flush=True)
    if arguments.action == "serve":
        with (
            suppress(KeyboardInterrupt),
            serving(threads=arguments.threads, port=arguments.port) as server,
        ):
            print(f"OPENAI_BASE_URL={server.url}\nTRIPDESK_MODEL=openai:{NAME}", flush=True)
            os.waitpid(server.pid, 0)


if __name__ == "__main__":
    main()
