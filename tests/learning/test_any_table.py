import subprocess
import sys
from collections import Counter
from dataclasses import fields, replace

import pytest

import onesuit
from onesuit import OnesuitError, OnesuitWarning, Rules
from onesuit.agents import built_in
from onesuit.agents.built_in import SHIPPED, must_train
from onesuit.agents.loading import agent_for_game
from onesuit.agents.opponents import Opponents
from onesuit.blackjack.observation import by_chart
from onesuit.experiments.textbook import source_of
from onesuit.learning.algorithms import TABULAR
from onesuit.learning.hyperparameters import every_table
from onesuit.learning.tabular.model import QTable
from tests.support.helpers import needs_jax, short_curves, table_after  # noqa: F401

pytestmark = pytest.mark.filterwarnings("error::onesuit.OnesuitWarning")


@pytest.fixture
def no_curve(monkeypatch):
    monkeypatch.setattr("onesuit.learning.training.run.Training.measure", lambda _: False)


def test_every_rule_but_the_deck_is_drawn():
    tables = every_table(Rules(suits=2, cut=5))
    same = [f.name for f in fields(Rules) if len({getattr(t, f.name) for t in tables}) == 1]
    assert same == ["suits", "cut"]


@pytest.mark.usefixtures("no_curve")
@pytest.mark.parametrize(
    "algorithm", [TABULAR[0], "linear", source_of("linear"), pytest.param("dqn", marks=needs_jax)]
)
def test_each_kind_of_learner_trains_at_tables_that_change_with_each_game(algorithm):
    met = []

    def opponent(seen):
        assert len(seen.hands) == seen.rules.seats
        assert all(len(hand) >= 2 for hand in seen.hands)
        assert bool(seen.hole_odds) == (seen.rules.hole != "late")
        met.append(seen)
        return by_chart(seen)

    onesuit.train(algorithm=algorithm, any_table=True, opponents=opponent, episodes=1200, rounds=1)
    seats = Counter((seen.rules.seats, seen.seat) for seen in met)
    assert set(seats) == {(n, seat) for n in range(2, 6) for seat in range(1, n + 1)}
    assert len({seen.rules for seen in met}) > 300


@pytest.mark.usefixtures("no_curve")
def test_its_file_warns_only_of_another_deck():
    onesuit.train(any_table=True, episodes=100).save("q.csv")
    onesuit.load_agent("q.csv", Rules(seats=2, hole="late"), seat=2)
    with pytest.warns(OnesuitWarning, match="with suits=1, and here it is suits=4. "):
        onesuit.load_agent("q.csv", Rules(seats=2, suits=4))
    assert onesuit.train(resume="q.csv", episodes=1).learned.hyperparameters.any_table
    with pytest.raises(OnesuitError, match="leave out seat 2"):
        onesuit.train(any_table=True, seat=2)


def test_only_a_learner_for_any_table_tells_a_dealer_with_no_hole_card_apart():
    late = table_after("2 3 4 5 T 9 6 7 8 T T", hole="late").observe()
    usual = table_after("2 3 4 5 T 9 6 7 8 T T").observe()
    shipped = onesuit.load_agent("linear").in_seat(1)
    assert shipped.learned.read(late).values != shipped.learned.read(usual).values
    specialist = onesuit.train(late.rules, algorithm="linear", episodes=3000)
    assert specialist.learned.read(late) == specialist.learned.read(usual)
    for agent in shipped, specialist:
        compiled, asked = onesuit.evaluate([agent, agent.act], late.rules, games=20)
        assert compiled.ev_per_round == asked.ev_per_round


@pytest.mark.parametrize(("seats", "least"), [(3, 0.04), (4, 0.1), (5, 0.09)])
def test_the_shipped_learner_counts_at_any_table_and_trains_nothing(seats, least, home):
    result = onesuit.evaluate("linear", Rules(seats=seats), seat="any", games=10_000)[0]
    assert result.ev_per_round > least
    assert not home.exists()


def test_the_shipped_learners_are_small_and_answer_without_numpy_or_numba():
    assert [file.stat().st_size <= 2e6 for file in SHIPPED.glob("*.csv")] == [True, True]
    script = (
        "import sys; sys.modules.update(numpy=None, numba=None); import onesuit\n"
        "for suits in 1, 4, 2:\n"
        "    table = onesuit.Table.from_position(onesuit.Rules(suits=suits), 'T T', '9')\n"
        "    try: print(onesuit.advise(table, agent='linear').action)\n"
        "    except onesuit.OnesuitError as error: print(error)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    refusal = "Training linear for this table needs numba"
    assert done.stdout.startswith(f"stand\nstand\n{refusal}"), done.stderr


def test_a_game_keeps_its_learner_and_a_training_can_be_watched_or_abandoned(monkeypatch, home):
    def for_game(rules, name="q-learning", **more):
        return agent_for_game(name, rules, Opponents(), 2, **more)

    def abandon(share):
        if share > 0.1:
            raise InterruptedError

    monkeypatch.setattr(QTable, "usual_episodes", 2000)
    rules, shares = Rules(), []
    with pytest.raises(InterruptedError):
        for_game(rules, on_progress=abandon)
    assert must_train("Q-Learning", rules, 2)
    first = for_game(rules, on_progress=shares.append)
    assert (shares[0], shares[-1], sorted(shares)) == (0, 1, shares)
    assert [must_train("q-learning", rules, seat) for seat in (1, 2)] == [True, False]

    monkeypatch.setattr(built_in.BuiltInLearner, "_trained", None)
    answered = replace(rules, shortfall="finished")
    with pytest.warns(OnesuitWarning, match="here it is shortfall=finished"):
        assert for_game(answered, current=first).learned is first.learned
    assert for_game(answered, "linear", current=first).name == "linear"
    assert not any(must_train(name, answered, 2) for name in ("linear", "exact", "q.csv"))
    assert must_train("linear", Rules(suits=2), 2)
