import re
from pathlib import Path


def documented():
    """The examples in the authors' guide, as one quiz file."""
    guide = (Path(__file__).parents[2] / "docs/quizzes.md").read_text(encoding="utf-8")
    return "\n".join(re.findall(r"```yaml\n(.*?)```", guide, re.DOTALL))
