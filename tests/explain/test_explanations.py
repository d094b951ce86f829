import re
from fractions import Fraction

import pytest

from onesuit import Rules, Table
from onesuit.agents.learners import LearnedAgent
from onesuit.agents.loading import load_agent
from onesuit.agents.opponents import Opponents
from onesuit.blackjack.charts import ALL_BASIC
from onesuit.explain.decisions import Seating
from onesuit.explain.kinds import describe_update
from onesuit.explain.kinds.base import lead_for
from onesuit.explain.results import survey
from onesuit.explain.review import review
from onesuit.explain.why import explain
from onesuit.learning.algorithms import TABULAR
from onesuit.learning.learner import OWN_ROW, Reading
from tests.support.helpers import DATA, HOLE_IS_TEN, simulated, table_after, trained

BASIC = ALL_BASIC


def decisions(rules, seat):
    basic = load_agent("basic", rules)
    return survey(basic, Seating(rules, seat, Opponents()), 1)


def work_out(arithmetic):
    """The value of a sum as it is printed."""
    text = arithmetic.replace("×", "*").replace("−", "-").replace("^", "**")
    text = re.sub(r"[\d.]+(?:e-\d+)?", r"F('\g<0>')", text)
    return float(eval(text, {"F": Fraction, "mean": lambda *values: sum(values) / len(values)}))


def text_of(name, table):
    return explain(load_agent(name, table.rules), table.observe(), BASIC).as_text(1000)


@pytest.mark.parametrize(
    ("rules", "seat"), [(Rules(), 1), (Rules(), 5), (Rules(seats=2, suits=4), 1)]
)
def test_the_printed_sums_add_up_to_the_advice(rules, seat):
    for decision in decisions(rules, seat):
        document = explain(load_agent("exact", rules), decision.seen, BASIC)
        sums = dict(re.findall(r"^(stand|hit|double) = (.+?) =", document.as_text(1000), re.M))
        worked = {action: work_out(arithmetic) for action, arithmetic in sums.items()}
        assert worked == pytest.approx(decision.values, abs=1e-3)
        assert decision.values[re.search(r" I (\w+),", document.lead)[1]] == pytest.approx(
            max(decision.values.values())
        )


def test_it_says_when_the_hole_card_a_reshuffle_or_a_later_seat_matters():
    assert "hole card is a ten" in text_of("exact", table_after(HOLE_IS_TEN))
    crowded = text_of("exact", table_after("T 2 3 4 5 6 T 7 8 9 A"))
    assert "a whole new deck" in crowded
    assert "does not run out" in text_of("exact", table_after("T 9 6", seats=1, suits=4))
    assert any(
        "If they all stood" in explain(load_agent("exact", Rules()), made.seen, BASIC).as_text(999)
        for made in decisions(Rules(seats=3), 1)
    )


def test_it_says_why_it_departs_from_the_chart():
    table = Table.from_position(Rules(seats=1), "T 6", "9", seen="A 2 3 4 5")
    assert "only the total" in text_of("exact", Table.from_position(Rules(suits=24), "4 5 7", "T"))
    assert re.search(r"chart says hit.*busts me 6\d%.* 100% and", text_of("exact", table))


def test_the_grades_chances_add_up():
    table = table_after("round=18 score1=0 score2=10 5 9 3 T 6", seats=2)
    document = explain(load_agent("grade", table.rules), table.observe(), BASIC)
    assert "10 behind with 2 rounds to come" in document.lead
    for _, *shares, grade, _ in document.sections[0].table[1:]:
        top, middle, low = (float(share[:-1]) / 100 for share in shares)
        assert 25 * top + 20 * middle + 15 * low == pytest.approx(float(grade), abs=5e-3)


def test_a_learner_shows_its_state_count_values_and_blind_spots():
    table = trained(200_000, rules=Rules(seats=1)).learner
    agent, seen = (
        LearnedAgent("q", table, table.hyperparameters.rules),
        table_after("T 2 6", seats=1).observe(),
    )
    text = explain(agent, seen, BASIC).as_text(200)
    assert "hard 16, first action, up-card 2, running count +1" in text
    assert re.search(r"\+1 +2, 6 +\+2", text)
    assert (
        f"{agent.learned.read(seen).values[0]:+.3f}  {agent.learned.read(seen).visits[0]:,}" in text
    )
    assert "cannot see" in text


@pytest.mark.parametrize(
    ("hit", "says"),
    [
        (-0.5, "I stand rather than hit"),
        (-0.499, "-0.499 points, and standing is worth about -0.500"),
    ],
)
def test_a_learner_tells_close_values_from_equal_ones(hit, says):
    seen = table_after("T 2 6", seats=1).observe()
    assert says in lead_for(seen, "", "my table", Reading(OWN_ROW, [-0.5, hit], [9, 9]))


