"""The web edition, built with warnings as errors and read from a folder."""

import re
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

import tripdesk
from browser import chromium_page
from tripdesk import desk
from tripdesk.cli import main
from tripdesk.course.outline import find_lesson, lessons
from tripdesk.quizzes.questions import lesson_questions

MEMORY = find_lesson("memory")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    options = ["site", str(folder), "--repository", "https://github.com/OWNER/NAME"]
    result = CliRunner().invoke(main, options)
    assert result.exit_code == 0, result.output
    return folder


@pytest.fixture(scope="module")
def pages(site):
    return {p: BeautifulSoup(p.read_bytes(), "html.parser") for p in site.rglob("*.html")}


def test_every_link_leads_somewhere_and_nothing_is_loaded_from_outside(pages):
    ids = {path: {tag["id"] for tag in page.select("[id]")} for path, page in pages.items()}
    for path, page in pages.items():
        for tag in page.select("[href], [src]"):
            address = urlsplit(tag.get("href") or tag.get("src") or "")
            if address.scheme or address.netloc:
                assert tag.name == "a" or address.scheme == "data", (path, tag)
                continue
            target = (path.parent / unquote(address.path)).resolve() if address.path else path
            assert target.is_file(), (path, tag)
            assert not address.fragment or unquote(address.fragment) in ids[target], (path, tag)


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.id)
def test_a_lesson_has_all_its_parts_and_needs_no_kernel(lesson, site, pages):
    page = pages[site / "solutions" / f"{lesson.id}.html"].article
    assert len(page.select("details.solution:not([open])")) == len(lesson.exercises)
    assert len(page.select(".question")) == len(lesson.questions)
    assert page.select_one("a.binder")["href"].endswith(f"/notebooks/{lesson.id}.ipynb")
    assert not re.findall(
        r"(?i).{0,30}run (?:the|this) cell.{0,30}|flowchart|<IPython", page.get_text()
    )


def test_the_reference_has_every_public_name_and_command(site, pages):
    names = {heading.code.get_text() for heading in pages[site / "python.html"].select("h3")}
    assert names == {*tripdesk.__all__, *desk.__all__}
    commands = pages[site / "commands.html"].get_text()
    assert all(f"Usage: tripdesk {name}" in commands for name in main.commands)


def test_a_reader_answers_opens_and_searches(site):
    question = next(q for q in lesson_questions(MEMORY).values() if q.kind == "one")
    with chromium_page(1280, 900) as page:
        page.goto((site / "solutions" / f"{MEMORY.id}.html").as_uri())
        for option in question.options:
            box = page.locator(f'details[name="{question.id}"]')
            box = box.filter(has=page.get_by_text(option.why.replace("`", "")[:25], exact=False))
            assert "Right." not in box.first.inner_text()
            box.first.locator("summary").click()
            assert ("Right." if option.right else "Not yet.") in box.first.inner_text()
        row = page.locator('summary[title="Open for the exact text"]:visible').first
        row.click()
        assert "read_file" in row.locator("..").inner_text()
        assert page.locator("button.copybtn").count() and page.locator(".next-page").count()
        page.get_by_placeholder("Search").fill("create_file_data")
        page.keyboard.press("Enter")
        page.locator("ul.search a", has_text=MEMORY.title).first.wait_for()


def test_every_page_fits_a_phone(pages):
    with chromium_page(390, 800) as page:
        for path in pages:
            page.goto(path.as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") <= 390, path
            assert page.evaluate("[...document.images].every(each => each.naturalWidth)"), path


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("Mine.", encoding="utf-8")
    assert CliRunner().invoke(main, ["site", str(tmp_path)]).exit_code == 2
    assert (tmp_path / "index.html").read_text(encoding="utf-8") == "Mine."
