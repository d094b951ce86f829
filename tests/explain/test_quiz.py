import json
import random
import re
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import pytest

from onesuit import OnesuitError, Rules
from onesuit.explain.calculations import ABOUT_THE_CARDS, Calculation, calculation
from onesuit.explain.concepts import concepts_for
from onesuit.explain.decisions import Seating
from onesuit.explain.kinds import learners_kind
from onesuit.explain.quiz import Quiz
from tests.support.helpers import DATA
from tests.support.quizzed import METHODS, SEATING, agent_for, table_agent

pytestmark = pytest.mark.filterwarnings("ignore::onesuit.OnesuitWarning")


def made(key, agent=None, seating=SEATING, seed=0):
    sums = learners_kind(agent).sums() if agent else ABOUT_THE_CARDS
    return calculation(sums[key], seating, True, random.Random(seed))


def decimals_in(question):
    return [float(number) for number in re.findall(r"-?\d+\.\d+", question)]


def cards_in(question):
    listed = re.search(r"(?:seen:|cards are) ([^.]+)", question)[1].split(", ")
    return ["?A23456789T".index(word[0]) for word in listed for _ in range(int(word[2:] or 1))]


def bust_from(question):
    total, cards = int(re.search(r"hard (\d+)", question)[1]), cards_in(question)
    return sum(total + card > 21 for card in cards) / len(cards)


def value_from(question):
    mine = int(re.search(r"(?:hard|soft) (\d+)", question)[1])
    ends = re.findall(r"(\d+|bust) \(([\d./]+)\)", question.replace("bust", "0"))
    return float(sum(Fraction(p) * ((mine > int(end)) - (mine < int(end))) for end, p in ends))


def hit_from(question):
    safe = re.findall(r"chance ([\d./]+), and is then worth (\S+\d)", question)
    return float(sum(Fraction(p) * (Fraction(worth) + 1) for p, worth in safe) - 1)


@pytest.mark.parametrize(
    "seating",
    [SEATING, replace(SEATING, seat=5), replace(SEATING, rules=Rules(suits=4, hole="late"))],
)
def test_a_sum_about_the_cards_can_be_worked_from_the_question_alone(seating):
    for key, work in {"bust": bust_from, "value": value_from, "hit": hit_from}.items():
        asked = made(key, seating=seating)
        worked = work(asked.question)
        assert asked.is_right(f"{worked:.3f}")
        assert not asked.is_right(f"{worked + 0.02:.3f}")


@pytest.mark.parametrize(
    ("settings", "low", "start"),
    [
        ({}, range(2, 7), 0),
        ({"count": "ko"}, range(2, 8), -1),
        ({"features": "true-count"}, range(2, 7), 0),
    ],
)
def test_the_count_that_is_asked_is_the_learners_own(settings, low, start):
    agent = table_agent(**settings)
    for seed in range(3):
        asked = made("count", agent, seed=seed)
        cards = cards_in(asked.question)
        count = start + sum((card in low) - (card in (1, 10)) for card in cards)
        if "features" in settings:
            assert abs(asked.answer - count * 52 / (13 - len(cards))) <= 0.5
        else:
            assert asked.answer == count


@pytest.mark.parametrize(
    ("method", "target"),
    [
        ("q-learning", lambda values, rest: max(values)),
        ("sarsa", lambda values, rest: min(values)),
        ("expected-sarsa", lambda values, rest: 0.8 * max(values) + 0.1 * sum(values)),
        ("double-q", lambda values, rest: rest[values.index(max(values))]),
        ("monte-carlo", lambda values, rest: -1),
    ],
)
def test_a_table_is_asked_its_own_rules_update(method, target):
    asked = made("update-sum", agent_for(method))
    old, stand, hit, *rest = decimals_in(asked.question)
    assert asked.answer == pytest.approx(old + 0.5 * (target([stand, hit], rest) - old))
    if method == "sarsa":
        assert f"You then {'stand' if stand < hit else 'hit'}." in asked.question


