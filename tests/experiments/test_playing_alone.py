import re
import warnings

import pytest

import onesuit
from onesuit import OnesuitWarning, Rules
from onesuit.blackjack.cut import warn_of_missed_cut
from onesuit.envs import OneSuitEnv

SHOE = Rules(seats=1, suits=24, cut=78)


def the_cut_matters(rules, rounds, agent):
    uncut = Rules(seats=rules.seats, suits=rules.suits)
    with warnings.catch_warnings(action="ignore"):
        runs = [onesuit.evaluate(agent, r, rounds=rounds, games=200)[0] for r in (rules, uncut)]
    return len({(run.ev_per_round, run.ci95) for run in runs}) == 2


@pytest.mark.parametrize(
    ("rules", "rounds"),
    [(SHOE, 20), (Rules(seats=2, suits=32, cut=100), 20), (Rules(seats=1, suits=4, cut=13), 5)],
)
def test_a_cut_that_is_never_reached_is_named_with_the_rounds_that_reach_it(rules, rounds):
    with pytest.warns(OnesuitWarning, match=f"never reach the cut at {rules.cut}") as caught:
        results = onesuit.evaluate("basic", rules, rounds=rounds, games=2)
    enough = int(re.search(r"--rounds (\d+)", str(caught[0].message))[1])
    assert f"--rounds {enough}" in results.document().lead
    assert not the_cut_matters(rules, rounds, "dealer")
    assert the_cut_matters(rules, enough, "random")
    with warnings.catch_warnings(action="error"):
        assert "--rounds" not in str(onesuit.evaluate("basic", rules, rounds=enough, games=2))


def test_a_cut_that_few_games_reach_is_not_called_never():
    with pytest.warns(OnesuitWarning, match="seldom reach"):
        warn_of_missed_cut(SHOE, 40)
    assert the_cut_matters(SHOE, 40, "dealer")


@pytest.mark.parametrize(
    "run",
    [
        lambda: onesuit.tournament(["basic"], SHOE, games=2),
        lambda: OneSuitEnv(rules=SHOE),
    ],
)
def test_whatever_plays_games_says_so(run):
    with pytest.warns(OnesuitWarning, match="never reach the cut at 78.*--rounds 60"):
        run()


@pytest.mark.parametrize("seats", [1, 2])
def test_grades_are_shown_only_where_there_is_a_rival(seats):
    results = onesuit.evaluate(["random", "basic"], Rules(seats=seats), games=20)
    ranking = onesuit.tournament(["random", "basic"], Rules(seats=seats), games=20)
    for shown in (str(results), results._repr_html_(), str(results[0]), str(ranking)):
        assert ("grade" in shown.lower()) == (seats > 1)
    assert {"expected_grade", "top_band"} < results.to_records()[0].keys()
