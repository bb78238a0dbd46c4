import re

from tripdesk.course.outline import lessons
from tripdesk.paths import SHIPPED

README = (SHIPPED / "README.md").read_text(encoding="utf-8")


def test_the_example_prints_what_the_readme_shows(capsys):
    code, shown = re.search(r"(?s)```python\n(.*?)```\s+```text\n(.*?)```", README).groups()
    exec(code, {})
    assert capsys.readouterr().out == shown


def test_the_table_stars_the_core_lessons():
    rows = re.findall(r"(?m)^\| (★?) ?\| \[.*?\]\(solutions/(\w+)\.ipynb\)", README)
    assert rows == [("★" if lesson.core else "", lesson.id) for lesson in lessons()]