def test_linear_is_asked_a_weights_update_and_a_network_its_error():
    asked = made("update-sum", agent_for("linear"))
    value, weight, x, stand, hit, step = decimals_in(asked.question)
    assert asked.answer == pytest.approx(weight + step * (max(stand, hit) - value) * x)
    assert not asked.is_right(str(weight))

    asked = made("update-sum", agent_for("dqn"))
    value, stand, hit, *older = decimals_in(asked.question)
    assert asked.answer == pytest.approx(older[hit > stand] - value)


@pytest.mark.parametrize("method", METHODS)
def test_a_drill_has_twelve_questions_with_keys_of_their_own(method):
    agent = agent_for(method)
    drill = Quiz(agent, SEATING, drill=True)
    asked = []
    while drill.question:
        asked.append(drill.question)
        drill.mark(True)
    sums = {question.key for question in asked if question.calculation}
    assert len({question.key for question in asked}) == 12
    assert sums.isdisjoint(question.key for question in concepts_for(agent, SEATING))
    assert ("count" in sums) == (
        method not in ("exact", "grade", "basic", "random", "dqn", "linear")
    )
    assert any("beat the chart" in question.text for question in asked) == (method != "basic")


def test_an_update_that_an_earlier_release_remembered_opens_the_drill_both_ways(home):
    home.mkdir()
    (home / "quiz.json").write_text('{"version": 1, "missed": ["update"]}')
    drill = Quiz(agent_for("q-learning"), SEATING, drill=True)
    assert drill.question.key == "update-rule"
    drill.mark(True)
    assert drill.question.key == "update-sum"
    assert json.loads((home / "quiz.json").read_text())["missed"] == ["update-sum"]


WITHOUT_NUMPY = """
import sys
sys.modules.update(numpy=None, numba=None)
from onesuit import Rules, Table
from onesuit.agents.loading import load_agent
from onesuit.agents.opponents import Opponents
from onesuit.explain import decisions, quiz, review, why

table = Table(Rules(seats=1))
table.enter("T 9 6 s T T 8 2")
seating = decisions.Seating(table.rules, 1, Opponents(), rounds=1, sample_scale=0.001)
print(review.review(table._log, 1, 20).document().lead)
for name in sys.argv[1:]:
    agent = load_agent(name, table.rules)
    print(why.explain(agent, table.observe(), seating.opponents.charts).lead)
    drill = quiz.Quiz(agent, seating, drill=True)
    while drill.question:
        print(drill.question.answer)
        drill.mark(True)
"""


def test_why_the_review_and_the_quiz_need_neither_numpy_nor_numba():
    agents = ["grade", *(DATA / "formats" / name for name in ("linear-1.csv", "q-table-2.csv"))]
    words = [sys.executable, "-X", "utf8", "-c", WITHOUT_NUMPY, *agents]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("10 simulated games") == len(agents)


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


def test_a_finished_drill_leaves_its_misses_for_the_next_and_a_wrong_number_stands():
    drill = Quiz(agent_for("basic"), SEATING, drill=True)
    while drill.question.key != "bust":
        drill.mark(True)
    answer = str(round(drill.question.calculation.answer, 2))
    assert (drill.check("99"), drill.check(answer)) == (False, False)
    while drill.question:
        drill.mark(True)
    assert (drill.wrong, list(drill.misses)) == (1, ["bust"])
    for opens_with_it in (True, False):
        following = Quiz(agent_for("basic"), SEATING, drill=True)
        assert (following.question.key == "bust") == opens_with_it
        following.mark(True)


@pytest.mark.parametrize(
    ("text", "heals"),
    [
        ('{"version": 1, "mis', True),
        ('{"version":1,"missed":[1,"a"]}', True),
        ('{"version":2}', False),
    ],
)
def test_a_damaged_memory_heals_and_a_newer_one_is_left_alone(home, text, heals):
    home.mkdir()
    (home / "quiz.json").write_text(text)
    oral = Quiz(agent_for("basic"), SEATING, drill=False)
    key = oral.question.key
    oral.mark(False)
    assert (key in (home / "quiz.json").read_text()) == heals
