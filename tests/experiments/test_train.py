import csv
import operator
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

import onesuit
from onesuit import AgentError, Observation, OnesuitError, Rules, Table
from onesuit.blackjack.charts import ALL_BASIC
from onesuit.blackjack.counting import SYSTEMS
from onesuit.explain.why import explain
from tests.support.helpers import DATA, short_curves  # noqa: F401

pytestmark = pytest.mark.filterwarnings("ignore::onesuit.OnesuitWarning")
OWN_CODE = """
def features(seen):
    return seen.total, seen.soft, seen.can_double, seen.up_card

def q_learning(step):
    target = step.reward + step.gamma * max(step.next_values, default=0)
    return step.value + step.alpha * (target - step.value)
"""


def test_a_curve_starts_where_it_knows_nothing():
    agent = onesuit.train(seat=1, episodes=20_000)
    first, last = agent.curve[0], agent.curve[-1]
    always_stands = onesuit.evaluate(lambda _: "stand", games=300)[0]
    assert (first.episodes, first.epsilon, last.episodes) == (0, 1, 20_000)
    assert first.ev_per_round == pytest.approx(always_stands.ev_per_round, abs=0.06)
    assert last.ev_per_round > first.ev_per_round + 0.05
    assert agent.curve.to_records()[0]["episodes"] == 0
    assert len(agent.curve.plot([always_stands]).axes) == 3
    assert agent.plot_policy()._repr_png_().startswith(b"\x89PNG")


def test_own_features_and_an_own_rule_learn_just_what_the_built_in_ones_do():
    Path("mine.py").write_text(OWN_CODE)
    built_in = onesuit.train(features="total", episodes=1500, seat="any")
    own_rule = onesuit.train(
        algorithm="mine.py:q_learning", features="total", episodes=1500, seat="any"
    )
    assert own_rule.learned.rows == built_in.learned.rows
    own = onesuit.train(features="mine.py:features", episodes=1500, seat="any").learned
    assert sorted(own.rows.values()) == sorted(built_in.learned.rows.values())


def test_a_file_holds_its_features_and_its_rule():
    Path("mine.py").write_text(OWN_CODE)
    agent = onesuit.train(algorithm="mine.py:q_learning", features="mine.py:features", episodes=300)
    agent.save("own.csv")
    named = onesuit.load_agent("own.csv+mine.py:features")
    Path("mine.py").unlink()
    results = onesuit.evaluate([agent, named, "own.csv"], games=10)
    assert len({result.ev_per_round for result in results}) == 1
    assert onesuit.train(resume="own.csv", episodes=5).episodes == 305


def test_a_function_from_python_is_saved_with_only_what_it_uses():
    limit = 12

    def is_stiff(total):
        return Fraction(total) >= limit

    onesuit.train(features=lambda seen: is_stiff(seen.total), episodes=50).save("own.csv")
    loaded = onesuit.load_agent("own.csv").learned
    assert loaded.code["features"].imports == {"fractions"}
    assert loaded.state(Table.from_position(Rules(), "T 2", "9").observe()) == "1"


def test_a_function_with_no_source_is_only_named():
    features = operator.attrgetter("total")
    with pytest.warns(onesuit.OnesuitWarning, match="only names it"):
        onesuit.train(features=features, episodes=50).save("own.csv")
    assert onesuit.load_agent("own.csv").episodes == 50
    shutil.copy("own.csv", "sent.csv")
    with pytest.raises(AgentError, match=r"sent.csv\+FILE.py:NAME"):
        onesuit.load_agent("sent.csv")
    assert onesuit.load_agent("sent.csv", features=features).episodes == 50


def test_an_agent_resumes_with_its_own_rule_and_opponents():
    first = onesuit.train(
        algorithm=lambda step: step.final_reward, opponents=onesuit.train(episodes=0), episodes=5
    )
    again = onesuit.train(resume=onesuit.train(resume=first, episodes=5), episodes=5)
    assert (again.episodes, again.learned.earlier) == (15, [])
    again.save("q.csv")
    with pytest.raises(AgentError, match="Name this learner's opponents again"):
        onesuit.train(resume="q.csv", episodes=5)


def test_a_moved_function_is_known_by_its_name_and_another_is_warned_of():
    Path("mine.py").write_text(OWN_CODE)
    agent = onesuit.train(algorithm="mine.py:q_learning", features="mine.py:features", episodes=0)
    agent.save("own.csv")
    assert onesuit.train(resume="own.csv", algorithm="./mine.py:q_learning", episodes=0)
    with pytest.warns(onesuit.OnesuitWarning, match=r"learned with other code"):
        onesuit.load_agent("own.csv", features=lambda seen: 0)


