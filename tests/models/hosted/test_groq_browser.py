"""Going live in real JupyterLab, with widget state saved into the notebook."""

import json

from browser import PANEL, jupyterlab
from groq_fixtures import server  # noqa: F401
from groq_server import KEY
from tripdesk.paths import SHIPPED

# The harness pins the practice model.
UNPIN = "import os\n_ = os.environ.pop('TRIPDESK_MODEL', None)"
FIX = f"""
import sys
sys.path.append({str(SHIPPED / "tests" / "support")!r})
from groq_fixtures import fix_shop
from tripdesk import get_model, meter
print(fix_shop(get_model())["messages"][-1].text)
meter()
"""


def test_a_learner_goes_live_approves_an_edit_and_saves_no_key(server, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.delenv("GROQ_API_KEY")
    server.limits["TPM"].size = 100_000  # This kernel's sleep would not move the fake clock.
    manager = tmp_path / "lab/settings/@jupyter-widgets/jupyterlab-manager"
    manager.mkdir(parents=True)
    (manager / "plugin.jupyterlab-settings").write_text('{"saveState": true}', encoding="utf-8")
    with jupyterlab(tmp_path / "lab") as lab:
        page = lab.open(first := lab.write("a.ipynb", UNPIN, "import tripdesk\ntripdesk.go_live()"))
        lab.run_all()
        (entry := page.locator("input[type=password]")).fill(KEY)
        entry.press("Enter")
        lab.expect(page.get_by_text("You are live on groq")).to_be_visible()
        lab.expect(entry).to_have_value("")

        # A busy kernel cannot clear the box before the notebook is saved.
        sleep = "{code: 'import time; time.sleep(300)'}"
        page.evaluate(f"void {PANEL}.sessionContext.session.kernel.requestExecute({sleep})")
        entry.fill(KEY)
        entry.press("Enter")
        page.evaluate(f"{PANEL}.context.save()")
        saved = (lab.course / first).read_text(encoding="utf-8")
        assert "PasswordModel" in json.dumps(json.loads(saved)["metadata"])
        assert KEY not in saved
        lab.save_and_stop()

        lab.open(lab.write("b.ipynb", UNPIN, FIX))
        page.evaluate("void window.jupyterapp.commands.execute('notebook:run-all-cells')")
        output = page.locator(".jp-OutputArea:visible").last
        lab.expect(output).to_contain_text("A language model changed the shop's code")

        # An interrupted question must not stay open, and take the answer to the next one.
        lab.expect(answer := page.locator(".jp-Stdin-input")).to_be_visible()
        lab.command("notebook:interrupt-kernel")
        lab.expect(output).to_contain_text("KeyboardInterrupt")
        lab.wait_for_idle()
        page.evaluate("void window.jupyterapp.commands.execute('notebook:run-all-cells')")
        lab.expect(output).not_to_contain_text("KeyboardInterrupt")
        answer.fill("y")
        answer.press("Enter")
        lab.expect(output).to_contain_text("5 passed")
        lab.expect(output).to_contain_text(f"last 24 hours: {server.tokens:,} tokens")
