"""The model answers say what is true of the agent that they are given to."""

import re
from collections import defaultdict
from dataclasses import replace
from statistics import fmean

import pytest

import onesuit
from onesuit import Rules
from onesuit.agents.own.agent import CustomAgent
from onesuit.blackjack.observation import by_chart
from onesuit.explain.concepts import concepts_for, hole_known, traits_of
from onesuit.explain.decisions import Estimate, mean_of_games
from onesuit.explain.gain import DecisionKind, gain_in_words, gain_section, measure_gain
from onesuit.explain.results import survey
from onesuit.explain.wording import load_data
from onesuit.learning.algorithms import ALGORITHMS, TABULAR
from tests.support.helpers import ROOT
from tests.support.quizzed import METHODS, SEATING, SMALL_SAMPLES, agent_for, table_agent

pytestmark = pytest.mark.filterwarnings("ignore::onesuit.OnesuitWarning")


def answers(agent, seating=SEATING):
    small = replace(seating, rounds=1, sample_scale=0.01)
    return {q.key: f"{q.text} {q.answer}" for q in concepts_for(agent, small)}


def own_rule(step):
    return step.final_reward


@pytest.mark.parametrize("method", METHODS)
def test_each_method_has_its_concepts_and_only_one_that_counts_hears_of_a_count(method):
    questions = concepts_for(agent_for(method), replace(SMALL_SAMPLES, rounds=1))
    assert len(questions) >= 14
    assert all(len(q.points) >= 2 and "{" not in q.answer for q in questions)
    text = " ".join(answers(agent_for(method)).values())
    assert ("Hi-Lo" in text) == ("running count" in text) == (method in TABULAR)


@pytest.mark.parametrize("method", TABULAR)
def test_a_table_is_taught_its_own_target(method):
    said = answers(agent_for(method))
    assert f"the target is {ALGORITHMS[method].rule.formula}." in said["update-rule"]
    on_policy = method in ("sarsa", "expected-sarsa", "monte-carlo")
    assert ("Mine is on-policy" in said["on-off-policy"]) == on_policy
    assert ("Mine has this bias" in said["bias"]) == (method == "q-learning")
    assert ("does not use it" in said["bellman"]) == (method == "monte-carlo")
    assert ("code-order" in said) == (method != "monte-carlo")


def test_linear_is_told_that_an_update_changes_a_row():
    said = answers(agent_for("linear"))
    assert "every pile that shares that row" in said["code-order-linear"]
    assert not {"code-order", "alpha", "constant-alpha", "update-rule"} & said.keys()


def test_answers_follow_the_settings_and_the_table():
    said = answers(table_agent(alpha=0.1, alpha_decay=0, epsilon=0.1, count="ko", double=False))
    assert not {"alpha", "epsilon", "hi-lo", "double"} & said.keys()
    assert "Mine is 0.1 throughout" in said["constant-alpha"]
    assert "KO count: +1 for 2 3 4 5 6 7; -1 for A T" in said["own-count"]
    assert "restarts at -1" in said["count-reshuffle"]
    assert "Hi-Lo" not in " ".join(answers(table_agent(features="total")).values())

    rules = Rules(suits=4, cut=52, reshuffle="fresh")
    agent = table_agent(algorithm="monte-carlo", alpha_decay=0, gamma=0.9)
    said = answers(agent, replace(SEATING, rules=rules))
    assert "never settle" in said["convergence"]
    assert "Mine is 0.9" in said["gamma-one"]
    assert "TD error" not in said["constant-alpha"]
    assert "52-card" in said["markov"]
    assert "At this table a whole new deck" in said["count-reshuffle"]
    assert "carry-over" not in said
    assert "learning rate that starts" in answers(agent_for("dqn"))["hyperparameters"]


def test_nothing_is_claimed_of_the_users_own_update_rule():
    agent = onesuit.train(algorithm=own_rule, episodes=0)
    text = " ".join(answers(agent).values())
    assert "is handed γ = 1.0" in text
    assert not re.search("Mine is (on|off)|in mine|Mine bootstraps|Mine has", text)


