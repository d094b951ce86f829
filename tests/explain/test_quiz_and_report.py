import random
import re

import pytest
from helpers import DATA, trained

from onesuit import OnesuitError, Rules
from onesuit.agents.custom import CustomAgent
from onesuit.agents.learners import QTableAgent
from onesuit.agents.loading import load_agent
from onesuit.agents.opponents import Opponents
from onesuit.explain import report, results
from onesuit.explain.calculations import KINDS, Calculation, calculation
from onesuit.explain.charting import chart_of
from onesuit.explain.quiz import Quiz, concepts_for
from onesuit.explain.survey import Seating, survey
from onesuit.game.charts import CHARTS
from onesuit.game.observation import by_chart
from onesuit.learning.algorithms import TABULAR

pytestmark = pytest.mark.filterwarnings("ignore::onesuit.OnesuitWarning")
SEATING = Seating(Rules(), 1, Opponents())
METHODS = ["exact", "grade", "basic", "random", "dqn", *TABULAR]


def agent_for(method):
    if method in TABULAR:
        return QTableAgent("q", trained(20_000, algorithm=method).trainer.learned, Rules())
    return load_agent(DATA / "formats" / "network-1.npz" if method == "dqn" else method, Rules())


@pytest.mark.parametrize("method", METHODS)
def test_each_method_has_fifteen_concepts_and_every_calculation(method):
    agent = agent_for(method)
    questions = concepts_for(agent)
    assert len(questions) >= 15
    assert all(len(q.points) >= 2 and "{" not in q.answer for q in questions)
    positions = survey(agent, SEATING, 5)
    sums = [calculation(kind, agent, positions, random.Random(0)) for kind in KINDS]
    assert len({made.question[-30:] for made in sums}) == len(KINDS)
    assert all(made.is_right(f"{made.answer:.2f}") for made in sums)
    assert not any(made.is_right(f"{made.answer + 0.02:.3f}") for made in sums)


def test_an_asked_update_can_be_worked_from_the_question_alone():
    agent = agent_for("q-learning")
    made = calculation("update", agent, survey(agent, SEATING, 5), random.Random(1))
    old, stand, hit = map(float, re.findall(r"Q\(\w+\) = (-?\d+\.\d+)", made.question))
    assert made.answer == pytest.approx(old + 0.5 * (max(stand, hit) - old))


def test_ways_to_write_a_number():
    asked = Calculation("", -0.375, "")
    assert all(map(asked.is_right, ["-3/8", "−0,375", " -37.5 % ", "-.38"]))
    for reply in ("three", "1/0", "9e999999999"):
        with pytest.raises(OnesuitError):
            asked.is_right(reply)


def test_the_oral_has_three_questions_and_the_drill_brings_back_a_miss():
    oral = Quiz(agent_for("exact"), SEATING, drill=False)
    missed = oral.question.key
    for right in (False, True, True):
        oral.mark(right)
    assert oral.question is None
    assert "cost 5 points" in oral.summary

    drill, asked = (
        Quiz(agent_for("exact"), Seating(Rules(), 1, SEATING.opponents, seed=9), True),
        [],
    )
    while drill.question:
        asked.append(drill.question.key)
        drill.mark(len(asked) > 1)
    assert (asked[0], asked.count(missed), len(asked)) == (missed, 2, 13)


@pytest.fixture
def _small_samples(monkeypatch):
    monkeypatch.setattr(report, "_SURVEY_ROUNDS", 400)
    for name in ("_LOOKUP_ROUNDS", "_SOLVER_ROUNDS", "_PYTHON_ROUNDS"):
        monkeypatch.setattr(results, name, 400)


@pytest.mark.usefixtures("_small_samples")
@pytest.mark.parametrize(
    ("method", "says", "never", "images"),
    [
        ("exact", "None in", "ε", 2),
        ("basic", "cells seen on both sides of 0, 0 differ", "Learning", 2),
        ("sarsa", "(+1 for 2 3 4 5 6; -1 for A T)", "off-policy", 2),
        ("dqn", "replay buffer", "alpha-decay", 3),
    ],
)
def test_a_report_is_self_contained_and_about_its_own_agent(method, says, never, images):
    page = report.report(agent_for(method), SEATING, lambda _: None)
    text = re.sub(r'"data:[^"]+"', "", page)
    assert says in text
    assert never not in text
    assert page.count('src="data:image/png') == page.count("src=") == images


@pytest.mark.usefixtures("_small_samples")
def test_a_name_stays_text_in_a_report():
    page = report.report(CustomAgent("<script>", lambda seen: "stand"), SEATING, lambda _: None)
    assert "&lt;script&gt;" in page
    assert "<script>" not in page


def test_flattening_an_agent_that_follows_a_chart_finds_that_chart():
    follower = CustomAgent("follower", lambda seen: by_chart(seen))
    assert chart_of(follower, SEATING, survey(follower, SEATING, 100)) == CHARTS["basic"]
