"""Playing the model and moving the chart's slider, by keyboard, in real JupyterLab."""

import pytest

from browser import jupyterlab

PLAY = """\
from deepagents import create_deep_agent
from tripdesk import cost_chart, play_the_model
from tripdesk.inspection.probes import seeded
from tripdesk.desk import desk_skills
inputs = {"messages": "Can my dog come?", "files": seeded(desk_skills("pet-travel"))}
play_the_model(lambda model: create_deep_agent(model, skills=["/skills/"]), inputs)"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("lab")) as lab:
        lab.open(lab.write("play.ipynb", PLAY, "cost_chart()"))
        lab.run_all()
        yield lab


def test_a_whole_game_by_keyboard(lab):
    game, keys, expect = lab.page.locator(".td-play"), lab.page.keyboard, lab.expect
    title, about = game.locator(".td-title"), game.locator(".td-about")
    game.get_by_role("button", name="Send").press("Enter")
    expect(game).to_contain_text("Type your reply first.")

    game.get_by_role("button", name="read_file").press("Enter")
    expect(game.get_by_label("file_path")).to_be_visible()
    expect(about).to_be_focused()
    keys.press("Tab")
    keys.type("/skills/pet-travel/SKILL.md")
    expect(game).not_to_contain_text("microchip")
    for _ in ("offset", "limit", "Send"):
        keys.press("Tab")
    keys.press("Enter")
    expect(game).to_contain_text("microchip")

    expect(title).to_be_focused()
    keys.press("Tab")
    keys.press("Enter")
    expect(game.locator("textarea")).to_be_visible()
    expect(about).to_be_focused()
    keys.press("Tab")
    keys.type("Yes, with papers.")
    keys.press("Tab")
    keys.press("Enter")
    expect(game).to_contain_text("The run is over after 2 calls")

    expect(game.get_by_role("button", name="Start again")).to_be_focused()
    keys.press("Enter")
    expect(game).to_contain_text("request 1,")
    expect(game).not_to_contain_text("microchip")


def test_the_slider_redraws_the_chart(lab):
    chart = lab.page.locator(".jp-OutputArea-output").last
    lab.expect(chart).to_contain_text("With 50:")
    chart.get_by_role("slider").press("ArrowLeft")
    lab.expect(chart).to_contain_text("With 49:")


def test_a_double_click_on_send_makes_one_move(lab):
    game, expect = lab.page.locator(".td-play"), lab.expect
    game.get_by_role("button", name="task", exact=True).click()
    game.get_by_label("description").fill("Look it up.")
    game.get_by_label("subagent_type").fill("general-purpose")
    game.get_by_role("button", name="Send").dblclick()
    expect(game).to_contain_text("Your move, as general-purpose")
    lab.wait_for_idle()
    expect(game).to_contain_text("request 2,")
    expect(game).not_to_contain_text("Not sent")
