"""Playing the model drives a real agent, one move at a time."""

import threading

import pytest
from deepagents import create_deep_agent

from tripdesk import PracticeModel, TripDeskError, play_the_model
from tripdesk.desk import add_costs, desk_skills, search_travel
from tripdesk.inspection.probes import seeded

PATH = "/skills/pet-travel/SKILL.md"
INPUTS = {"messages": "Can my dog come?", "files": seeded(desk_skills("pet-travel"))}


def play(*tools, **settings):
    tools = [search_travel, add_costs, *tools]
    return play_the_model(
        lambda model: create_deep_agent(model, tools, skills=["/skills/"], **settings), INPUTS
    )


def test_a_body_is_shown_only_once_it_has_been_sent():
    view = play()
    assert view.game.paths == [PATH]
    assert "microchip" not in view.html() + view.text()
    view.game.call("read_file", {"file_path": f" {PATH} ", "limit": ""})
    assert "microchip" in view.html() and "microchip" in view.text()
    view.game.say("Yes, <b>with papers</b>.")
    assert view.game.over and "Yes, &lt;b&gt;with papers" in view.html()
    with pytest.raises(TripDeskError, match="over"):
        view.game.say("And another thing.")


def test_each_tool_runs_once_and_nothing_waits_between_moves():
    booked = []

    def book(seats: int) -> str:
        """Book seats."""
        booked.append(seats)
        return "Booked."

    before = set(threading.enumerate())
    game = play(book).game
    for seats in "123":
        game.call("book", {"seats": seats})
    assert booked == [1, 2, 3]
    assert set(threading.enumerate()) <= before


def test_the_player_is_the_subagents_model_too():
    game = play().game
    game.call("task", {"description": "Add up.", "subagent_type": "general-purpose"})
    assert game.calls[-1].part("conversation") == "Add up." and "task" not in game.tools
    game.call("add_costs", {"amounts": "[1200, 300]"})
    assert game.calls[-1].conversation[-1].text == "1500"
    game.say("It is 1,500.")
    assert not game.over and game.calls[-1].conversation[-1].text == "It is 1,500."


def test_a_slip_in_the_form_costs_no_turn():
    game = play().game
    for tool, typed, message in [
        ("add_costs", {"amounts": "1,200 and 300"}, "takes a list"),
        ("read_file", {}, "needs `file_path`"),
        ("execute", {}, "no tool"),
    ]:
        with pytest.raises(TripDeskError, match=message):
            game.call(tool, typed)
    assert len(game.calls) == 1 and not game.over


def test_a_bad_call_gets_the_error_that_a_model_would():
    game = play().game
    game.call("read_file", {"file_path": "/nowhere.md"})
    assert "not found" in game.calls[-1].conversation[-1].text


def test_a_tool_that_raises_or_needs_approval_ends_the_run_with_the_reason():
    def book() -> str:
        """Book."""
        raise ValueError("sold out")

    for settings, reason in [({}, "sold out"), ({"interrupt_on": {"book": True}}, "approval")]:
        view = play(book, **settings)
        view.game.call("book", {})
        assert view.game.over and reason in view.html()


@pytest.mark.parametrize(
    ("build", "inputs", "message"),
    [
        (create_deep_agent(PracticeModel()), INPUTS, "needs a function"),
        (lambda model: None, INPUTS, "needs a function"),
        (lambda model: create_deep_agent(PracticeModel()), INPUTS, "never called you"),
        (create_deep_agent, "Hello", "as invoke takes it"),
    ],
)
def test_bad_input_is_named(build, inputs, message):
    with pytest.raises(TripDeskError, match=message):
        play_the_model(build, inputs)


def test_the_game_says_when_you_play_a_subagent():
    view = play()
    assert "You are now" not in view.html()
    view.game.call("task", {"description": "Look.", "subagent_type": "general-purpose"})
    view.game.call("ls", {"path": "/"})
    assert "You are now the subagent `general-purpose`" in view.text()
    assert "the subagent <code>general-purpose</code>" in view.html()
    view.game.say("Nothing there.")
    assert "You are now" not in view.html()


def test_a_double_click_on_send_makes_one_move_and_no_complaint():
    def ring() -> str:
        """Ring the bell."""
        return "Rung."

    view = play(ring)
    _, form, problem, buttons, _ = view.widget().children
    move, fields, send = form.children[1], form.children[3], buttons.children[0]
    for choice, typed in [("ring", None), ("ls", "/"), ("Reply in words", "Done.")]:
        move.value = choice
        if typed:
            fields.children[0].value = typed
        send.click()
        send.click()
        assert problem.value == ""
    assert len(view.game.calls) == 3 and view.game.reply == "Done."
