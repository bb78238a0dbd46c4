"""A shipped lesson in real JupyterLab, as a learner meets it."""

import re

import pytest

from browser import PANEL, jupyterlab
from tripdesk.course.outline import lessons


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


def test_run_answer_edit_restart_and_reopen(lab):
    page = lab.open("notebooks/05_frontmatter.ipynb")
    notebook = page.locator(".jp-Notebook")
    lab.run_all()
    lab.expect(notebook).to_contain_text("Questions 0 of")

    page.get_by_role("button", name="It lists the skill as `money-back`").click()
    lab.expect(page.locator(".td-quiz").first).to_contain_text("only logs a warning")
    editor = page.locator(".tripdesk-editor")
    editor.locator("textarea").fill(f"---\nname: {'a' * 65}\ndescription: Visas.\n---\nAsk.\n")
    lab.expect(editor).to_contain_text("65 / 64")
    lab.expect(editor).to_contain_text("The specification: invalid")

    lab.save_and_stop()
    lab.open("notebooks/05_frontmatter.ipynb")
    lab.expect(notebook).to_contain_text("This name is not the name of its folder")
    lab.expect(notebook).not_to_contain_text("Error displaying widget")
    lab.command("notebook:clear-all-cell-outputs")
    lab.run_all()
    lab.expect(notebook).to_contain_text("Questions 1 of")


def test_every_solution_reads_as_saved(lab):
    for lesson in lessons():
        page = lab.open(f"solutions/{lesson.id}.ipynb")
        passes = page.locator(".jp-OutputArea-output b", has_text=re.compile(r"^Passed\.$"))
        lab.expect(passes.filter(visible=True)).to_have_count(len(lesson.exercises))
        lab.expect(page.locator(".jp-Notebook")).not_to_contain_text("Error displaying widget")
        page.evaluate(f"{PANEL}.sessionContext.shutdown()")
