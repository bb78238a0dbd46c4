"""Progress survives other kernels, kills, damage and a folder that cannot be written."""

import subprocess
import sys

import pytest

from tripdesk import TripDeskError, journal
from tripdesk.workspace import progress

RECORDER = """
import itertools, pathlib, sys
from tripdesk.workspace.progress import record_exercise
folder, name, count = sys.argv[1:]
print("ready", flush=True)
sys.stdin.readline()
for n in range(int(count)):
    record_exercise(pathlib.Path(folder), f"{name}.{n}", True, "x" * 9000)
    print(n, flush=True)
"""


def recorder(folder, name, count):
    command = [sys.executable, "-c", RECORDER, str(folder), name, str(count)]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    )


def passed(folder):
    return progress.load(folder, strict=True).passed_exercises


def test_eight_processes_at_once_lose_nothing(tmp_path):
    processes = [recorder(tmp_path, f"p{n}", 50) for n in range(8)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        print(file=process.stdin, flush=True)
    for process in processes:
        process.communicate()
    assert passed(tmp_path) == {f"p{p}.{n}" for p in range(8) for n in range(50)}


def test_a_killed_process_loses_no_finished_record_and_leaves_no_lock(tmp_path):
    with recorder(tmp_path, "p", 10**6) as process:
        print(file=process.stdin, flush=True)
        said = [process.stdout.readline() for _ in range(30)]
        process.kill()
        said += process.stdout.readlines()
    progress.record_exercise(tmp_path, "after", True, "")
    assert passed(tmp_path) >= {f"p.{n}" for n in range(len(said) - 1)} | {"after"}


def test_a_write_cut_at_any_byte_costs_only_its_own_record(tmp_path):
    for id in ("first", "cut"):
        progress.record_exercise(tmp_path, id, True, "")
    file = tmp_path / progress.FILE
    whole = file.read_bytes()
    for end in range(whole.index(b"\n") + 1, len(whole) - 1):
        file.write_bytes(whole[:end])
        progress.record_exercise(tmp_path, "next", True, "")
        assert passed(tmp_path) == {"first", "next"}


@pytest.mark.parametrize(
    "damage",
    [b"\xff\xfe\0\0", b"[1]", b"null", b"[" * 5000, b'{"version": 1}', b'{"version": 1, "id": []}'],
    ids=range(6),
)
def test_a_damaged_file_is_kept_and_the_rest_is_used(tmp_path, damage):
    progress.record_exercise(tmp_path, "before", True, "")
    file = tmp_path / progress.FILE
    file.write_bytes(damaged := file.read_bytes() + damage)
    progress.record_exercise(tmp_path, "after", True, "")
    assert passed(tmp_path) == {"before", "after"}
    assert file.read_bytes().startswith(damaged)


def test_a_file_saved_by_notepad_reads_the_same(tmp_path):
    progress.record_exercise(tmp_path, "one", True, "")
    file = tmp_path / progress.FILE
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert passed(tmp_path) == {"one"}


def test_progress_that_cannot_be_written_lasts_in_memory(tmp_path):
    (tmp_path / ".tripdesk").touch()  # Unlike a read-only mode, this stops root too.
    progress.record_exercise(tmp_path, "one", True, "")
    progress.record_hint(tmp_path, "two")
    assert passed(tmp_path) == {"one"}
    assert progress.load(tmp_path).hints("two") == 1


def test_a_pass_made_on_a_full_disk_is_written_once_there_is_space(tmp_path):
    resource = pytest.importorskip("resource")
    progress.record_exercise(tmp_path, "before", True, "")
    file, limits = tmp_path / progress.FILE, resource.getrlimit(resource.RLIMIT_FSIZE)
    before = file.read_bytes()
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 20, limits[1]))
    try:
        progress.record_exercise(tmp_path, "full", True, "")
        assert file.read_bytes() == before
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert passed(tmp_path) == {"before", "full"}
    assert [each["id"] for each in journal.decode(file.read_bytes(), "")] == ["before", "full"]


def test_switched_off_nothing_is_read_or_written(tmp_path, monkeypatch):
    progress.record_exercise(tmp_path, "saved", True, "")
    monkeypatch.setenv("TRIPDESK_PROGRESS", "off")
    progress.record_exercise(tmp_path, "unsaved", True, "")
    assert passed(tmp_path) == {"unsaved"}
    assert b"unsaved" not in (tmp_path / progress.FILE).read_bytes()


def test_a_newer_version_is_refused_by_name_but_stops_no_check(tmp_path):
    journal.write(tmp_path / progress.FILE, [{"version": 7}])
    progress.record_exercise(tmp_path, "one", True, "")
    with pytest.raises(TripDeskError, match=r"progress\.jsonl is in format version 7"):
        passed(tmp_path)
    assert progress.load(tmp_path).passed_exercises == {"one"}


def test_only_failures_before_the_first_pass_count_in_whatever_order_they_were_merged():
    tries = [("2", True, ""), ("3", False, "late"), ("1", False, "early")]
    summary = progress.summarise(
        {"at": at, "kind": "exercise", "id": "e", "passed": ok, "diagnosis": why}
        for at, ok, why in tries
    )
    assert (summary.passed_exercises, summary.diagnoses) == ({"e"}, {"e": ["early"]})
