"""Names, places, links, memory files and limits."""

import errno
import os
import zipfile
from pathlib import Path

import pytest

from doctor_support import assert_agrees, codes, real_agent, save, skill
from tripdesk.inspection.doctor import examine

posix = pytest.mark.skipif(os.name == "nt", reason="needs links or pipes")


@pytest.fixture(autouse=True)
def one_healthy_skill(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save("skills/bags/SKILL.md", skill(name="bags"))


def examined(*sources):
    skills = examine(sources).skills
    assert_agrees(skills, real_agent(skills=[f"/{source}/" for source in sources])())
    return {entry.path: entry for entry in skills}


def the_other(entries):
    """The one entry beside the healthy skill, which must still be reported."""
    by_path = {entry.path: entry for entry in entries}
    assert by_path.pop("skills/bags/SKILL.md").status == "loaded"
    [entry] = by_path.values()
    return entry


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("visas/skill.md", ["file-name-case"]),
        ("visas/SKILL.MD", ["file-name-case"]),
        ("visas/SKILLS.md", ["file-name"]),
        ("visas/SKILL.md.txt", ["file-name"]),
        ("visas/SKILL (1).md", ["file-name"]),
        ("visas/SKILL", ["file-name"]),
        ("visas/README.md", ["file-name"]),
        ("visas/visas.yaml", ["file-name"]),
        ("visas.md", ["too-shallow"]),
        ("travel/visas/SKILL.md", ["too-deep"]),
        ("bags/visas/SKILL.md", ["too-deep"]),
        ("a/b/visas/Skill.md", ["file-name-case", "too-deep"]),
        ("visas..old/SKILL.md", ["two-dots"]),
    ],
)
def test_a_near_miss_is_one_skipped_entry(path, expected):
    save(f"skills/{path}", skill())
    entry = the_other(examine("skills").skills)
    assert (entry.path, entry.status, codes(entry)) == (f"skills/{path}", "skipped", expected)
    if not Path("skills/visas/SKILL.md").exists():  # It does where the file system ignores case.
        examined("skills")


def test_a_nested_skill_loads_from_the_suggested_source():
    save("skills/travel/visas/SKILL.md", skill())
    assert "`skills/travel`" in the_other(examine("skills").skills).findings[0].fix
    assert [entry.ok for entry in examined("skills", "skills/travel").values()] == [True, True]


def test_supporting_files_are_not_taken_for_skills():
    save("skills/README.md", "# Our skills\n")
    save("skills/bags/references/claims.md", skill())
    save("skills/bags/templates/SKILL.md", skill())
    save("skills/bags/.ipynb_checkpoints/SKILL-checkpoint.md", skill())
    assert list(examined("skills")) == ["skills/bags/SKILL.md"]


def test_an_archive_and_a_folder_named_like_the_file():
    with zipfile.ZipFile("skills/visas.zip", "w") as archive:
        archive.writestr("visas/SKILL.md", skill())
    Path("skills/seats/SKILL.md").mkdir(parents=True)
    entries = examined("skills")
    assert codes(entries["skills/visas.zip"]) == ["archive"]
    assert codes(entries["skills/seats/SKILL.md"]) == ["is-a-folder"]


def test_a_source_that_is_a_skill(monkeypatch):
    [entry] = examined("skills/bags").values()
    assert (entry.status, codes(entry)) == ("loaded", ["source-is-a-skill"])
    assert "`skills`" in entry.findings[0].fix
    monkeypatch.chdir("skills/bags")
    assert codes(examine(".").skills[0]) == ["source-is-a-skill"]
    assert codes(examine("SKILL.md").skills[0]) == []


@pytest.mark.parametrize("text", [skill(name="skills"), "An index.\n"], ids=["skill", "prose"])
def test_a_skill_file_beside_the_folders_hides_them(text):
    save("skills/SKILL.md", text)
    entries = examined("skills")
    assert codes(entries["skills/bags/SKILL.md"]) == ["behind-a-skill"]


def test_the_later_source_wins():
    save("team/bags/SKILL.md", skill("description: Ours.", name="bags"))
    for first, last in [("skills", "team"), ("team", "skills")]:
        hidden = examined(first, last)[f"{first}/bags/SKILL.md"]
        assert (hidden.status, codes(hidden), hidden.ok) == ("shadowed", ["overridden"], True)
        assert f"{last}/bags/SKILL.md" in hidden.findings[0].message


def test_a_copied_skill_that_kept_its_name_is_an_error():
    save("skills/bags-old/SKILL.md", skill("description: Old.", name="bags"))
    hidden = the_other(examined("skills").values())
    assert (hidden.status, hidden.errors[0].code) == ("shadowed", "duplicate-name")


def test_a_file_given_twice_is_one_entry():
    [entry] = examine(["skills", "./skills/", "skills/bags/SKILL.md"]).skills
    assert (entry.status, entry.findings) == ("loaded", ())


def test_a_source_that_the_backend_refuses_crashes():
    Path("skills").rename("my..skills")
    assert codes(examined("my..skills")["my..skills"]) == ["two-dots"]


