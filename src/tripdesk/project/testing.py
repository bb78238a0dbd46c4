"""The tests, trigger cases and CI workflow that are added to a project."""

import json
import posixpath
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING, Any

import yaml

from tripdesk import compat
from tripdesk.errors import TripDeskError
from tripdesk.inspection.audit.examine import MAIN, started
from tripdesk.inspection.audit.file_probes import write_access
from tripdesk.inspection.audit.replica import Replica
from tripdesk.inspection.audit.rows import approval_rules
from tripdesk.inspection.scorecard.wording import sentences
from tripdesk.models.choose import DEFAULT_HOSTED
from tripdesk.project.files import template

if TYPE_CHECKING:
    from tripdesk.inspection.triggers.cases import Cases

_COPIED = {
    "pytest.ini": "pytest.ini",
    "tests/helpers.py": "tests/helpers.py",
    "tests/test_agent.py": "tests/test_agent.py",
    "tests/test_triggers.py": "tests/test_triggers.py",
    ".github/workflows/tests.yml": "workflow.yml",
    ".gitignore": "gitignore",
}
EXPECTED, CASES = "tests/expected.json", "tests/triggers.yaml"
NAMES = {*_COPIED, "runner.py", EXPECTED, CASES}


def files_for_testing(folder: Path, cases: "Cases | None", context: Any) -> dict[str, bytes]:
    """They expect what the project's agent is given today."""
    with started(folder / "agent.py", context=context) as found:
        agents = {n: a for n, a in found.items() if isinstance(a, Replica) and "/" not in n}
        listed = {n: compat.listed_skills(a.call.part("skill index")) for n, a in agents.items()}
        samples = [path for agent in agents.values() for path in agent.call.memory]
        by_source = {
            posixpath.dirname(posixpath.dirname(s.path)): s.path
            for each in listed.values()
            for s in each
        }
        samples = sorted({*samples, *by_source.values()})
        rows = {name: _expectations(agent, samples) for name, agent in agents.items()}
    not_run = [name for name in found if name not in agents and "/" not in name]
    expected = {
        "version": 1,
        "agents": rows,
        "not_run": not_run,
        "not_tools": [],
        "context": context,
    }
    try:
        texts = {
            EXPECTED: json.dumps(expected, indent=2) + "\n",
            CASES: _cases(cases, listed[MAIN]),
        }
    except TypeError:
        raise TripDeskError(
            "The tests keep `context` as JSON, so pass it as a dictionary."
        ) from None
    texts |= {name: template(source) for name, source in _COPIED.items()}
    texts["runner.py"] = Template(template("runner.py")).substitute(model=DEFAULT_HOSTED)
    return {name: text.encode() for name, text in texts.items()}


def _expectations(agent: Replica, paths: list[str]) -> dict[str, list[str]]:
    access = write_access(agent, paths)
    always = {name for name, conditional in approval_rules(agent) if not conditional}
    return {
        "tools": sorted(agent.call.tools),
        "needs_approval": sorted(always.intersection(agent.call.tools)),
        "memory": agent.call.memory,
        "skills": sorted(agent.call.skills),
        "protected": [path for path in paths if access[path] in ("closed", "approval")],
    }


def _cases(cases: "Cases | None", skills: list[compat.Listed]) -> str:
    heading = "# Each prompt, and the skill or subagent that it should reach, or `none`.\n"
    if cases is not None:
        from tripdesk.inspection.triggers.cases import read_cases  # Slow to import.

        pairs = [(case.prompt, case.skill) for case in read_cases(cases)]
    else:
        heading += (
            "# These only repeat the descriptions. Replace them with what your users really say.\n"
        )
        pairs = [
            ((*sentences(skill.description), skill.name)[0], skill.name) for skill in skills[:20]
        ]
        pairs.append(("Hello.", None))
    rows = [{"prompt": prompt, "skill": skill or "none"} for prompt, skill in pairs]
    return heading + yaml.safe_dump(rows, sort_keys=False, allow_unicode=True, width=100)
