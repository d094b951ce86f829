import doctest
import json
import re
import statistics
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

import onesuit
from onesuit import OnesuitError, Rules, Table, advise
from onesuit.cli.app import app
from onesuit.envs import OneSuitEnv
from onesuit.experiments.textbook import as_built_in, copy_textbook, source_of, train_textbook
from onesuit.explain.grade_reasons import expected_grade
from onesuit.textbook import action_values, expectimax
from onesuit.textbook.batch import TABLES_AT_ONCE, BatchLearner
from onesuit.textbook.linear import LinearLearner
from tests.support.helpers import DATA, ROOT, short_curves, table_after  # noqa: F401

PAGES = ROOT / "docs" / "textbook"
SOURCES = Path(expectimax.__file__).parent
WALKS = ["expectimax", "belief", "grade", "q-learning", "linear", "batch"]
CARDS = "burn=A burn=2 burn=3 burn=6 T T 9 8 4 s"


def page(name):
    return (PAGES / f"{name}.md").read_text("utf-8")


def sums(name):
    """Each `what = arithmetic = result` in a page's drawings."""
    text = "".join(re.findall(r"```text\n(.*?)```", page(name), re.DOTALL))
    return re.findall(r"^ *(.+?) = (.+) = (\S+)$", text, re.MULTILINE)


@pytest.mark.parametrize(
    ("name", "most"), [("expectimax", 225), ("q_learning", 100), ("linear", 100), ("batch", 110)]
)
def test_each_method_stays_short(name, most):
    assert len((SOURCES / f"{name}.py").read_text("utf-8").splitlines()) <= most


@pytest.mark.parametrize("name", ["positions", "dealers", "at-once"])
def test_it_gives_the_reference_values(name):
    for row in map(json.loads, (DATA / f"{name}.jsonl").read_text().splitlines()[::4]):
        seen = table_after(row["transcript"], **row["rules"]).observe()
        assert action_values(seen) == pytest.approx(row["ev_basic"], abs=1e-9), row