@posix
@pytest.mark.parametrize(
    ("link", "target", "status", "code"),
    [
        ("visas", "../shared/visas", "loaded", "link"),
        ("visas", "visas", "skipped", "broken-link"),
        ("visas", "nowhere", "skipped", "broken-link"),
        ("visas/SKILL.md", "SKILL.md", "skipped", "broken-link"),
    ],
)
def test_links(link, target, status, code):
    save("shared/visas/SKILL.md", skill())
    (path := Path("skills", link)).parent.mkdir(exist_ok=True)
    path.symlink_to(target)
    Path("skills/up").symlink_to("..")
    entry = the_other(examined("skills").values())
    assert (entry.status, codes(entry)) == (status, [code])


@posix
def test_a_link_out_of_the_root_is_not_followed(tmp_path_factory):
    outside = save(tmp_path_factory.mktemp("outside") / "visas/SKILL.md", skill())
    Path("skills/visas").symlink_to(outside.parent)
    assert codes(the_other(examined("skills").values())) == ["link-outside-root"]


@posix
def test_a_pipe_is_not_waited_for():
    Path("skills/visas").mkdir()
    for path in ("skills/visas/SKILL.md", "skills/notes.md", "AGENTS.md"):
        os.mkfifo(path)
    report = examine(["skills", "AGENTS.md"])
    assert codes(the_other(report.skills)) == codes(report.memory[0]) == ["not-a-file"]


def test_an_unreadable_file(monkeypatch):
    save("skills/visas/SKILL.md", skill())
    save("visas/AGENTS.md", "Be brief.")
    really_open = os.open

    def deny(path, *args, **kwargs):  # File modes do not stop root.
        if Path(path).parent.name == "visas":
            raise PermissionError(errno.EACCES, "Permission denied")
        return really_open(path, *args, **kwargs)

    monkeypatch.setattr(os, "open", deny)
    assert codes(the_other(examined("skills").values())) == ["unreadable"]
    [memory] = examine("visas/AGENTS.md").memory
    assert (memory.status, codes(memory)) == ("crashes", ["unreadable"])
    assert real_agent(memory=["/visas/AGENTS.md"])() is None


def bomb(shape):
    levels = [f"a{n}: &a{n} " + shape.format(", ".join([f"*a{n - 1}"] * 9)) for n in range(1, 30)]
    return "\n".join(["a0: &a0 {k: v}", *levels, "description: *a29"])


PAST_LIMITS = {
    "large file": (skill(body="x" * 11_000_000), "file-too-large"),
    "large block": (skill("description: " + "x " * 40_000), "frontmatter-too-large"),
    "blank lines": ("---" + "\n" * 60_000, "frontmatter-too-large"),
    "aliases": (skill(bomb("[{}]")), "alias-expansion"),
    "merges": (skill(bomb("{{<<: [{}]}}")), "alias-expansion"),
    "one long line": ("---\n" + "x" * 65_000, "unclosed"),
}


@pytest.mark.parametrize("case", PAST_LIMITS)
def test_input_past_a_limit_is_refused(case):
    text, code = PAST_LIMITS[case]
    save("skills/visas/SKILL.md", text)
    assert [found.code for found in the_other(examine("skills").skills).errors] == [code]


@pytest.mark.parametrize(
    ("content", "status", "ok", "expected"),
    [
        ("- Be brief.\r\n", "loaded", True, []),
        ("Write `<!--` first.", "loaded", True, []),
        ("<!-- a --><!-- b -->Hi", "loaded", True, ["memory-comment"] * 2),
        ("Hi <!-- a\n- Be brief.\n<!-- b -->", "loaded", False, ["runaway-comment"]),
        ("Hi <!-- a\n", "loaded", True, ["unclosed-comment"]),
        ("<!-- Be brief. -->\n", "loaded", False, ["memory-all-comment"]),
        ("", "loaded", True, ["memory-empty"]),
        ("\ufeffBe brief.", "loaded", True, ["memory-byte-order-mark"]),
        ("See @docs/rules.md", "loaded", True, ["memory-import"]),
        pytest.param("Be brief. " * 2000, "loaded", True, ["memory-large"], id="large"),
        ("Café".encode("cp1252"), "crashes", False, ["memory-not-utf8"]),
        ("Hi".encode("utf-16"), "crashes", False, ["memory-not-utf8"]),
        pytest.param("Hi".encode("utf-16-le"), "loaded", False, ["memory-garbled"], id="utf-16-le"),
    ],
)
def test_memory(content, status, ok, expected):
    [entry] = examine(save("AGENTS.md", content)).memory
    assert (entry.status, entry.ok, codes(entry)) == (status, ok, expected)
    system = real_agent(memory=["/AGENTS.md"])()
    if status == "crashes":
        assert system is None
    else:
        sent = f"/AGENTS.md\n\n{entry.shown}" if entry.shown else "(No memory loaded)"
        assert f"<agent_memory>\n{sent}\n\n</agent_memory>" in system


@pytest.mark.parametrize("text", ["Write `<!-- x -->`.", "Write:\n```\n<!-- x -->\n```\n"])
def test_a_comment_in_code_is_kept(text):
    [entry] = examine(save("AGENTS.md", text)).memory
    assert (codes(entry), entry.shown) == ([], text.strip())


def test_memory_past_a_limit_is_refused():
    paths = [save("a.md", "<!--" * 100_000), save("b.md", "x" * 11_000_000)]
    assert list(map(codes, examine(paths).memory)) == [["open-comments"], ["file-too-large"]]
