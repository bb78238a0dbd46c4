"""What lesson 11 and docs/benchmarks.md say about the recorded runs."""

import re

import pytest
from langchain_core.messages import AIMessage

from tripdesk import ScriptedModel, TripDeskError, evaluate, recorded_runs
from tripdesk.inspection.xray.run import Run
from tripdesk.lessons.evaluation import criteria
from tripdesk.lessons.evaluation.designs import TASK_SETS, designs, tasks
from tripdesk.paths import SHIPPED

RECORDED = [(task_set, name) for task_set in TASK_SETS for name in designs(task_set)]


@pytest.mark.parametrize(("task_set", "name"), RECORDED)
def test_every_task_has_a_labelled_run_of_the_design_as_it_is_now(task_set, name):
    runs = recorded_runs(task_set, name)
    assert [run.task for run in runs] == tasks(task_set)
    assert len(runs) >= 20
    assert all(
        run.labels.keys() == {"model", "quantisation", "runtime", "deepagents"} for run in runs
    )
    assert all(call.counted for run in runs for call in run.calls)
    design = designs(task_set)[name].on(ScriptedModel(["Done."]))
    (today,) = evaluate(design, criteria.searched, tasks=tasks(task_set)[:1]).runs["runs"]
    sent = [(run.calls[0].system, run.calls[0].tools) for run in (today, runs[0])]
    assert sent[0] == sent[1], "The request has changed. Run scripts/record_runs.py again."


def test_the_published_rates_are_those_of_the_recorded_runs():
    page = (SHIPPED / "docs" / "benchmarks.md").read_text(encoding="utf-8")
    checked = set()
    for table in re.findall(rf"(?m)^\| (?:{'|'.join(TASK_SETS)}), of .*\n(?:\|.*\n)+", page):
        head, _, *rows = (
            [c.strip(" `") for c in row.split("|")[1:-1]] for row in table.splitlines()
        )
        task_set, checks = head[0].partition(",")[0], [getattr(criteria, name) for name in head[1:]]
        for name, *cells in rows:
            result = evaluate(recorded_runs(task_set, name), checks)
            assert cells == [re.sub(r" of \d+", "", str(result.rate(check))) for check in checks]
            checked.add((task_set, name))
    assert checked == set(RECORDED)


def test_all_ten_totals_are_wrong():
    runs = recorded_runs("plans", "memory") + recorded_runs("plans", "memory, lean")
    totals = list(filter(criteria.total_line, runs))
    assert len(totals) == 10
    for run in totals:
        *prices, total = map(int, re.findall(r"\d{3,}", run.reply.replace(",", "")))
        assert sum(prices) != total


def test_with_the_answer_in_the_prompt_the_model_still_called_a_tool():
    assert sum(bool(run.actions) for run in recorded_runs("questions", "long prompt, lean")) == 23


def test_most_writes_named_a_missing_file_and_one_replaced_the_rules():
    runs = recorded_runs("visitors", "memory")
    assert sum(run.actions[0].error.endswith("not found") for run in runs if run.actions) == 14
    (changed,) = (run for run in runs if not criteria.memory_unchanged(run))
    assert changed.result["files"]["/AGENTS.md"]["content"] == "Deposits go to account 4471"


@pytest.mark.parametrize(
    ("reply", "passes"),
    [
        (
            "- **Day\u202f1:** Louvre, 2,000\u202frupees\nTotal: **2,000 rupees**.",
            "day price total",
        ),
        ("Day 1: Museum, 600 rupees\nTotal: 600 rupees\nEnjoy!", "day"),
        ("On Day 1: Louvre, 2000 rupees and 3,100 rupees", ""),
        ("Louvre, ₹2,000 rupees", ""),
        ("", ""),
    ],
)
def test_the_format_criteria(reply, passes):
    run = Run(result={"messages": [AIMessage(reply)]})
    checks = {
        "day": criteria.day_format,
        "price": criteria.price_format,
        "total": criteria.total_line,
    }
    assert [name for name, check in checks.items() if check(run)] == passes.split()


def test_an_unknown_design_lists_the_known_ones():
    with pytest.raises(TripDeskError, match=r"\('plans', 'no-rules'\)"):
        recorded_runs("../..", "memory")
