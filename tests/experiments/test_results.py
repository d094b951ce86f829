import shutil
import sqlite3
import time
from pathlib import Path

import optuna
import pytest

import onesuit
from onesuit import AgentError, OnesuitError, Rules
from onesuit.learning.training.run import Training
from onesuit.simulation.stepping import Games
from tests.support.helpers import DATA

STORAGE = "sqlite:///study.db"
SMALL = {"episodes": 2000, "games": 50, "storage": STORAGE}


def test_results_print_show_in_a_notebook_make_records_and_plot():
    results = onesuit.evaluate({"<b>$mine$": "dealer", "basic": "basic"}, seat=3, games=500)
    points = f"{results[0].ev_per_round:+.4f}"
    assert points in str(results)
    assert f"<td>&lt;b&gt;$mine$</td><td>{points}" in results._repr_html_()
    record = results.to_records()[1]
    assert record["versus_first_ev_per_round"] == results[1].versus_first["ev_per_round"] > 0
    assert all(isinstance(value, str | int | float) for value in record.values())
    widths = [bar.get_width() for bar in results.plot().axes[0].patches]
    assert widths == [result.ev_per_round for result in results]


def test_any_seat_is_the_mean_over_the_seats():
    rules = Rules(seats=3)
    each = [onesuit.evaluate("dealer", rules, seat=n, games=30_000)[0] for n in (1, 2, 3)]
    mean = onesuit.evaluate("dealer", rules, seat="any", games=30_001, seed=1)[0]
    assert mean.games == 30_001
    assert mean.ev_per_round == pytest.approx(sum(r.ev_per_round for r in each) / 3, abs=0.005)


def test_a_loaded_solver_takes_the_rules_and_opponents_of_its_table():
    agents = ["grade", onesuit.load_agent("grade", Rules(suits=4))]
    by_name, loaded = onesuit.evaluate(agents, opponents="dealer", games=30)
    assert by_name.ev_per_round == loaded.ev_per_round


def test_a_class_tournament_goes_on_without_those_that_fail():
    folder = Path("class")
    folder.mkdir()
    shutil.copy(DATA / "charts" / "plain.csv", folder / "ann.csv")
    for name, code in {
        "random": "def play(seen): return int(seen.total < 17)",
        "raises": "def agent(seen): return 1 / seen.rounds_left and 'stand'",
        "illegal": "class Mine:\n def act(self, seen): return 'split'",
        "broken": "def agent(",
        "quits": "raise SystemExit",
    }.items():
        (folder / f"{name}.py").write_text(code)
    ranking = onesuit.tournament([folder, "random", "dealer"], Rules(seats=2), games=60)
    assert {each.agent for each in ranking} == {"ann.csv", "random.py", "dealer", "random"}
    assert (ranking[-1].agent, ranking.games) == ("random", 60)
    assert ranking.left_out.keys() == {"raises.py", "illegal.py", "broken.py", "quits.py"}
    assert "ZeroDivisionError" in ranking.left_out["raises.py"]
    assert "chose 'split'" in ranking._repr_html_().replace("&#x27;", "'")
    with pytest.raises(AgentError, match="No agent is left"):
        onesuit.tournament([folder / "illegal.py"], games=2)


def test_twins_in_a_large_tournament_come_out_level():
    ranking = onesuit.tournament(["basic"] * 4 + ["dealer"] * 4, games=5000)
    assert [each.agent for each in ranking] == ["basic"] * 4 + ["dealer"] * 4
    assert ranking[0].ev_per_round - ranking[3].ev_per_round < 2 * ranking[0].ci95
    assert len(onesuit.tournament(["dealer", "random"], games=10)) == 2


def test_a_study_scores_the_defaults_first_and_plots_each_hyperparameter():
    study = onesuit.tune(trials=3, episodes=2000, games=50, seat="any")
    assert [trial.is_default for trial in study] == [True, False, False]
    assert study.best.ev_per_round == max(record["ev_per_round"] for record in study.to_records())
    assert len(study.plot().axes) == len(study.best.hyperparameters) == 4
    assert onesuit.train(episodes=1, **study.best.hyperparameters).episodes == 1


@pytest.mark.parametrize("killed", [False, True])
def test_the_defaults_are_scored_after_the_first_trial_was_cut_short(monkeypatch, killed):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Training, "run", interrupt)
        if killed:  # It had no time to say so, and its process is gone.
            patch.setattr(optuna.Study, "tell", interrupt)
            patch.setattr("os.getpid", lambda: 2**22 + 1)
        with pytest.raises(KeyboardInterrupt):
            onesuit.tune(trials=1, study="s", **SMALL)
    assert [trial.is_default for trial in onesuit.tune(trials=1, study="s", **SMALL)] == [True]
    trials = optuna.load_study(study_name="s", storage=STORAGE).trials
    assert [trial.state.name for trial in trials] == ["FAIL", "COMPLETE"]


def test_a_study_of_the_first_release_resumes_unless_it_is_read_only():
    with sqlite3.connect("study.db") as database:
        database.executescript((DATA / "formats" / "study-1.sql").read_text())
    with pytest.raises(OnesuitError, match=r"storage.*readonly"):
        onesuit.tune(trials=1, **SMALL | {"storage": "sqlite:///file:study.db?mode=ro&uri=true"})
    study = onesuit.tune(trials=1, seat=1, **SMALL)
    assert [trial.is_default for trial in study] == [True, False, False]


def test_agents_that_share_a_name_are_told_apart():
    agents = [lambda _: "stand", "basic", lambda _: "hit", "basic"]
    names = ["<lambda> #1", "basic", "<lambda> #3", "basic"]
    assert [result.agent for result in onesuit.evaluate(iter(agents), games=2)] == names
    assert sorted(each.agent for each in onesuit.tournament(agents, games=2)) == sorted(names)


def test_an_entry_that_changes_folder_does_not_lose_the_others():
    Path("class").mkdir()
    Path("class/a.py").write_text("import os\nos.chdir('class')\nagent = lambda seen: 0")
    Path("class/b.py").write_text("agent = lambda seen: 0")
    assert len(onesuit.tournament("class", games=2)) == 2


def test_compiling_is_not_on_the_clock_and_no_agent_sees_the_round_that_does_it(monkeypatch):
    play, clock, games, asked = Games.play, time.perf_counter, [], []

    def counted(*arguments):
        games.append(arguments)
        return play(*arguments)

    def agent(seen):
        asked.append(seen)
        return "stand"

    monkeypatch.setattr(Games, "play", counted)
    monkeypatch.setattr(time, "perf_counter", lambda: clock() + 10**6 * bool(games))
    [result] = onesuit.evaluate(agent, games=2, rounds=3)
    assert result.hands_per_second > 0.001  # The first game took a million seconds.
    assert len(asked) == 6
