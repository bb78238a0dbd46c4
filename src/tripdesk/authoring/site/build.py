"""Collecting the site's pages, and running Sphinx on them."""

import os
import re
import shutil
import tempfile
from pathlib import Path

import click

from tripdesk.authoring.build import site_package
from tripdesk.authoring.site.lesson_page import fenced, lesson_page
from tripdesk.authoring.site.reference import command_reference, python_reference
from tripdesk.course.notebooks import read_notebook
from tripdesk.course.outline import lessons
from tripdesk.errors import TripDeskError
from tripdesk.files import put
from tripdesk.markdown import blocks
from tripdesk.paths import SHIPPED
from tripdesk.teaching.links import Repository

MARK = ".tripdesk-site"
"""A folder with this file holds an earlier build, which may be replaced."""

_LINK = re.compile(r"\[([^\[\]]+)\]\((?!https?:)([^)#\s]+)(#[^)\s]*)?\)")
_SETTINGS = {
    "project": "Trip Desk",
    "extensions": ["myst_parser", "sphinx_copybutton", "sphinx.ext.githubpages"],
    "myst_heading_anchors": 3,
    "smartquotes": False,
    "html_theme": "furo",
    "html_title": "Trip Desk",
    "html_static_path": [str(Path(__file__).with_name("static"))],
    "html_css_files": ["tripdesk.css"],
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_show_search_summary": False,  # A summary is fetched, which fails from a folder.
}


def build_site(folder: Path, commands: click.Group, repository: Repository | None) -> None:
    """Build into `folder`. A warning of Sphinx, such as a broken link, stops the build."""
    if folder.exists() and any(folder.iterdir()) and not (folder / MARK).exists():
        raise TripDeskError(f"{folder} holds other files. Name a new or empty folder for the site.")
    sphinx = site_package("sphinx.cmd.build", "The web edition")
    pages = _pages(commands, repository)
    with tempfile.TemporaryDirectory() as scratch:
        source, built = Path(scratch, "source"), Path(scratch, "built")
        for name, text in pages.items():
            put(source / name, _with_site_links(name, text, pages, source).encode())
        put(source / "conf.py", "".join(f"{k} = {v!r}\n" for k, v in _SETTINGS.items()).encode())
        options = ["--quiet", "--fail-on-warning", "--doctree-dir", f"{scratch}/doctrees"]
        if sphinx.build_main([*options, str(source), str(built)]):
            raise TripDeskError("Sphinx reported the problems above, so the site was not written.")
        (built / MARK).touch()
        shutil.copytree(built, folder, dirs_exist_ok=True)


def _pages(commands: click.Group, repository: Repository | None) -> dict[str, str]:
    """Each page's Markdown. Pages lie as they do in the repository, so their links still hold."""
    course = {
        f"solutions/{lesson.id}.md": lesson_page(
            lesson, read_notebook(lesson.worked_file), repository
        )
        for lesson in lessons()
    }
    reference = {"python.md": python_reference(), "commands.md": command_reference(commands)}
    docs = {
        path.relative_to(SHIPPED).as_posix(): path.read_text(encoding="utf-8")
        for path in [*SHIPPED.glob("*.md"), *SHIPPED.glob("docs/*.md")]
    }
    front = docs.pop("README.md")
    menu = {"Lessons": list(course), **_docs_by_reader(front), "Reference": list(reference)}
    for caption, names in menu.items():
        listed = "\n".join(names)
        front += "\n\n" + fenced("{toctree}", f":hidden:\n:caption: {caption}\n\n{listed}")
    listed_docs = {name for names in menu.values() for name in names}
    docs = {name: text for name, text in docs.items() if "/" in name or name in listed_docs}
    return {"index.md": front, **course, **docs, **reference}


def _docs_by_reader(readme: str) -> dict[str, list[str]]:
    """The pages that the README lists under each heading that begins with "For"."""
    menu: dict[str, list[str]] = {}
    heading = ""
    for block in blocks(readme):
        if block.heading_level:
            heading = block.content if block.heading_level == 3 else ""
        elif heading.startswith("For "):
            menu.setdefault(heading, []).extend(link[2] for link in _LINK.finditer(block.source))
    return menu


def _with_site_links(name: str, text: str, pages: dict[str, str], source: Path) -> str:
    """Point each link at a page of the site, or at a copy of the file that it names."""

    def relink(link: re.Match[str]) -> str:
        label, target, anchor = link[1], link[2], link[3] or ""
        path = Path(os.path.normpath(Path(name).parent / target))
        page = "index.md" if path.name == "README.md" else path.as_posix().replace(".ipynb", ".md")
        if page in pages:
            return f"[{label}](/{page}{anchor})"
        if any(part.startswith("my-") for part in path.parts):
            return label  # The learner's own file, which exists only in their folder.
        if not (SHIPPED / path).is_file():
            return link[0]  # Sphinx reports it.
        copy = path.with_name(f"{path.name}.txt") if path.suffix == ".md" else path
        put(source / copy, (SHIPPED / path).read_bytes())
        return f"[{label}](/{copy.as_posix()})"

    lines = text.split("\n")
    for block in reversed([block for block in blocks(text) if block.kind != "code"]):
        lines[block.start : block.end] = [_LINK.sub(relink, block.source), ""]
    return "\n".join(lines)