@pytest.mark.parametrize("algorithm", ["q-learning", "linear"])
def test_a_file_that_was_cut_short_is_told_so(algorithm):
    onesuit.train(algorithm=algorithm, episodes=5).save("q.csv")
    text = Path("q.csv").read_text()
    for end, cause in [(100, "lost its row of column names"), (-8, "was cut short")]:
        Path("q.csv").write_text(text[:end])
        with pytest.raises(onesuit.FileError, match=cause):
            onesuit.load_agent("q.csv")


def test_any_kind_of_number_or_truth_is_saved_so_that_it_loads():
    onesuit.train(alpha=Fraction(1, 2), gamma=True, double=0, episodes=0).save("q.csv")
    hyper = onesuit.load_agent("q.csv").learned.hyperparameters
    assert (hyper.alpha, hyper.gamma, hyper.double) == (0.5, 1, False)


def test_a_notebooks_function_saves_loads_advises_and_explains():
    onesuit.train(features=lambda seen: f"={seen.total}", episodes=2000).save("own.csv")
    table = Table.from_position(Rules(), "T T", "9")
    assert onesuit.advise(table, agent="own.csv").action == "stand"
    text = explain(onesuit.load_agent("own.csv"), table.observe(), ALL_BASIC).as_text(200)
    assert "gives '=20'" in text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"algorithm": "q-lerning"}, "algorithm must be one of"),
        ({"count": "1 2 3"}, "ten whole numbers"),
        ({"count": "zen", "features": "total"}, "have no count"),
        ({"seat": "all"}, "or any"),
        ({"rules": "sarsa"}, "rules must be a Rules"),
        ({"double": "no"}, "True or False"),
        ({"features": lambda seen: [seen.total]}, "cannot be a state"),
        ({"features": lambda seen: 1 / 0}, "ZeroDivisionError"),
        ({"algorithm": lambda step: None}, "must return the new value"),
        ({"algorithm": "linear", "features": lambda seen: 0}, "always composition"),
    ],
)
def test_bad_arguments_are_named(options, cause):
    with pytest.raises(OnesuitError, match=cause):
        onesuit.train(episodes=10, **options)


def test_a_counting_system_is_its_tags():
    by_name = onesuit.train(count="Omega II", episodes=5000)
    by_tags = onesuit.train(count=SYSTEMS["omega-ii"], episodes=5000)
    assert by_name.learned.rows == by_tags.learned.rows
    by_tags.save("q.csv")
    seen = Table.from_position(Rules(), "T 6", "9", "4 5").observe()
    text = explain(onesuit.load_agent("q.csv"), seen, ALL_BASIC).as_text(200)
    assert "The running count is +3." in text  # 2 + 2 + 2, less 2 and 1.


def test_advice_follows_the_files_own_row_and_never_passes_off_a_borrowed_value():
    rules = Rules(seats=1, suits=4)
    agent = onesuit.train(rules, features="total", double=False, episodes=100)
    agent.save("q.csv")
    rows = {(r[0], r[1]): r[2:] for r in csv.reader(Path("q.csv").open()) if r[0][:5] == "hard "}  # noqa: SIM115
    own = 0
    for low in range(2, 11):
        for up_card in "23456789TA":
            seen = Table.from_position(rules, f"T {low}", up_card).observe()
            lead = explain(agent, seen, ALL_BASIC).lead
            if row := rows.get((f"hard {10 + low}", up_card)):
                assert agent.act(seen) == ("hit" if float(row[1]) > float(row[0]) else "stand")
                assert ("has learned" in lead) == ("0" not in row[2:]) != ("never tried" in lead)
                own += 1
            else:
                assert "I borrow" in lead
                assert "has learned" not in lead
    assert 20 < own < 90


def test_resuming_notes_the_earlier_hyperparameters_and_leaves_the_agent_alone():
    first = onesuit.train(episodes=200)
    onesuit.train(resume=first, epsilon=0.1, episodes=50).save("q.csv")
    loaded = onesuit.load_agent("q.csv")
    assert (first.episodes, loaded.episodes, loaded.learned.hyperparameters.epsilon) == (
        200,
        250,
        0.1,
    )
    assert loaded.learned.earlier == ["up to episode 200: epsilon=1.0"]


def test_any_agent_can_be_an_opponent():
    basic = onesuit.load_agent("basic")
    compiled, asked = (
        onesuit.train(seat=3, opponents=opponent, episodes=300).learned
        for opponent in (basic, lambda seen: basic.act(seen))
    )
    assert compiled.rows == asked.rows
    network = onesuit.train(seat=3, opponents=DATA / "formats" / "network-1.npz", episodes=300)
    assert network.learned.rows != compiled.rows


def annotated_state(seen: Observation):
    return seen.total


def test_a_saved_function_imports_only_public_names():
    onesuit.train(features=annotated_state, episodes=10).save("mine.csv")
    assert "from onesuit import Observation" in Path("mine.csv").read_text()
    assert "onesuit.blackjack" not in Path("mine.csv").read_text()
