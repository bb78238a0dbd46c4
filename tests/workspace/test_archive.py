"""`tripdesk export` and `import`."""

import contextlib
import io
import json
import os
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from courses import NOTEBOOK, new_course, snapshot, tripdesk
from tripdesk import TripDeskError
from tripdesk.files import put
from tripdesk.workspace import export_format, packing, progress


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return new_course(Path("home"))


def write(course, files):
    for name, content in files.items():
        put(course / name, content)


def export(course):
    said = tripdesk("export", course, "--name", "Zoë 李", "-o", "work.zip")
    with zipfile.ZipFile("work.zip") as zipped:
        return said, {name: zipped.read(name) for name in zipped.namelist()}


def craft(entries, version=1):
    with zipfile.ZipFile("work.zip", "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr(export_format.MANIFEST, json.dumps({"version": version, "name": "A"}))
        for name, content in {"notebooks/first.txt": b"harmless", **entries}.items():
            zipped.writestr(name, content)


def refusal(target="home"):
    before = snapshot(Path())
    said = tripdesk("import", "work.zip", target, code=2)
    assert snapshot(Path()) == before
    return said


def test_work_comes_back_byte_for_byte_in_a_new_folder(home):
    files = {
        NOTEBOOK: b"\xef\xbb\xbfmine\r\n",
        "notebooks/my-desk/旅 notes.md": b"",
        "notebooks/my-desk/.exported.json": b"{}",
        "notebooks/my-desk/.tripdesk/origins.jsonl": b"",
        "notebooks/my-planner/.gitignore": b".env\n",
        "picture.png": random.Random(0).randbytes(5000),
        "data/catalog.yaml": b"edited",
        "solutions/02_memory.ipynb": b"annotated",
    }
    write(home, files)
    progress.record_exercise(home / "notebooks", "one", True, "")
    export(home)
    assert "Kept" not in tripdesk("import", "work.zip", "away")
    assert {name: Path("away", name).read_bytes() for name in files} == files
    assert progress.load(Path("away/notebooks")).passed_exercises == {"one"}
    assert Path("away/solutions/conftest.py").is_file()


def test_import_merges_progress_keeps_edits_and_can_be_repeated(home):
    away = new_course(Path("away"))
    for course in (home, away):
        write(course, {NOTEBOOK: course.name.encode()})
        progress.record_exercise(course / "notebooks", course.name, True, "")
    write(home, {"notebooks/02_memory.before-import.ipynb": b"older"})
    export(home)
    assert "Kept your" in tripdesk("import", "work.zip", away)
    assert (away / NOTEBOOK).read_bytes() == b"home"
    assert {p.read_bytes() for p in away.glob("notebooks/*before-import*")} == {b"away", b"older"}
    assert progress.load(away / "notebooks").passed_exercises == {"home", "away"}
    before = snapshot(away)
    tripdesk("import", "work.zip", away)
    assert snapshot(away) == before


def zip_again(entries):
    """As other programs do it: `?` stands for bytes in a name that is not marked as UTF-8."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as zipped:
        for name, content in entries.items():
            zipped.writestr(name.replace("旅", "???"), content)
    Path("work.zip").write_bytes(buffer.getvalue().replace(b"???.md", "旅.md".encode()))


@pytest.mark.parametrize(
    ("top", "slash", "clutter"),
    [
        ("work/", "/", ["work/", "work/.DS_Store", "__MACOSX/work/._notebooks"]),
        ("", "/", ["notebooks/.DS_Store", "notebooks/.ipynb_checkpoints/a.ipynb"]),
        ("./", "/", ["./", "./notebooks/._00_start.ipynb", "./._notebooks"]),
        ("a/work (1)/", "\\", ["a\\", "a\\work (1)\\Thumbs.db"]),
    ],
)
def test_an_export_that_was_unpacked_and_zipped_again_is_the_same(home, top, slash, clutter):
    write(home, {"notebooks/旅.md": b"mine"})
    progress.record_exercise(home / "notebooks", "memory.seed", True, "")
    _, entries = export(home)
    right, said = export_format.read_export(Path("work.zip"), "zip"), tripdesk("report", "work.zip")
    moved = {(top + name).replace("/", slash): content for name, content in entries.items()}
    zip_again(dict.fromkeys(clutter, b"") | moved)
    assert export_format.read_export(Path("work.zip"), "zip") == right
    assert tripdesk("report", "work.zip") == said


def test_a_second_zipping_that_loses_something_is_named(home):
    _, entries = export(home)
    zip_again({f"{top}/{name}": content for top in "ab" for name, content in entries.items()})
    assert "beside the export" in refusal()
    zip_again({f"../{name}": content for name, content in entries.items()})
    assert "not an export" in refusal()
    zip_again(entries | {"旅.md": b""})
    Path("work.zip").write_bytes(Path("work.zip").read_bytes().replace("旅".encode(), b"Zo\x89"))
    assert "not UTF-8" in refusal() and "Zoë 李" in tripdesk("report", "work.zip")
    del entries[export_format.PROGRESS]
    zip_again(entries)
    write(Path("unpacked"), entries | {NOTEBOOK: b""})
    assert tripdesk("report", "work.zip", "unpacked", code=2).count("has lost") == 2
    assert "zip it again" in tripdesk("import", "unpacked", code=2)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere any file name can be written")
def test_a_name_that_the_locale_cannot_spell_is_refused(home):
    craft({"旅.md": b""})
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "tripdesk", "import", "work.zip", "new"]
    done = subprocess.run(command, env=env, capture_output=True)
    assert done.returncode == 2 and b"PYTHONUTF8=1" in done.stderr and not Path("new").exists()


def test_a_link_is_followed_neither_out_nor_in(home):
    write(Path("private"), {"diary.txt": b"secret"})
    try:
        (home / "link").symlink_to(Path("private").resolve(), target_is_directory=True)
    except OSError:
        pytest.skip("This account may not make links.")
    assert "link/diary.txt" not in export(home)[1]
    craft({"link/diary.txt": b"changed"})
    assert "outside" in refusal()


@pytest.mark.parametrize(
    "name", ["../x", "notebooks/../../x", "{here}/x", "C:x", "..\\x", ".env", "a/.git/config"]
)
def test_an_entry_that_points_outside_is_refused(home, name):
    craft({name.format(here=Path.cwd().as_posix()): b"x"})
    assert "points outside" in refusal()
    assert "points outside" in refusal("new")


@pytest.mark.parametrize("name", ["data", "data/catalog.yaml/x", "notebooks/first.txt/x"])
def test_a_file_and_a_folder_of_one_name_are_refused(home, name):
    craft({name: b"x"})
    assert "share a name" in refusal()
    assert "share a name" in refusal("new")


def test_damage_is_refused(home):
    craft({"last.bin": random.Random(0).randbytes(4000)})
    whole = Path("work.zip").read_bytes()
    for damaged in (b"", b"not a zip", whole[:-30], whole[:2000] + b"????" + whole[2004:]):
        Path("work.zip").write_bytes(damaged)
        assert "damaged" in refusal("new")


def test_no_flipped_bit_changes_what_is_restored(tmp_path):
    write(tmp_path, {"notebooks/a.txt": b"a" * 99, "notebooks/b.txt": b"b"})
    progress.record_hint(tmp_path / "notebooks", "one")
    whole, _ = packing.pack(tmp_path, "A")
    right = export_format.read_export(io.BytesIO(whole), "zip")
    for bit in range(len(whole) * 8):
        damaged = bytearray(whole)
        damaged[bit // 8] ^= 1 << bit % 8
        with contextlib.suppress(TripDeskError):
            assert export_format.read_export(io.BytesIO(damaged), "zip") == right


def test_the_limits_hold_both_ways(home):
    craft({"big": bytes(export_format.MOST_BYTES)})
    assert "limit is 100 MB" in refusal()
    craft({f"f{n}": b"" for n in range(export_format.MOST_FILES)})
    assert "limit is 5,000" in refusal()
    with (home / "video.mp4").open("wb") as file:
        file.truncate(export_format.MOST_BYTES)
    assert "video.mp4" in tripdesk("export", home, "--name", "A", "-o", "x.zip", code=2)


def test_newer_versions_are_refused_by_name(home):
    craft({}, version=3)
    assert "work.zip is in format version 3" in refusal()
    craft({export_format.PROGRESS: b'{"version": 4}'})
    assert "format version 4" in refusal()