def test_the_solver_runs_without_numba_or_numpy():
    code = (
        "import sys; sys.modules.update(numba=None, numpy=None)\n"
        "from onesuit import Table; from onesuit.textbook import action_values\n"
        "table = Table(); table.enter('2 3 4 5 T 9 6 7 8 T T s s s A s')\n"
        "print(action_values(table.observe())['stand'])"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout.strip() == "1.0", done.stderr


def test_a_sum_that_is_too_large_is_refused(monkeypatch):
    with pytest.raises(OnesuitError, match="Too many cards were dealt unseen"):
        action_values(table_after("burn " * 20 + "T 9 9", seats=1, suits=4).observe())
    monkeypatch.setattr(expectimax, "MAX_POSITIONS", 100)
    with pytest.raises(OnesuitError, match="too large"):
        action_values(table_after("2 2 3", seats=1, suits=4).observe())


def test_the_agent_plays_as_exact_does_by_its_own_code(monkeypatch):
    plain, fast = onesuit.evaluate(["textbook", "exact"], seat=4, opponents="dealer", games=3)
    assert (plain.agent, plain.ev_per_round) == ("textbook", fast.ev_per_round)
    monkeypatch.setattr(expectimax, "points", lambda mine, dealers: -1)
    table = Table.from_position(Rules(seats=1), "T 4", "9", "A 2 3 6 8 T")
    assert (advise(table).action, advise(table, agent="textbook").action) == ("hit", "stand")


@pytest.mark.parametrize("name", WALKS)
def test_a_page_runs_adds_up_and_quotes_the_real_code(name):
    example = doctest.DocTestParser().get_doctest(page(name).replace("```", ""), {}, name, None, 0)
    result = doctest.DocTestRunner().run(example)
    assert (result.failed, result.attempted > 0) == (0, True)
    assert len(sums(name)) >= 3
    for what, arithmetic, stated in sums(name):
        worked = eval(arithmetic.replace("×", "*").replace("^", "**"))
        digits = len(stated.partition(".")[2]) or 9
        assert worked == pytest.approx(float(Fraction(stated)), abs=0.6 * 10**-digits), what
    source = "".join(file.read_text("utf-8") for file in SOURCES.glob("*.py"))
    for code in re.findall(r"```python\n(?!>>>)(.*?)```", page(name), re.DOTALL):
        assert code in source


def test_the_values_worked_by_hand_are_the_solvers():
    def by_hand(name):
        found = {what: float(Fraction(stated)) for what, _, stated in sums(name)}
        return {action: found[action] for action in ("stand", "hit", "double")}

    rules, agent = Rules(seats=2), onesuit.load_agent("grade", Rules(seats=2))
    assert advise(table_after(CARDS, seats=2)).ev == pytest.approx(by_hand("expectimax"))
    last = agent.solution(
        table_after(f"round=20 score1=11 score2=0 {CARDS}", seats=rules.seats).observe()
    )
    grades = {action: expected_grade(value) for action, value in last.values.items()}
    assert grades == pytest.approx(by_hand("grade"), abs=1e-3)
    earlier = agent.solution(table_after(f"round=16 score1=8 score2=0 {CARDS}", seats=2).observe())
    assert f"an {earlier.values['stand'].top_band:.1%} chance of 25" in page("grade")


@pytest.mark.parametrize("name", ["q-learning", "linear"])
def test_the_table_reads_the_values_that_a_learner_learned(name):
    own = onesuit.train(algorithm=source_of(name), seat=3, episodes=3000).learned
    agent, learner, compared = as_built_in(name, own), own.player.object, 0
    features = own.hyperparameters.features
    env = OneSuitEnv(with_observation=True, features=features, hashable=True, seat=3)
    for seed in range(1000):
        state, info = env.reset(seed=seed)
        reading = agent.read(info["observation"])
        if reading.source == 0:
            assert reading.values == pytest.approx(learner.values(state))
            compared += any(reading.values)
    assert compared > 20


def test_a_batch_of_one_makes_the_linear_learners_updates():
    plain, many = LinearLearner(), BatchLearner()
    env = OneSuitEnv(features="composition", hashable=True, seat="any")
    env.action_space.seed(0)
    for episode in range(300):
        (state, _), over = env.reset(seed=episode % 40), False
        while not over:
            action = min(env.action_space.sample(), 1 + state[2])
            after, reward, over, _, _ = env.step(action)
            plain.update(state, action, reward, None if over else after)
            target = reward if over else max(many.values(after))
            many.update(np.array([state]), np.array([action]), np.array([target]))
            assert many.values(state) == pytest.approx(plain.values(state))
            state = after


@pytest.mark.parametrize("settings", [{}, {"any_table": True, "double": False}])
def test_a_copy_of_the_batch_learner_trains_at_many_tables_and_plays_from_its_file(settings):
    copy_textbook("batch", Path("mine.py"))
    Path("mine.py").write_text(Path("mine.py").read_text().replace("15_000_000", "60_000"))
    trained = onesuit.train(algorithm="mine.py", **settings)
    assert 60_000 <= trained.episodes < 60_000 + TABLES_AT_ONCE
    assert trained.learned.player.object.visits[:, 2].any() == settings.get("double", True)
    trained.save("mine.csv")
    agent = onesuit.load_agent("mine.csv")
    assert trained.curve[-1].ev_per_round > trained.curve[0].ev_per_round
    seen = Table.from_position(Rules(), "T T", "T").observe()
    assert (agent.learned.read(seen), agent.act(seen)) == (trained.learned.read(seen), "stand")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("= 2048", "= 0", "TABLES_AT_ONCE must be from 1"),
        ('FEATURES = "composition"', "FEATURES = lambda seen: (0,) * 16", "must be a name"),
        ("envs.step(actions)", "envs.step(actions + 3)", "Give 2048 of 0"),
    ],
)
def test_a_batch_learners_mistake_is_named(old, new, cause):
    Path("mine.py").write_text(source_of("batch").read_text().replace(old, new))
    with pytest.raises(OnesuitError, match=cause):
        onesuit.train(algorithm="mine.py", episodes=100)


@pytest.mark.parametrize("name", ["q-learning", "linear"])
def test_a_learner_does_as_well_as_the_fast_one(name):
    rules, episodes = Rules(seats=1), 15_000
    fast = [onesuit.train(rules, algorithm=name, episodes=episodes, seed=seed) for seed in range(6)]
    agents = [train_textbook(name, rules, 1, episodes), *fast]
    ours, *theirs = (result.ev_per_round for result in onesuit.evaluate(agents, rules, games=4000))
    assert ours == pytest.approx(statistics.mean(theirs), abs=4 * statistics.stdev(theirs))


@pytest.mark.parametrize("name", ["q-learning", "linear"])
def test_the_command_saves_a_learner_that_explains_itself(name):
    run = CliRunner().invoke
    done = run(app, ["textbook", name, "--episodes", "500", "--seats", "1", "--out", "plain.csv"])
    assert "onesuit table --agent plain.csv --seat 1 --seats 1" in done.output
    assert onesuit.load_agent("plain.csv").episodes == 500
    why = run(app, ["explain", "--agent", "plain.csv", "--seats", "1", "T 9 6"])
    assert "hard 16 against the dealer's 9" in why.output
