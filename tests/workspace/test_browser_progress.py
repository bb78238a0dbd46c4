"""In real JupyterLab, on the first lesson: what is on screen and what is on disk stay the same."""

import random
import signal
import zipfile

import pytest

from browser import PANEL, jupyterlab
from courses import tripdesk
from tripdesk.course.outline import lessons
from tripdesk.workspace import progress

LESSON = lessons()[0]
PATH = f"notebooks/{LESSON.id}.ipynb"
EXERCISE = next(iter(LESSON.exercises.values()))
ANSWER = f"# My own answer.\n{EXERCISE.solution}"


@pytest.fixture
def lab(tmp_path, monkeypatch):
    monkeypatch.setenv("BINDER_REPO_URL", "set")
    with jupyterlab(tmp_path) as lab:
        lab.open(PATH)
        yield lab


def solve(lab, answer=ANSWER):
    lab.edit(cell := lab.exercise(EXERCISE.id), answer)
    lab.run(cell)


def course_map(lab):
    return lab.page.locator(".td-progress", has=lab.page.locator("table")).first


def download(lab):
    with lab.page.expect_download() as started:
        course_map(lab).get_by_role("link", name="Download").click()
    started.value.save_as(path := lab.course.parent / started.value.suggested_filename)
    return path


def upload(lab, path):
    with lab.page.expect_file_chooser() as chooser:
        course_map(lab).get_by_role("button", name="Import").click()
    chooser.value.set_files(path)


def wait_until_shown(lab, text, shown=True):
    found = f"JSON.stringify({PANEL}.model.toJSON()).includes({text!r})"
    lab.page.wait_for_function(found if shown else f"!{found}", polling=200, timeout=30_000)


def test_an_export_holds_what_is_on_screen_and_an_import_shows_at_once(lab):
    lab.command("docmanager:toggle-autosave")  # Off, so that only the export can have saved.
    (lab.course / "photo.bin").write_bytes(photo := random.Random(0).randbytes(12_000_000))
    lab.run_all()
    solve(lab)
    view = course_map(lab)
    lab.expect(view).to_contain_text("Binder keeps nothing")
    view.get_by_role("button", name="Export my work").click()
    lab.expect(view).to_contain_text("Give your name")
    view.get_by_role("textbox").fill("Zoë <b>")
    view.get_by_role("button", name="Export my work").click()
    lab.expect(view).to_contain_text("progress of Zoë <b>")
    assert b"My own answer" in (lab.course / PATH).read_bytes()
    lab.edit(lab.exercise(EXERCISE.id), f"# Written after the link.\n{ANSWER}")
    with zipfile.ZipFile(export := download(lab)) as packed:
        assert b"Written after the link" in packed.read(PATH)

    (lab.course / "photo.bin").write_bytes(b"another")
    solve(lab, f"# Tuesday.\n{ANSWER}")
    (damaged := export.with_name("damaged.zip")).write_bytes(b"no zip")
    upload(lab, damaged)
    lab.expect(view).to_contain_text("damaged.zip is damaged")
    upload(lab, export)
    wait_until_shown(lab, "Written after the link")
    lab.expect(lab.page.locator(".Toastify")).to_contain_text(f"Kept your {PATH}")
    lab.command("docmanager:save")
    assert (lab.course / "photo.bin").read_bytes() == photo
    assert b"Written after the link" in (lab.course / PATH).read_bytes()
    assert b"Tuesday" in (lab.course / PATH.replace(".ip", ".before-import.ip")).read_bytes()
    assert lab.page.locator(".jp-Dialog").count() == 0


def test_a_reset_is_not_undone_and_a_pass_outlasts_the_server(lab):
    lab.edit(lab.exercise(EXERCISE.id), f"# Saved.\n{ANSWER}")
    lab.page.wait_for_function(f"!{PANEL}.context.model.dirty")
    tripdesk("reset", LESSON.id, lab.course)
    wait_until_shown(lab, "# Saved.", shown=False)

    lab.command("docmanager:toggle-autosave")
    lab.edit(lab.exercise(EXERCISE.id), f"# Only on screen.\n{ANSWER}")
    (lab.course / PATH).write_bytes((lab.course / PATH).read_bytes() + b"\n")
    lab.command("docmanager:save")  # JupyterLab alone would offer Overwrite.
    wait_until_shown(lab, "Only on screen", shown=False)
    [kept] = lab.course.glob("notebooks/*.before-reload-*.ipynb")
    assert b"Only on screen" in kept.read_bytes()
    lab.command("docmanager:toggle-autosave")

    lab.run_all()
    solve(lab)
    assert lab.page.locator(".jp-Dialog").count() == 0
    lab.page.wait_for_timeout(1000)  # The time that it takes to reach the terminal.
    lab.server.send_signal(signal.SIGTERM)
    lab.server.wait()
    assert b"My own answer" in (lab.course / PATH).read_bytes()


def test_the_map_is_never_stale_and_fits_a_small_screen(lab):
    lab.page.set_viewport_size({"width": 1024, "height": 600})
    lab.run_all()
    for lesson in lessons():  # As other notebooks' kernels would.
        for id in lesson.exercises:
            progress.record_exercise(lab.course / "notebooks", id, True, "")
    view = course_map(lab)
    lab.expect(view.get_by_role("cell", name="finished", exact=True)).to_have_count(len(lessons()))
    table, room = view.locator("table").bounding_box(), view.bounding_box()
    assert table["x"] + table["width"] <= room["x"] + room["width"] <= 1024

    lab.save_and_stop()
    lab.open(PATH)
    saved = lab.page.locator(".tripdesk", has_text="Run this cell to see what you have passed")
    saved = saved.filter(has=lab.page.locator("table"))
    lab.expect(saved).not_to_contain_text("0 of")
    saved.get_by_role("link", name=lessons()[1].title, exact=True).click()
    lab.page.wait_for_function(f"{PANEL}.context?.path === 'notebooks/{lessons()[1].id}.ipynb'")
