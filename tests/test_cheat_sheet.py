import re

from tripdesk.paths import SHIPPED


def test_the_code_runs_as_printed_with_no_key(capsys):
    sheet = (SHIPPED / "docs" / "cheat-sheet.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"(?s)```python\n(.*?)```", sheet)), {})
    printed = capsys.readouterr().out
    assert "Booking 7: two nights in Paris." in printed
    assert "permission denied for write on /notes.md" in printed
    assert "Unread" not in printed
