"""Every entry of a registry, through every feature. `checks.additions` adds some and runs this."""

import re
from dataclasses import replace
from html import unescape
from pathlib import Path

import gymnasium
import pytest
from fastapi.testclient import TestClient
from typer.testing import CliRunner

import onesuit
from onesuit import Rules, Table
from onesuit.blackjack.charts import ALL_BASIC
from onesuit.blackjack.counting import SYSTEMS
from onesuit.blackjack.deal import DEAL_ORDERS
from onesuit.blackjack.rules import OPTIONS, house_of
from onesuit.cli.app import app as cli
from onesuit.experiments.textbook import copy_textbook
from onesuit.explain import report
from onesuit.explain.concepts import concepts_for
from onesuit.explain.quiz import Quiz
from onesuit.explain.why import explain
from onesuit.files.settings import spelled_setting
from onesuit.learning.algorithms import ALGORITHMS, TABULAR
from onesuit.learning.hyperparameters import every_table
from onesuit.live.commands import Step, Submit
from onesuit.live.game.game import Game
from onesuit.live.game.menu import menu_items
from onesuit.live.game.setup import Setup, answered, table_fields
from onesuit.web.app import create_app
from onesuit.web.guard import Guard
from onesuit.web.server_state import ServerState
from tests.support.helpers import needs_jax, short_curves, simulated  # noqa: F401
from tests.support.live_table import ANY_AGENT, game_after, restarted, said
from tests.support.quizzed import SMALL_SAMPLES

SIXTEEN = Table.from_position(Rules(), "T 6", "9").observe()


def saved_and_opened(agent):
    path = Path("learner.npz" if agent.method == "dqn" else "learner.csv")
    agent.save(path)
    return onesuit.load_agent(path)


def why(agent):
    return explain(agent, SIXTEEN, ALL_BASIC).as_text(10_000)


def taught(agent):
    return " ".join(question.answer for question in concepts_for(agent, SMALL_SAMPLES))


def take_the_drill(agent):
    quiz = Quiz(agent, SMALL_SAMPLES, drill=True)
    while quiz.question:
        assert quiz.question.answer
        quiz.mark(True)
    assert quiz.right == 12


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[needs_jax] if name == "dqn" else []) for name in ALGORITHMS]
)
def test_an_algorithm_trains_is_traced_saved_reported_and_quizzed(name):
    trace = 0 if name == "dqn" else 3
    trained = onesuit.train(algorithm=name, episodes=2000, trace=trace, any_table=True)
    assert len(trained.run.trace) == trace
    agent = saved_and_opened(trained)
    assert f"I {trained.act(SIXTEEN)}" in why(agent)
    page = report.report(agent, SMALL_SAMPLES, lambda _: None)
    assert "It trained at tables of one to five seats" in page
    take_the_drill(agent)
    if name in TABULAR:
        formula = ALGORITHMS[name].rule.formula
        assert formula in unescape(page)
        assert f"the target is {formula}." in taught(agent)


@pytest.mark.parametrize("with_values", [True, False])
def test_a_students_own_file_is_explained_by_its_own_constants(with_values):
    path = Path("mine.py")
    copy_textbook("q-learning", path)
    code = path.read_text().replace("GAMMA = 1.0", "GAMMA = 0.8")
    path.write_text(code if with_values else code.replace("def values(", "def unused("))
    agent = saved_and_opened(onesuit.train(algorithm=path, episodes=500))
    assert f"I {agent.act(SIXTEEN)}" in why(agent)
    assert "Mine are in mine.py, which set GAMMA = 0.8" in taught(agent)
    assert not re.search("in mine[. ](?!py)|Mine is (on|[01])|Hi-Lo count work", taught(agent))
    # That is claimed only while every function of the update is the textbook's.
    assert ("Mine is off-policy" in taught(agent)) == with_values
    page = report.report(agent, SMALL_SAMPLES, lambda _: None)
    assert "Your own learner, mine.py" in page
    assert re.search(r"GAMMA\D+0\.8", page)
    take_the_drill(agent)


