"""Fill wheelhouse/ for a room of mixed laptops. Run by `python launch.py wheelhouse [3.13 ...]`.

`pip download --platform` reads each pin's marker as if for this machine, and would leave out what
only Windows needs. So the markers are read here, once for each kind of machine.
"""

import itertools
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import parse_wheel_filename

from tripdesk.errors import TripDeskError
from tripdesk.models.embedding_files import IN_WHEELHOUSE, model_files

ROOT = Path(__file__).resolve().parents[1]
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
MACHINES = {  # (sys_platform, platform_machine): the wheel tags that it can install
    ("win32", "AMD64"): ["win_amd64"],
    ("darwin", "arm64"): ["macosx_13_0_arm64"],
    ("darwin", "x86_64"): ["macosx_13_0_x86_64"],
    ("linux", "x86_64"): [f"manylinux_2_{glibc}_x86_64" for glibc in range(5, 29)],
}


def pins_for(platform: str, machine: str, python: str) -> list[str]:
    """The pins of such a machine. A few differ between early and late releases of one Python."""
    lines = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if line[:1].isalnum()]
    host = {
        "sys_platform": platform,
        "platform_machine": machine,
        "os_name": "nt" if platform == "win32" else "posix",
    }
    hosts = [host | {"python_full_version": f"{python}.{micro}"} for micro in (0, 99)]
    return [
        f"{pin.name}{pin.specifier}"
        for pin in pins
        if pin.marker is None or any(map(pin.marker.evaluate, hosts))
    ]


def portable(folder: Path) -> set[str]:
    """The pins already downloaded as a wheel that suits every machine."""
    wheels = (parse_wheel_filename(path.name) for path in folder.glob("*-none-any.whl"))
    return {f"{name}=={version}" for name, version, *_ in wheels}


def download(folder: Path, *arguments: str) -> None:
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--only-binary=:all:", "--dest", str(folder), *arguments]):
        sys.exit("The download failed. Check the network, then try again: it carries on.")


def copy_model(folder: Path) -> None:
    """Add the embedding model that judges descriptions."""
    folder.mkdir(exist_ok=True)
    try:
        for name, path in model_files().items():
            shutil.copyfile(path, folder / name)
    except TripDeskError as error:
        sys.exit(str(error))


def main(pythons: list[str]) -> None:
    if unknown := set(pythons) - set(PYTHONS):
        sys.exit(f"Cannot download for {', '.join(unknown)}. Choose from {', '.join(PYTHONS)}.")
    # launch.py trusts wheelhouse/ to be whole, so it gets the files only at the end.
    folder = Path(sys.prefix, "wheels")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    # Hatchling asks for `editables` only once it is running.
    download(folder, *project["build-system"]["requires"], "editables~=0.3")
    for (host, tags), python in itertools.product(MACHINES.items(), pythons):
        print(f"Downloading for Python {python} on {' '.join(host)}", flush=True)
        target = ["--no-deps", f"--python-version={python}", *(f"--platform={tag}" for tag in tags)]
        pins = sorted(set(pins_for(*host, python)) - portable(folder))
        # pip takes only one version of a package at a time.
        while pins:
            batch = {pin.partition("==")[0]: pin for pin in pins}.values()
            download(folder, *target, "--ignore-requires-python", *batch)
            pins = [pin for pin in pins if pin not in batch]
    copy_model(folder / IN_WHEELHOUSE.name)
    shutil.copytree(folder, ROOT / "wheelhouse", dirs_exist_ok=True)
    shutil.rmtree(folder)
    print("wheelhouse/ is ready. Copy this whole folder, without .venv, to the USB stick.")


if __name__ == "__main__":
    main(sys.argv[1:] or PYTHONS)