def test_every_wording_ends_in_one_for_all_and_no_trait_is_misspelt():
    data = load_data("questions.toml")
    assert all(list(wording)[-1] == "all" for wording in data["wordings"].values())
    used = {trait for wording in data["wordings"].values() for trait in wording}
    used |= {t for q in data["questions"].values() for t in q["for"] + q.get("when", [])}
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("src/onesuit/explain/**/*.py"))
    known = traits_of(agent_for("random"), Rules(reshuffle="fresh")) | {"chart"}
    assert [trait for trait in used - known if f'"{trait}"' not in source] == []


def test_a_table_finds_the_solvers_mean_for_standing_and_less_for_hitting():
    agent = table_agent(1_000_000, features="total", epsilon_min=1.0)
    gaps = defaultdict(list)
    for made in survey(agent, SEATING, 100):
        if made.seen.can_double:  # Its first decisions come up as they did in training.
            for action, value in zip(
                made.values, agent.learned.read(made.seen).values, strict=True
            ):
                gaps[action].append(value - made.values[action])
    assert fmean(gaps["stand"]) == pytest.approx(0, abs=0.02)
    assert fmean(gaps["hit"]) < -0.03
    assert "For a hit it is not" in answers(agent)["convergence"]


def test_how_often_the_hole_card_is_known():
    # After the first deal two cards are unseen, and they are alike only if both are tens.
    share = hole_known(replace(SEATING, rounds=1), 500)
    assert abs(share.value - 4 / 13 * 3 / 12) < share.ci95 < 0.03
    assert hole_known(replace(SEATING, seat=5), 3).value > 0.7


def test_an_interval_over_ten_games_is_students():
    assert mean_of_games([-3, 3] * 5) == pytest.approx((0, 2.262), abs=0.005)


@pytest.mark.parametrize("name", ["exact", "dealer"])
def test_the_gain_is_what_the_simulator_finds(name):
    """Games of one round have no carry-over, so nothing else is in the difference."""
    seating = replace(SEATING, rules=Rules(seats=1), rounds=1)
    agent = onesuit.load_agent(name, seating.rules)
    survey(agent, seating, 1)  # It loads the compiled solver.
    gain = measure_gain(agent, seating, 1500)
    chart, mine = onesuit.evaluate(["basic", agent], seating.rules, rounds=1, games=100_000)
    assert gain.total.ci95 < 0.015
    assert gain.total.value == pytest.approx(mine.ev_per_round - chart.ev_per_round, abs=0.012)
    assert sum(part.value for part in gain.parts.values()) == pytest.approx(gain.total.value)


def test_a_gain_goes_to_its_own_kind_and_the_printed_parts_add_up():
    def doubles_blindly(seen):
        return "double" if seen.can_double and seen.position.known_hole else by_chart(seen)

    gain = measure_gain(CustomAgent("blind", doubles_blindly), replace(SEATING, seat=5), 3)
    assert next(reversed(gain.parts)) == DecisionKind(hole_known=True, doubling=True)
    assert all(kind.hole_known for kind in gain.parts)
    assert "does beat it" not in gain_in_words(gain)

    gain = measure_gain(agent_for("exact"), replace(SEATING, seat=3), 3)
    total, *parts = map(float, re.findall(r"([-+][\d.]+) ±", gain_in_words(gain)))
    assert len(parts) > 2
    assert sum(parts) == pytest.approx(total)
    rows = gain_section(gain, Estimate(0.1234, 0.01)).table[1:]
    *parts, total, rest, whole = (float(text.split()[0]) for _, text in rows)
    assert (sum(parts), total + rest, whole) == pytest.approx((total, 0.123, 0.123))


def test_the_code_that_answers_name_is_there():
    package = ROOT / "src" / "onesuit"
    files = list(package.rglob("*.py"))
    source = "".join(file.read_text("utf-8") for file in files)
    there = {
        *re.findall(r"(?:def|class) (\w+)", source),
        *(f"{f.parent.name}/{f.name}" for f in files),
    }
    there |= {file.name for file in files}
    questions = (package / "explain/data/questions.toml").read_text("utf-8").partition("\n\n")[2]
    named = set(re.findall("`(.+?)`", questions))
    assert len(named) > 10
    assert named <= there
