"""What is inside a SKILL.md: each kind of mistake, checked against a real agent."""

import random
import shutil
from contextlib import chdir
from functools import cache

import pytest

from doctor_support import assert_agrees, codes, real_agent, save, skill
from tripdesk.inspection.doctor import examine, examine_text

GOOD = skill()
D = "description: Visa rules.\n"

# The file, then the code and line of its worst finding.
SKIPPED = [
    ("\ufeff" + GOOD, "byte-order-mark", 1),
    (GOOD.encode("utf-16"), "not-utf8", 1),
    (GOOD.encode("utf-16-le"), "not-utf8", 1),
    (GOOD.encode("utf-16-be"), "not-utf8", 1),
    (skill(body="Café\n").encode("cp1252"), "not-utf8", 5),
    (GOOD.replace("\n", "\r"), "line-endings", 1),
    ("\n" + GOOD, "text-before-frontmatter", 1),
    (" " + GOOD, "text-before-frontmatter", 1),
    ("\u200b" + GOOD, "text-before-frontmatter", 1),
    ("```markdown\n" + GOOD + "```\n", "text-before-frontmatter", 1),
    ("", "no-frontmatter", 1),
    ("# Visas\n", "no-frontmatter", 1),
    (GOOD.replace("---", "+++"), "no-frontmatter", 1),
    (f"---\nname: visas\n{D}---", "no-final-newline", 4),
    (f"---\nname: visas\n{D}", "unclosed", 1),
    (f"---\nname: visas\n{D}--\nAsk.\n", "closing-fence", 4),
    (f"---\nname: visas\n{D} ---\nAsk.\n", "closing-fence", 4),
    ("---\n---\nAsk.\n", "not-fields", 2),
    (f"---\n- name: visas\n- {D}---\nAsk.\n", "not-fields", 2),
    (skill("description: Use when: asked"), "colon", 3),
    (skill("description: Use when:"), "colon", 3),
    (skill("description: Visas.\n  Use when: asked"), "colon-in-wrapped-line", 4),
    (skill('description: "Visa" questions'), "quotes", 3),
    (skill("description: 'A traveller's visa'"), "quotes", 3),
    (skill('description: "Visa rules'), "quotes", 3),
    (skill("description: [beta] Visa rules"), "reserved-character", 3),
    (skill("description: **Visa** rules"), "reserved-character", 3),
    (skill("description: `visa` rules"), "reserved-character", 3),
    (skill("description: @desk visas"), "reserved-character", 3),
    (skill("description: > Visa rules"), "reserved-character", 3),
    (skill("description: !important visas"), "reserved-character", 3),
    (skill("description:Visa rules"), "separator", 3),
    (skill("description = Visa rules"), "separator", 3),
    (skill("description:\u00a0Visa rules"), "separator", 3),
    (skill(D + "metadata:\n\towner: desk"), "tab", 5),
    (skill(r'description: "See C:\Work"'), "bad-escape", 3),
    (skill("description: Visa\x1b rules"), "control-character", 3),
    (skill("  description: Visa rules"), "indentation", 3),
    (skill("description: Visa rules\nand passports"), "stray-line", 4),
    (skill("license: MIT"), "missing-field", 1),
    (skill('description: ""'), "empty-field", 3),
]
CRASHES = [
    (skill(D + "metadata:\n  checked: 2031-13-01"), "impossible-value", 5),
    (skill(D + "checked: 2031-01-01 25:00:00"), "impossible-value", 4),
    (skill(D + "id: !!int twelve"), "impossible-value", 4),
    (skill(D + "id: 0x_"), "impossible-value", 4),
    (skill("description: " + "[" * 600), "too-deeply-nested", 2),
]
CHANGED = [
    (skill("description: Form #7 help"), "comment", 3),
    (skill("description: Visa help\n  for form #7"), "comment", 4),
    (skill("description: #1 visa help"), "comment", 3),
    (skill("description:"), "none", 3),
    (skill("description: ~"), "none", 3),
    (skill(name="no"), "retyped", 2),
    (skill(name="007"), "retyped", 2),
    (skill("description: 12:30"), "retyped", 3),
    (skill(D + "metadata:\n  version: 1.10"), "retyped", 5),
    (skill(D + "metadata:\n  on: call"), "retyped-key", 5),
    (skill("description: [TODO]"), "not-text", 3),
    (skill("description:\n  Use when: asked"), "not-text", 3),
    (skill("description: &more visa rules"), "anchor", 3),
    (skill("description: ! Visa rules"), "anchor", 3),
    (skill(r'description: "See C:\temp"'), "escape", 3),
    (skill(D + "description: Passports."), "duplicate-key", 4),
    (skill("description: >\n  Visas.\n  license: MIT"), "swallowed-field", 5),
    (skill(D + "Use when: asked"), "wrapped-line", 4),
    (skill(D + "---\nlicense: MIT"), "early-fence", 4),
    (skill(D + "allowed_tools: ls"), "misspelt-key", 4),
    (skill(D + "metadata:\n  allowed-tools: ls"), "nested-field", 5),
    (skill(D + "metadata: desk"), "metadata-not-mapping", 4),
    (skill(D + "metadata:\n  include_tools: a, b"), "include-tools", 5),
    (skill(D + "allowed-tools: [ls, 7]"), "tools-dropped", 4),
    (skill("description: " + "v" * 1025), "too-long", 3),
    (skill(D + "compatibility: " + "v" * 501), "too-long", 4),
]
WARNED = [
    (skill(name="v" * 65), "name-length", 2),
    (skill(name="Visa_Rules"), "name-characters", 2),
    (skill(name="visa--rules"), "name-hyphens", 2),
    (skill(name="passports"), "name-folder", 2),
    (skill(D + "user-invocable: false"), "unknown-field", 4),
    (skill(D + "metadata:\n  version: 2"), "retyped", 5),
    (skill(D + "license: MIT # for now"), "comment", 4),
    (skill(D + "allowed-tools: ls, grep"), "tools-form", 4),
    (skill(D + "allowed-tools: Bash(git add)"), "tools-split", 4),
    (skill(D + "allowed-tools: ls grep"), "tools-not-enforced", 4),
    (skill(body="Ask.\nApply for $ARGUMENTS.\n"), "host-placeholder", 6),
    (skill(body="Today is !`date`.\n"), "host-command", 5),
    (skill(body=""), "no-instructions", 4),
    (skill(body="Step.\n" * 500), "long-body", 501),
    (skill(body="Ask.\nSee [the list](list.md).\n"), "missing-reference", 6),
    (skill(body="Run `./scripts/check.py`.\n"), "missing-reference", 5),
]
HEALTHY = [
    GOOD,
    GOOD.replace("\n", "\r\n"),
    skill("description: " + "v" * 1024 + "\ncompatibility: " + "v" * 500),
    skill('description: "Use when: form #7 is due" # reviewed'),
    skill("# A comment\ndescription: >-\n  Use when: form #7\n  is due"),
    skill("description: C# and https://example.com/a#b, वीज़ा"),
    skill(D + 'license: MIT\nmetadata:\n  version: "1.10"'),
    skill(body="Ask.\n\n---\n\n[Site](https://example.com)\n```python\nrun('scripts/x.py')\n```\n"),
]