def test_a_tabulated_policy_is_explained_with_no_claim_about_its_training():
    env = gymnasium.make("onesuit.envs:ClassBlackjack-v0", count="hi-lo")
    agent = saved_and_opened(onesuit.from_policy(lambda state: int(state[0] < 17), env))
    assert "I hit, as my policy rates that highest in this state" in why(agent)
    assert not re.search(r"Mine is (on|off|[01])|\b0 episodes|from-policy", taught(agent))
    assert "Your own policy, as a table" in report.report(agent, SMALL_SAMPLES, lambda _: None)
    take_the_drill(agent)


@pytest.mark.parametrize("name", SYSTEMS)
def test_a_counting_system_is_trained_saved_and_taught(name):
    agent = saved_and_opened(onesuit.train(count=name, episodes=2000))
    assert agent.learned.hyperparameters.count == name
    assert "The running count is" in why(agent)
    assert "running count" in taught(agent)


@pytest.mark.parametrize("name", DEAL_ORDERS)
def test_a_deal_order_is_offered_keyed_simulated_and_trained_on(name):
    app = create_app(ServerState(Setup(), None), Guard())
    page = TestClient(app, base_url="http://127.0.0.1:8021")
    assert DEAL_ORDERS[name].words in page.get("/api/home").text

    rules = Rules(seats=3, deal=name)
    table, _ = simulated(rules, rounds=3)
    answers = {"seats": "3", "order": f"{name} no second"}
    game = page.post("/api/games", json={"answers": answers}).json()
    change = {"kind": "enter", "text": table.transcript}
    form = {"request": "1", "revision": game["revision"], "change": change}
    game = page.post(f"/api/games/{game['name']}/changes", json=form).json()
    assert [seat["score"] for seat in game["table"]["seats"]] == table.scores

    agent = saved_and_opened(onesuit.train(rules, episodes=2000))
    assert agent.rules == rules
    assert concepts_for(agent, replace(SMALL_SAMPLES, rules=rules))


@pytest.mark.parametrize("name", OPTIONS)
def test_a_rule_option_is_a_flag_a_token_and_a_question_and_is_stored_and_drawn(name):
    option, key = OPTIONS[name], name.replace("_", "-")
    value = next(value for value in option.values if value != option.default)
    rules, word = Rules(**{name: value}), spelled_setting(value)
    assert option.words(value).label in str(rules) != str(Rules())

    flag = [f"--{key}"] if value is True else [f"--{key}", word]
    done = CliRunner().invoke(cli, ["table", "--file", "game.txt", *flag], input="T\n")
    assert f"{key}={word}" in Path("game.txt").read_text(), done.output

    table = Table()
    table.enter(f"{key}={word}")
    assert table.rules == rules

    answers = {field.name: field.value for field in table_fields(Setup(rules=rules))}
    assert answered(Setup(), answers | ({key: word} if key in answers else {})).rules == rules
    assert option.topic == "deck" or rules in every_table(Rules())


def test_every_rule_option_reaches_the_solver_and_the_simulator():
    for name, option in OPTIONS.items():
        houses = {house_of(Rules(**{name: value})) for value in option.values[:3]}
        assert len(houses) == len(option.values[:3]), f"House ignores {name}."


@pytest.mark.parametrize("item", menu_items(Game(Setup()), ANY_AGENT), ids=lambda item: item.name)
def test_a_menu_item_says_what_it_did_is_saved_and_is_undone(item):
    table = game_after("2 3 4 5 6 7 8 9 T T T s")
    before = table.game
    values = {}
    for field in item.fields[:1]:
        others = [choice.value for choice in field.choices if choice.value != field.value]
        values[field.name] = others[0] if others else "3"
    table.do(Submit(item.name, values))
    assert table.game != before
    assert said(table)
    table = restarted(table)
    table.do(Step("undo"))
    assert table.game == before
