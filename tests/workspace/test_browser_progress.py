"""In real JupyterLab: solve an exercise, download the export, and upload it in a fresh course."""

from browser import PANEL, jupyterlab
from tripdesk.course.cells import exercise_in
from tripdesk.course.notebooks import read_notebook
from tripdesk.paths import SHIPPED


def cells_up_to_the_first_solution():
    cells = []
    for cell in read_notebook(SHIPPED / "solutions/00_start.ipynb").cells:
        if cell.cell_type == "code":
            cells.append(cell.source)
            if exercise_in(cell.source):
                return cells
    raise AssertionError("The first lesson has no exercise.")


def test_work_travels_to_a_fresh_course(tmp_path, monkeypatch):
    monkeypatch.setenv("BINDER_REPO_URL", "set")
    show = "from tripdesk import progress\nprogress('start')"
    with jupyterlab(tmp_path / "monday") as lab:
        path = lab.write("mine.ipynb", show, *cells_up_to_the_first_solution())
        page = lab.open(path)
        lab.run_all()
        view = page.locator(".td-progress").first
        lab.expect(view).to_contain_text("Exercises 1 of")  # Though it was drawn before the check.
        lab.expect(view).to_contain_text("Binder keeps nothing")
        view.get_by_role("button", name="save all notebooks").click()
        page.wait_for_function(f"!{PANEL}.context.model.dirty")
        view.get_by_role("button", name="Export my work").click()
        lab.expect(view).to_contain_text("Give your name")
        view.get_by_role("textbox").fill("Zoë <b>")
        view.get_by_role("button", name="Export my work").click()
        with page.expect_download() as download:
            view.get_by_role("link", name="Download").click()
        download.value.save_as(export := tmp_path / download.value.suggested_filename)
        saved = (lab.course / path).read_bytes()
        assert b"Passed." in saved

    with jupyterlab(tmp_path / "tuesday") as lab:
        page = lab.open(lab.write("fresh.ipynb", show, "progress()"))
        lab.run_all()
        view = page.locator(".td-progress").first
        lab.expect(view).to_contain_text("Exercises 0 of")
        (damaged := tmp_path / "damaged.zip").write_bytes(export.read_bytes()[:-30])
        for file, outcome in {damaged: "damaged.zip is damaged", export: "of Zoë <b>"}.items():
            with page.expect_file_chooser() as chooser:
                view.get_by_role("button", name="Import").click()
            chooser.value.set_files(file)
            lab.expect(view).to_contain_text(outcome)
        lab.expect(view).to_contain_text("Exercises 1 of")
        assert (lab.course / path).read_bytes() == saved

        page.locator(".td-progress").last.get_by_role("link", name="Memory", exact=True).click()
        page.wait_for_function(f"{PANEL}.context?.path === 'notebooks/02_memory.ipynb'")