@pytest.fixture(autouse=True, scope="module")
def here(tmp_path_factory):
    with chdir(tmp_path_factory.mktemp("skills")):
        yield
    agent.cache_clear()


@pytest.fixture(autouse=True)
def no_skills_yet(here):
    shutil.rmtree("skills", ignore_errors=True)


@cache
def agent():
    """One for all the tests, since it reads the disk again on each run."""
    return real_agent(1000, skills=["/skills/"])


def examined(content):
    save("skills/visas/SKILL.md", content)
    [entry] = examine("skills").skills
    assert_agrees([entry], agent()())
    return entry


@pytest.mark.parametrize(
    ("content", "status", "severity", "code", "line"),
    [
        pytest.param(content, status, severity, code, line, id=code)
        for cases, status, severity in [
            (SKIPPED, "skipped", "error"),
            (CRASHES, "crashes", "error"),
            (CHANGED, "loaded", "error"),
            (WARNED, "loaded", "warning"),
        ]
        for content, code, line in cases
    ],
)
def test_a_fault_is_named_at_its_line(content, status, severity, code, line):
    entry = examined(content)
    worst = entry.findings[0]
    assert (entry.status, worst.severity, worst.code, worst.line) == (status, severity, code, line)
    if isinstance(content, str):
        windows = examine_text(content.replace("\n", "\r\n"), "visas")
        assert windows.findings == examine_text(content, "visas").findings


