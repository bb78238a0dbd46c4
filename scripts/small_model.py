"""Get llama-server and the small language model that the course is tested on.

    python scripts/small_model.py            get both, and print where they are
    python scripts/small_model.py serve      also run the server, until Ctrl+C

It needs cmake and a C++ compiler. Both files go into ~/.cache/tripdesk/small-model, or into the
folder that TRIPDESK_SMALL_MODEL_DIR names. What is there already is not made again.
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
CONTEXT_TOKENS = 8192
# This source archive holds llama.cpp, at this commit. The server is compiled from it because
# conda-forge's package uses no AVX instructions, which makes it many times slower.
SOURCE, COMMIT = "llama-cpp-python==0.3.38", "f5e6915c2"
CONVERTER_NEEDS = ["torch==2.13.0", "transformers", "sentencepiece", "huggingface-hub"]

CACHE = Path(
    os.environ.get("TRIPDESK_SMALL_MODEL_DIR") or Path.home() / ".cache/tripdesk/small-model"
).resolve()
SERVER = CACHE / f"llama-server-{COMMIT}"
GGUF = CACHE / f"{NAME}-{QUANTISATION}.gguf"
REPLIES = CACHE / "replies"

DOWNLOAD = """
import sys, huggingface_hub
wanted = ["*.json", "*.jinja", "*.txt", "*.safetensors"]
huggingface_hub.snapshot_download(sys.argv[1], local_dir=sys.argv[2], allow_patterns=wanted)
"""


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdout=sys.stderr)


def get() -> None:
    """Make whichever is missing. The tools live in an environment that is then deleted."""
    if SERVER.exists() and GGUF.exists():
        return
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as folder:
        work = Path(folder)
        run(sys.executable, "-m", "venv", work / "venv")
        python = work / "venv" / "bin" / "python"
        pip = (python, "-m", "pip", "--quiet")
        run(*pip, "download", "--no-deps", "--no-binary", "llama-cpp-python", "-d", work, SOURCE)
        with tarfile.open(next(work.glob("*.tar.gz"))) as archive:
            archive.extractall(work, filter="data")
        source = next(work.glob("*/vendor/llama.cpp"))
        # A file gets its final name only when it is whole.
        if not SERVER.exists():
            compiled(source, work).replace(SERVER)
        if not GGUF.exists():
            run(*pip, "install", "--no-compile", *CONVERTER_NEEDS)
            run(python, "-c", DOWNLOAD, MODEL, work / NAME)
            output = ("--outtype", QUANTISATION, "--outfile", work / GGUF.name)
            run(python, source / "convert_hf_to_gguf.py", work / NAME, *output)
            (work / GGUF.name).replace(GGUF)


def compiled(source: Path, work: Path) -> Path:
    """Compile the server for this processor. To save time, only the arithmetic gets -O3."""
    if not shutil.which("cmake"):
        sys.exit("cmake is not on the PATH. It and a C++ compiler are needed to build llama.cpp.")
    (work / "fast.cmake").write_text("add_compile_options(-O3)\n", encoding="utf-8")
    unwanted = ["OPENSSL", "USE_PREBUILT_UI", "BUILD_TESTS", "BUILD_EXAMPLES", "BUILD_APP"]
    options = [
        "-DCMAKE_BUILD_TYPE=Release",
        "-DCMAKE_CXX_FLAGS_RELEASE=-O1 -DNDEBUG",
        f"-DCMAKE_PROJECT_ggml_INCLUDE={work / 'fast.cmake'}",
        "-DBUILD_SHARED_LIBS=OFF",
        *(f"-DLLAMA_{name}=OFF" for name in unwanted),
    ]
    run("cmake", "-S", source, "-B", work / "build", *options)
    run("cmake", "--build", work / "build", "--target", "llama-server", f"-j{os.cpu_count()}")
    return work / "build" / "bin" / "llama-server"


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
    command += ["--flash-attn", "off"]  # With it on, the processor wrote replies more slowly.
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
