"""Only `compat` knows deepagents' wording, state keys and private names."""

import ast
import re
from pathlib import Path

import pytest

import tripdesk
from tripdesk import compat

PACKAGE = Path(tripdesk.__file__).parent
KEYS = {value for name, value in vars(compat.state).items() if name.endswith("_KEY")}
WORDING = re.compile(
    r"No memory loaded|No skills available|Skills System|for full instructions|Skills\\?\*|"
    r"<skill name|The messages above are|Available agent types|@@ lines|not a valid tool|"
    r"^</?agent_memory>$|^(permission denied|not found)$"
)


def leaks(source):
    """What a module uses that belongs in compat. Text in backticks is a quotation for a reader."""
    tree = ast.parse(source)
    comments = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    uses_library = "deepagents" in source
    for node in ast.walk(tree):
        match node:
            case ast.Constant(value=str(text)) if id(node) not in comments:
                if text in KEYS or WORDING.search(re.sub(r"`.*?`|\".*?\"", "", text)):
                    yield text
            case ast.ImportFrom(module=str(module)) if module.startswith("deepagents"):
                names = [*module.split("."), *(alias.name for alias in node.names)]
                yield from (n for n in names if n.startswith("_") or n.endswith("_PROMPT"))
            case ast.Attribute(value=ast.Name(id="self" | "cls" | "sys" | "os")):
                pass
            case ast.Attribute(attr=name) if uses_library and re.fullmatch(r"_[a-z]\w*[a-z]", name):
                yield name


def test_no_other_module_depends_on_them():
    found = {
        str(path.relative_to(PACKAGE)): list(leaks(path.read_text(encoding="utf-8")))
        for path in PACKAGE.rglob("*.py")
        if path.parent.name != "compat"
    }
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "source",
    [
        'state["skills_metadata"]',
        'empty = "(No memory loaded)" in system',
        "from deepagents.middleware.skills import _list_skills",
        "from deepagents.middleware.memory import MEMORY_SYSTEM_PROMPT",
        "import deepagents\nbackend = middleware._backend",
    ],
)
def test_each_kind_of_dependence_is_found(source):
    assert list(leaks(source))