def test_a_linear_learners_spoken_sum_is_the_margin_between_its_values():
    learned = trained(5000, algorithm="linear", features="composition").learner
    agent, sums = LearnedAgent("linear", learned, Rules()), 0
    against = 0
    for made in decisions(Rules(), 1):
        lead = explain(agent, made.seen, BASIC).lead
        if "push" in lead:
            usual, added, margin, push = map(float, re.findall(r"[-+]\d\.\d+", lead))
            *_, second, best = sorted(agent.learned.read(made.seen).values)
            assert usual + added == pytest.approx(margin)
            assert margin == pytest.approx(best - second, abs=0.006)
            assert ("is against " in lead) == (push < 0)
            against += push < 0
            sums += 1
    assert sums > against > 0


@pytest.mark.filterwarnings("ignore::onesuit.OnesuitWarning")
def test_a_chart_shows_its_cell_and_a_network_its_inputs():
    table = table_after("T 9 6", seats=1)
    assert re.search(r"hard 16( +S){5} +H +H +\[H\]", text_of("basic", table))
    assert "Drawable cards: A, 2, 3, 4, 5, 7, 8, T×3" in text_of(
        DATA / "formats" / "network-1.npz", table
    )


@pytest.mark.parametrize("algorithm", [*TABULAR, "linear"])
def test_a_traces_arithmetic_is_right(algorithm):
    training = trained(20_000, trace=100, algorithm=algorithm, features="composition", gamma=0.9)
    assert any(update.steps_after for update in training.trainer.trace)
    for update in training.trainer.trace:
        *_, target, step = describe_update(update, training.learner).paragraphs
        assert work_out(step.split(" = ")[-2]) == pytest.approx(update.new, abs=1e-5)
        if update.steps_after:
            assert work_out(target.split(" = ")[-2]) == pytest.approx(update.target, abs=1e-5)


def test_a_review_splits_the_score_into_skill_and_luck():
    table, _ = simulated(Rules(), agent="dealer")
    found = review(table._log, 3, 20)
    assert (found.rounds_played, found.scores, found.history[-1]) == (
        20,
        table.scores,
        table.scores,
    )
    assert found.parts["skill"] == pytest.approx(-found.cost)
    assert found.cost > 0.5
    assert review(simulated(Rules(), agent="exact")[0]._log, 3, 20).cost == 0


def test_a_review_takes_an_unfinished_game_with_missed_cards():
    table = table_after("? 9 6 s T  T 9 T h", seats=1, suits=4)
    [decision] = review(table._log, 1, 20).to_dict()["decisions"]
    assert (decision["round"], decision["action"], decision["best"]) == (2, "hit", "stand")


def test_a_review_has_no_grade_without_the_rivals_scores_and_a_point_for_each_round():
    found = review(table_after("only=1 round=5 T 9 6 s T")._log, 1, 20)
    assert (found.to_dict()["grade"], len(found.history)) == (None, 6)
    assert "judged by an estimate" in found.document().lead


@pytest.mark.parametrize(
    ("rest", "says"),
    [
        ("", "No round is over yet. Seat 5 made no decision"),
        ("s T", "has +1, the best score, which at the game's end earns grade 25. Seat 5 made 1 "),
        ("5 T", "In 1 of 1 decision, seat 5 gave up expected points against exact play: 1.85"),
    ],
)
def test_a_reviews_lead_fits_what_has_been_played(rest, says):
    assert says in review(table_after(f"{HOLE_IS_TEN} {rest}")._log, 5, 20).document().lead


def test_a_stand_in_deck_is_called_one():
    assert "I assume 52 fresh cards" in text_of("exact", table_after("lost 2 3 4 5 T 9 6 7 8 T T"))


def test_the_grades_chances_on_paper():
    """Seat 1 ends on 11. I win by standing on 20, or with an ace from the new deck."""
    table = table_after(f"round=20 score1=12 score2=0 score3=0 score4=0 score5=0 {HOLE_IS_TEN}")
    text = text_of("grade", table)
    for action, top in (("stand", 1), ("hit", 1 / 13), ("double", 1 / 13)):
        shares = re.search(rf"^{action} +([\d.]+)% +([\d.]+)% +([\d.]+)%", text, re.M).groups()
        assert list(map(float, shares)) == pytest.approx([100 * top, 100 - 100 * top, 0], abs=0.01)


def test_a_reviews_parts_on_paper():
    """Standing wins for sure. A hit wins with 1 card of 13, and this one busts."""
    parts = review(table_after(f"{HOLE_IS_TEN} 5 T")._log, 5, 20).parts
    hit = 1 / 13 - 12 / 13
    assert list(parts.values())[:3] == pytest.approx([1, hit - 1, -1 - hit])
