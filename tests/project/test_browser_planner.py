"""A Build step in real JupyterLab: open the files from the notebook, write them, and check."""

from browser import jupyterlab
from tripdesk.course.outline import find_lesson
from tripdesk.project.planner import finished_files

CELL = """from tripdesk import check, my_planner
check("memory.build", my_planner("memory"))"""


def test_a_link_opens_an_editor_and_running_all_again_keeps_the_files(tmp_path):
    with jupyterlab(tmp_path) as lab:
        fetch = 'from tripdesk import fetch_planner\n_ = fetch_planner("start")'
        page = lab.open(lab.write("build.ipynb", fetch, CELL))
        notebook, folder = page.locator(".jp-Notebook"), lab.course / "notebooks" / "my-planner"
        lab.run_all()
        lab.expect(notebook).to_contain_text("AGENTS.md is empty")

        wanted = finished_files(find_lesson("memory"))
        for name in ("AGENTS.md", "agent.py"):
            page.get_by_role("link", name=f"my-planner/{name}", exact=True).last.click()
            page.wait_for_function(f"window.jupyterapp.shell.currentWidget.title.label == '{name}'")
            page.locator(".jp-FileEditor .cm-content").filter(visible=True).fill(wanted[name])
            lab.command("docmanager:save")
        lab.expect(notebook).to_be_visible()

        notebook.locator(".jp-InputPrompt").first.click()
        lab.run_all()
        lab.expect(notebook).to_contain_text("Passed.")
        assert (folder / "agent.py").read_text(encoding="utf-8") == wanted["agent.py"]
