"""An exercise's cells in a worked lesson: its solution, and the starter that is made from it.

docs/authoring.md describes the comments that mark a gap, and the cell that holds broken code.
"""

import ast
import json
import re
import textwrap
from collections.abc import Iterable
from pathlib import Path

from tripdesk.errors import TripDeskError

_CHECK = re.compile(r'\n*^check\(\s*"([\w.]+)"', re.MULTILINE)
_GIVEN = re.compile(r"# (Broken|Starter) code\n")
_GAP = re.compile(
    r"^ *# begin solution\n(?P<block>(?s:.*?))\n *# end solution$|^(?P<line>.*\S) +# solution$",
    re.MULTILINE,
)


def exercise_in(source: str) -> str | None:
    """The id of the exercise that a cell checks, if it checks one."""
    found = _CHECK.search(source)
    return found[1] if found else None


def is_given(source: str) -> bool:
    """Whether a cell holds the code from which the learner starts the next cell's exercise."""
    return bool(_GIVEN.match(source))


def read_code(notebook: Path) -> list[str]:
    cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def without_marks(source: str) -> str:
    return _GAP.sub(lambda gap: gap["block"] or gap["line"], source)


def starters(sources: Iterable[str]) -> dict[str, str]:
    """By exercise, the cell that the learner gets. `sources` are a worked lesson's code cells."""
    made, before = {}, ""
    for source in sources:
        found = _CHECK.search(source)
        if found and is_given(before):
            made[found[1]] = before.partition("\n")[2].rstrip() + source[found.start() :]
        elif found:
            made[found[1]] = _with_gaps(found[1], source)
        elif is_given(before):
            raise TripDeskError(f"The cell after this one must call check:\n{before}")
        before = source
    return made


def _with_gaps(id: str, source: str) -> str:
    try:
        starter = _GAP.sub(lambda gap: _gap(gap["block"] or gap["line"]), source)
        ast.parse(starter)
    except (SyntaxError, IndexError):
        raise TripDeskError(f"{id}: a gap must cover whole statements or whole items.") from None
    if starter == source or re.search(r"(?m)# (begin |end )?solution *$", starter):
        raise TripDeskError(
            f"{id}: the learner would get the solution. End a line with `# solution`, put lines "
            "between `# begin solution` and `# end solution`, or add a `# Broken code` cell above."
        )
    return starter


def _gap(lines: str) -> str:
    """`...` in place of `lines`. It keeps the name, key or `return` that the answer belongs to."""
    indent, code = lines[: len(lines) - len(lines.lstrip(" "))], textwrap.dedent(lines)
    if code.endswith(","):
        label = re.match(r'\w+=|"[^"]*": ', code)
        return f"{indent}{label[0] if label else ''}...,"
    # Inside an `if`, indented lines parse as they stand, whatever their strings hold.
    last = ast.parse(f"if True:\n{lines}" if indent else lines).body[-1]
    match last.body[-1] if indent and isinstance(last, ast.If) else last:
        case ast.Return():
            return f"{indent}return ..."
        case ast.Assign(targets=[ast.Name(name)]) | ast.FunctionDef(name) | ast.ClassDef(name):
            return f"{indent}{name} = ..."
    return f"{indent}..."
