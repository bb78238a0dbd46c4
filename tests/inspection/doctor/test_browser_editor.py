from browser import jupyterlab


def test_typing_a_long_name_shows_both_verdicts(tmp_path):
    with jupyterlab(tmp_path) as lab:
        cell = "from tripdesk import frontmatter_editor\nfrontmatter_editor()"
        page = lab.open(lab.write("editor.ipynb", cell))
        lab.run_all()
        editor = page.locator(".tripdesk-editor")
        lab.expect(editor).to_contain_text("The specification: valid")

        editor.locator("input").fill("a" * 64)
        source = editor.locator("textarea")
        source.fill("---\nname: \ndescription: <i>Visa</i> rules.\n---\nAsk.\n")
        source.evaluate("box => box.setSelectionRange(10, 10)")
        page.keyboard.type("a" * 64)
        lab.expect(editor).to_contain_text("64 / 64")
        lab.expect(editor).to_contain_text("The specification: valid")

        page.keyboard.type("a")
        lab.expect(editor).to_contain_text("65 / 64 1 over")
        lab.expect(editor).to_contain_text("The specification: invalid")
        lab.expect(editor).to_contain_text("deepagents: loads it and logs a warning")
        lab.expect(editor).to_contain_text("<i>Visa</i> rules.")
