import re
from pathlib import Path

import numpy as np
import pytest

import onesuit
from onesuit import FileError, Rules, Table
from onesuit.agents.opponents import Opponents
from onesuit.blackjack.cards import gather
from onesuit.blackjack.charts import ALL_BASIC
from onesuit.blackjack.features import write_terms
from onesuit.blackjack.round import HIT, STAND
from onesuit.explain.decisions import Seating
from onesuit.explain.kinds.approximators import learned_tags, weights_section
from onesuit.explain.results import survey
from onesuit.explain.why import explain
from onesuit.learning.linear.train import step_size, update
from tests.support.helpers import EVERY_HABIT

pytestmark = pytest.mark.filterwarnings("ignore::onesuit.OnesuitWarning")


@pytest.fixture(scope="module")
def linear():
    return onesuit.train(algorithm="linear", seat="any", episodes=2_000_000)


def test_the_terms_and_one_update_on_paper():
    terms, weights = np.zeros(11), np.zeros(11)
    write_terms(terms, gather([5, 10]))
    assert terms[[0, 1, 5, 10]] == pytest.approx([1, -3 / 13, 1.5 - 3 / 13, 1.5 - 12 / 13])
    update(weights, terms, -1.0, step_size(0.3, 0, 1, terms))
    assert weights @ terms == pytest.approx(-0.3)
    assert step_size(0.3, 1, 950, terms) == 0.025


def test_one_model_counts_in_every_seat(linear):
    for seat in (1, 3, 5):
        assert onesuit.evaluate(linear, seat=seat, games=5000)[0].ev_per_round > 0.04


@pytest.mark.parametrize("rules", [Rules(), Rules(suits=4), *EVERY_HABIT[::17]], ids=str)
def test_it_plays_as_it_advises_under_any_rules(linear, rules):
    compiled, asked = onesuit.evaluate([linear, linear.act], rules, seat="any", games=10)
    assert (compiled.ev_per_round, compiled.doubles) == (asked.ev_per_round, asked.doubles)


def test_its_file_loads_as_the_same_weights_and_names_a_wrong_row(linear):
    linear.save("w.csv")
    loaded = onesuit.load_agent("w.csv").learned
    assert loaded.rows == linear.learned.rows
    assert (loaded.hyperparameters, loaded.curve) == (
        linear.learned.hyperparameters,
        linear.learned.curve,
    )
    Path("w.csv").write_text(Path("w.csv").read_text().replace("0 to 2", "few", 1))
    with pytest.raises(FileError, match=r"line \d+: drawable must be one of"):
        onesuit.load_agent("w.csv")


@pytest.mark.parametrize("rules", [Rules(), Rules(suits=4)], ids=str)
def test_the_missing_cards_pushes_add_up_to_its_margin(linear, rules):
    for decision in survey(linear, Seating(rules, 3, Opponents()), 1):
        line = explain(linear, decision.seen, ALL_BASIC).sections[0].closing[0]
        _, terms, total = line.replace("− ", "-").replace("+ ", "").split(" = ")
        best, second = sorted(linear.learned.read(decision.seen).values, reverse=True)[:2]
        assert sum(map(float, terms.split())) == pytest.approx(float(total))
        assert float(total) == pytest.approx(best - second, abs=0.006)


def test_it_finds_that_missing_small_cards_favour_standing(linear):
    tags = learned_tags(linear.learned, STAND, HIT, range(12, 17))
    assert min(tags[3:5]) > 0 > tags[9]
    section = weights_section(linear.learned)
    assert section.table[-1] == ["Hi-Lo's tag", "-1", *["+1"] * 5, *["0"] * 3, "-1"]
    assert float(re.search(r"is (\S+) for", section.closing[0])[1]) > 0.3


def test_untrained_it_stands_and_says_that_it_knows_nothing():
    seen = Table.from_position(Rules(), "2 3", "9").observe()
    agent = onesuit.train(algorithm="linear", episodes=0)
    assert agent.act(seen) == "stand"
    assert "has learned nothing" in explain(agent, seen, ALL_BASIC).lead
