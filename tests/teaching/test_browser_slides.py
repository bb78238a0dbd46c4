"""The slides of every lesson, measured in Chromium."""

import pytest

from browser import chromium_page
from tripdesk.course.outline import lessons
from tripdesk.teaching.slides_view import deck

MEASURE = """() => Reveal.getSlides().map((slide, at) => {
  Reveal.slide(at);
  const space = slide.querySelector(".space"), box = slide.getBoundingClientRect();
  const notes = document.querySelector(".speaker-notes").getBoundingClientRect();
  return {
    name: `${at}: ${slide.querySelector("header").textContent}`,
    hidden: space.scrollHeight > space.clientHeight || space.scrollWidth > space.clientWidth,
    inside: box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth,
    share: box.width / innerWidth,
    pixels: 14 * space.firstElementChild.style.zoom * Reveal.getScale(),
    undrawn: [...slide.querySelectorAll("img")].filter(image => !image.naturalWidth).length,
    notes: notes.width > 0 && notes.left >= box.right && notes.right <= innerWidth + 1,
  };
})"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    path = tmp_path_factory.mktemp("slides") / "slides.html"
    path.write_text(deck(lessons()), encoding="utf-8")
    return path.as_uri()


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1920, 1080)])
def test_every_slide_fits_and_scales(address, width, height):
    with chromium_page(width, height) as page:
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(address)
        page.wait_for_selector(".reveal.ready")
        slides = page.evaluate(MEASURE)
        assert [s["name"] for s in slides if s["hidden"] or not s["inside"] or s["undrawn"]] == []
        assert min(slide["share"] for slide in slides) > 0.9
        assert [s["name"] for s in slides if s["pixels"] < 10 * height / 720] == []
        assert [url for url in asked if not url.startswith("data:")] == [address]

        page.keyboard.press("n")
        assert all(slide["notes"] and slide["inside"] for slide in page.evaluate(MEASURE))


def test_the_keys_turn_slides_and_skip_a_lesson(address):
    with chromium_page(1280, 720) as page:
        page.goto(address)
        page.wait_for_selector(".reveal.ready")
        page.keyboard.press("PageDown")
        assert page.evaluate("Reveal.getIndices().h") == 1
        page.keyboard.press("l")
        assert lessons()[1].title in page.inner_text("section.present h2")