@pytest.mark.parametrize("content", HEALTHY, ids=range(len(HEALTHY)))
def test_a_healthy_skill_raises_no_alarm(content):
    entry = examined(content)
    assert (entry.status, entry.findings, entry.meets_specification) == ("loaded", (), True)


def test_the_lost_end_of_a_description_is_quoted():
    entry = examined(skill(f"description: {'v' * 1024}and permits"))
    assert entry.description == "v" * 1024
    assert "`and permits`" in entry.findings[0].message


def test_a_misspelt_required_field_is_recognised():
    assert codes(examined(skill("Descripton: Visas"))) == ["missing-field", "misspelt-key"]


def test_a_hidden_block_is_still_checked():
    entry = examined("\ufeff" + skill("description: Use when: asked"))
    assert codes(entry) == ["byte-order-mark", "colon"]


def test_a_reference_that_exists_is_not_reported():
    save("skills/visas/references/the list.md", "France")
    assert not examined(skill(body="See [it](references/the%20list.md#top).\n")).findings


@pytest.mark.parametrize(
    "typed",
    [
        "Use when: " + "a `visa` is needed, " * 30 + "or not",
        "Use when: asked\n  about visas",
        'Form #7 is "urgent" in C:\\forms',
        "[beta] Visa rules",
        '"Visa" questions',
    ],
    ids=range(5),
)
def test_the_suggested_line_keeps_all_that_was_typed(typed):
    fix = examine_text(skill(f"description: {typed}"), "visas").findings[0].fix
    fixed = examined(skill(fix.partition(": `")[2].removesuffix("`")))
    assert (fixed.findings, fixed.description) == ((), " ".join(typed.split()))


PIECES = [
    *["visa", "Use when", "é", "7", "1.10", "no", "null", "2031-02-30", "2031-02-03", "0x_"] * 2,
    *[" ", " ", " ", ": ", " #", "- ", "&a ", "*a", "! ", "!!int ", "!!set ", "<<", "---", "\\n"],
    *":#'\"[]{},|>%@`?=~\\\t\r\0\x85\xa0\u2028\ufeff",
]
KEYS = ["name", "description", "license", "compatibility", "metadata", "allowed-tools", "x", "<<"]


def typing(rng):
    return "".join(rng.choices(PIECES, k=rng.randint(0, 4)))


def generated(rng):
    lines = ["---", "name: visas", "description: Visa rules.", "---", "Ask.", ""]
    for _ in range(rng.randint(1, 3)):
        key, at = rng.choice(KEYS), rng.randrange(len(lines))
        match rng.randrange(6):
            case 0:
                lines[at] = rng.choice([typing(rng) + lines[at], lines[at] + typing(rng), ""])
            case 1:
                lines.insert(3, f"{key}:\n  {typing(rng)}: {typing(rng)}")
            case 2:
                lines[2] = f"description: {typing(rng)}"
            case _:
                lines.insert(rng.randint(1, 3), f"{key}: {typing(rng)}")
    return rng.choice(["\n", "\n", "\r\n"]).join(lines)


@pytest.mark.ci
def test_the_doctor_and_a_real_agent_agree_on_generated_files():
    rng, run, seen = random.Random(1), agent(), set()
    for _ in range(200):
        save("skills/visas/SKILL.md", generated(rng))
        [entry] = examine("skills").skills
        assert_agrees([entry], run())
        seen.add(entry.status)
    assert seen == {"loaded", "skipped", "crashes"}


@pytest.mark.ci
def test_the_doctor_never_raises_and_explains_every_failure():
    rng = random.Random(2)
    for text in (generated(rng) for _ in range(1500)):
        entry = examine_text(text, "visas")
        assert entry.status == "loaded" or entry.errors, text
        assert "not-loaded" not in codes(entry), text


@pytest.mark.ci
def test_unquoted_text_reaches_the_model_whole_or_is_an_error():
    rng = random.Random(3)
    for typed in (typing(rng).strip() for _ in range(1500)):
        entry = examine_text(skill(f"description: {typed}"), "visas")
        if entry.ok and typed[0] not in "'\"|>" and len(typed.splitlines()) == 1:
            assert entry.description.split() == typed.split(), typed
