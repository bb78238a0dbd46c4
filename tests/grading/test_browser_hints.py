"""Hints and feedback in real JupyterLab."""

from browser import jupyterlab
from tripdesk.workspace import progress

CELLS = (
    "from tripdesk import check, hint",
    'hint("memory.seed")',
    'check("memory.trim", "")',
    'annotated = read_data("AGENTS.md")\ncheck("memory.trim", annotated)',
)


def test_only_a_button_advances_a_hint(tmp_path):
    with jupyterlab(tmp_path) as lab:
        page = lab.open(lab.write("hints.ipynb", *CELLS))
        notebook, boxes = page.locator(".jp-Notebook"), page.locator(".td-hints")
        lab.run_all()
        lab.run_all()
        lab.expect(boxes).to_have_count(2)
        lab.expect(notebook).not_to_contain_text("Hint 2.")
        lab.expect(notebook).to_contain_text("run the cells above")
        assert progress.load(lab.course / "notebooks").hints_taken == {"memory.seed": 1}

        for label in ("Show hint 1 of 2", "Show hint 2 of 2", "Show a solution"):
            boxes.last.get_by_role("button", name=label).press("Enter")
        lab.expect(boxes.last.get_by_role("button", name="Hide the solution")).to_be_focused()
        for text in ("Not yet.", "Hint 1.", "Hint 2.", "One solution."):
            lab.expect(boxes.last).to_contain_text(text)

        lab.run_all()
        lab.expect(boxes.last.get_by_role("button", name="Show a solution")).to_be_visible()
        lab.expect(boxes.last).to_contain_text("Hint 2.")
        lab.expect(notebook).not_to_contain_text("One solution.")

        lab.save_and_stop()
        lab.open("notebooks/hints.ipynb")
        lab.expect(notebook).to_contain_text('For a hint, run hint("memory.trim")')
        lab.expect(notebook).not_to_contain_text("Error displaying widget")
