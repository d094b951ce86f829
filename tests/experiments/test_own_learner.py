"""A copy of a textbook learner, edited as a student would."""

import csv
import random
import shutil
import threading
import warnings
from pathlib import Path

import pytest
from typer.testing import CliRunner

import onesuit
from onesuit import AgentError, FileError, OnesuitError, OnesuitWarning, Rules, Table
from onesuit.agents.base import NeverDouble
from onesuit.agents.loading import code_in
from onesuit.agents.own.capture import capture
from onesuit.blackjack.round import ACTIONS
from onesuit.cli.app import app
from onesuit.experiments import textbook
from onesuit.explain.calculations import calculation
from onesuit.explain.concepts import concepts_for
from onesuit.explain.kinds import kind_of
from onesuit.explain.wording import load_data
from onesuit.learning.linear.model import Linear
from tests.support.helpers import DATA, short_curves  # noqa: F401
from tests.support.quizzed import SEATING

pytestmark = pytest.mark.filterwarnings("error::onesuit.OnesuitWarning")
SIXTEEN = Table.from_position(Rules(), "T 6", "9").observe()
FLIPPED = ("SCALE * (now - usual)", "SCALE * (usual - now)")
FEATURES = """
LIMIT = 12

def is_stiff(total):
    return total >= LIMIT

def state(seen):
    return is_stiff(seen.total), seen.can_double

def unrelated():
    return 1
"""


def edit(path, *changes):
    text = Path(path).read_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    Path(path).write_text(text)
    return str(path)


def copied(name, *changes, to="mine.py"):
    textbook.copy_textbook(name, Path(to))
    return edit(to, *changes)


def scores(*agents):
    return [result.ev_per_round for result in onesuit.evaluate(agents, games=40)]


def test_the_command_copies_the_file_and_never_over_another():
    run = CliRunner().invoke
    done = run(app, ["textbook", "linear", "--copy", "mine.py"])
    assert "onesuit train --algorithm mine.py" in done.output
    assert Path("mine.py").read_bytes() == textbook.source_of("linear").read_bytes()
    assert "mine-2.py" in str(run(app, ["textbook", "q-learning", "--copy", "mine.py"]).exception)
    assert "LinearLearner" in Path("mine.py").read_text()
    assert "end in .py" in str(run(app, ["textbook", "linear", "--copy", "mine.txt"]).exception)
    done = run(app, ["train", "--algorithm", "mine.py", "--episodes", "50", "--curve", "c.png"])
    assert "Trained mine.py for 50 episodes" in done.output
    done = run(app, ["train", "--resume", "mine.csv", "--episodes", "5", "--json"])
    assert '"total_episodes": 55' in done.output


def test_with_the_features_sign_flipped_it_plays_by_those_features_and_scores_the_same():
    for file in copied("linear", to="same.py"), copied("linear", FLIPPED):
        onesuit.train(algorithm=file, episodes=1500).save(f"{file}.csv")
    same, flipped = (onesuit.load_agent(f"{name}.py.csv") for name in ("same", "mine"))
    key, weights = next(iter(same.learned.memory["weights"].items()))
    assert flipped.learned.memory["weights"][key][1:] == [-weight for weight in weights[1:]]
    first, second, standing = scores(same, flipped, lambda seen: "stand")
    assert first == second != standing


@pytest.mark.parametrize("name", textbook.RELEASED)
def test_the_textbooks_fingerprints_are_up_to_date(name):
    assert capture(textbook.source_of(name), True).fingerprint == textbook.RELEASED[name]


def test_the_textbook_edited_in_place_plays_by_its_own_code(monkeypatch):
    assert isinstance(textbook.train_textbook("linear", Rules(), 1, 5).learned, Linear)
    file = Path(copied("linear", ("GAMMA = 1.0", "GAMMA = 0.8")))
    monkeypatch.setattr(textbook, "source_of", lambda name: file)
    agent = textbook.train_textbook("linear", Rules(), 1, 5)
    agent.save("mine.csv")
    assert onesuit.load_agent("mine.csv").learned.constants["GAMMA"] == "0.8"
    assert "gamma=1" not in Path("mine.csv").read_text()


OWN_STATE = (
    'FEATURES = "hi-lo"',
    "def FEATURES(seen):\n    return seen.total, f'={seen.soft}', seen.can_double\n#",
)
ARRAYS = [
    ("import random", "import random\nimport numpy as np"),
    ("defaultdict(float)", "defaultdict(lambda: np.zeros(3))"),
    ("self.q[state, action]", "self.q[state][action]"),
    ("self.q[next_state, self.best_action(next_state)]", "max(self.q[next_state][:2])"),
]
ONE_BIG_ARRAY = [
    ("import random", "import random\nimport numpy as np"),
    ("defaultdict(float)", "np.zeros((22, 2, 2, 11, 41, 3))"),
    ("self.q[state, action]", "self.q[state][action]"),
    ("self.q[next_state, self.best_action(next_state)]", "max(self.q[next_state][:2])"),
]

GLOBAL = [("GAMMA = 1.0", "Q = defaultdict(float)\nGAMMA = 1.0"), ("self.q[", "Q[")]
IN_THE_CLASS = [
    ("class QLearner:", "class QLearner:\n    Q = defaultdict(float)"),
    ("self.q[", "QLearner.Q["),
]
IN_A_HELPER = [("import random", "import random\nimport helper"), ("self.q[", "helper.Q[")]
TWO_IN_A_LIST = [
    ("defaultdict(float)", "[defaultdict(float), defaultdict(float)]"),
    ("self.q[", "self.q[1]["),
]
NESTED_AND_LATE = [
    ("self.q[state, action]", "self.q[state][action]"),
    ("self.q[next_state, self", "self.q[next_state][self"),
    ("defaultdict(float)", "defaultdict(lambda: [0, 0, 0])"),
    ("        for episode in", "        self.q = defaultdict(lambda: defaultdict(float))\n"
     "        self.log = {'all': [-float('inf'), *range(30_000)]}\n        for episode in"),
]  # fmt: skip
OWN_CLASSES = [
    ("import random", "import random\nfrom helper import Box\nfrom math import nan"),
    ("self.seed = seed", "self.seed = seed; self.box = Box(self); self.tool = object()"),
    ("self.q[", "self.box.q["),
]
THROUGH_A_CLOSURE = [
    ("self.seed = seed", "self.seed = seed; q = self.q; self.get = lambda *key: q[key]"),
    ("lambda action: self.q[state, action]", "lambda action: self.get(state, action)"),
]
HELPER = """
from collections import defaultdict
Q = defaultdict(float)
class Box:
    def __init__(self, owner):
        self.q, self.owner = defaultdict(float), owner
"""
EDITS = {
    "the row": ("linear", [("min(sum(drawable) // 3, 2)", "'ε=' if sum(drawable) < 4 else None")]),
    "the state": ("q-learning", [OWN_STATE]),
    "no values": ("q-learning", [("def values(", "def stand_value(")]),
    "arrays": ("q-learning", ARRAYS),
    "one big array": ("q-learning", ONE_BIG_ARRAY),
    "a global": ("q-learning", GLOBAL),
    "a class attribute": ("q-learning", IN_THE_CLASS),
    "a helper's global": ("q-learning", IN_A_HELPER),
    "two defaultdicts in a list": ("q-learning", TWO_IN_A_LIST),
    "nested defaultdicts and long lists": ("q-learning", NESTED_AND_LATE),
    "own classes": ("q-learning", OWN_CLASSES),
    "a closure": ("q-learning", THROUGH_A_CLOSURE),
}


@pytest.fixture
def one_point(monkeypatch):
    monkeypatch.setattr("onesuit.learning.training.run.checkpoints", lambda at, more: [at + more])


@pytest.mark.usefixtures("one_point")
@pytest.mark.parametrize("case", EDITS)
def test_with_its_code_deleted_the_saved_learner_plays_as_the_one_that_trained(case, monkeypatch):
    name, changes = EDITS[case]
    Path("helper.py").write_text(HELPER)
    trained = []  # The very object that trained, which saving has never touched.
    monkeypatch.setattr(onesuit, "trained", trained, raising=False)
    hands_over = ("        for episode in", "        __import__('onesuit').trained.append(self)\n")
    file = copied(name, (hands_over[0], hands_over[1] + hands_over[0]), *changes)
    onesuit.train(algorithm=file, episodes=400).save("mine.csv")
    Path("mine.py").unlink()
    Path("helper.py").unlink()
    loaded = onesuit.load_agent("mine.csv")
    direct, from_file, standing = scores(
        lambda seen: trained[0].best_action(loaded.learned.state(seen)), loaded, lambda seen: 0
    )
    assert direct == from_file != standing
    assert max(map(len, Path("mine.csv").read_text().splitlines())) < 32_767


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (
            [
                ("import random", "import random, types, argparse"),
                ("self.seed = seed", "self.seed = seed; self.net = argparse.Namespace(q=self.q)"),
                (
                    "        for episode in",
                    "        self.net.q = self.q.copy()\n        for episode in",
                ),
                ("self.q[", "self.net.q["),
            ],
            r"the Namespace in self\.net cannot be saved",
        ),
        (
            [
                ("GAMMA = 1.0", "def q(kept=defaultdict(float)): return kept\nGAMMA = 1.0"),
                ("self.q[", "q()["),
            ],
            "as in a closure",
        ),
        (
            [("GAMMA = 1.0", "GAMMA = float(open('gamma.txt').read())")],
            "source alone.*FileNotFound",
        ),
    ],
)
def test_what_cannot_be_saved_is_named_long_before_the_end(changes, cause):
    Path("gamma.txt").write_text("1")
    with pytest.raises(AgentError, match=cause):
        onesuit.train(algorithm=copied("q-learning", *changes), episodes=10**6)


@pytest.mark.usefixtures("one_point")
def test_ties_that_are_broken_at_random_are_no_difference():
    noisy = (
        "key=lambda action: self.q[state, action]",
        "key=lambda a: (self.q[state, a], random.random())",
    )
    assert onesuit.train(algorithm=copied("q-learning", noisy), episodes=150).episodes == 150


def test_its_own_choice_plays_whatever_its_values_and_only_legally():
    file = copied("linear", ("return values.index(max(values))", "return 2"))
    agent = onesuit.train(algorithm=file, episodes=20)
    after_a_hit = Table.from_position(Rules(), "T 2 3", "9").observe()
    assert (agent.act(SIXTEEN), agent.act(after_a_hit)) == ("double", "hit")
    assert NeverDouble(agent).act(SIXTEEN) != "double"


@pytest.mark.usefixtures("one_point")
def test_a_file_from_elsewhere_runs_its_code_only_once_it_is_trusted(monkeypatch, tmp_path):
    leaves_a_mark = f"import random\nopen({str(tmp_path / 'ran')!r}, 'w').close()"
    script = "class QLearner:", "if __name__ == '__main__':\n    import torch\nclass QLearner:"
    file = copied("q-learning", ("import random", leaves_a_mark), script, *ARRAYS)
    Path("class").mkdir()
    onesuit.train(algorithm=file, episodes=200).save("class/sent.csv")
    at_home = scores("class/sent.csv")
    monkeypatch.setenv("ONESUIT_HOME", "another machine")
    (tmp_path / "ran").unlink()
    assert code_in(Path("class/sent.csv")).libraries == code_in(Path(file)).libraries == {"numpy"}
    with pytest.raises(AgentError, match=r"onesuit trust .*sent.csv"):
        onesuit.load_agent("class/sent.csv")
    with pytest.raises(AgentError, match="onesuit trust"):
        onesuit.train(resume="class/sent.csv", episodes=1)
    assert not (tmp_path / "ran").exists()
    shutil.move("mine.py", "renamed.py")
    assert scores("class/sent.csv+renamed.py") == at_home
    assert not onesuit.tournament("class", games=2).left_out
    assert onesuit.tournament(["class/sent.csv", "basic"], games=2).left_out
    assert "may now run mine.py" in CliRunner().invoke(app, ["trust", "class/sent.csv"]).output
    assert scores("class/sent.csv") == at_home


@pytest.mark.usefixtures("one_point")
def test_resuming_goes_on_with_the_saved_code_unless_new_code_is_named():
    def trained(*options):
        done = CliRunner().invoke(app, ["train", "--episodes", "5", *options])
        assert done.exit_code == 0, done.exception
        return onesuit.load_agent("mine.csv").learned

    trained("--algorithm", copied("linear", ("self.seed = seed", "self.seed = seed; self.a = 1")))
    edit("mine.py", ("self.a = 1", "self.a = 2"))
    assert trained("--resume", "mine.csv").player.object.a == 1
    assert not Path("mine-earlier.csv").exists()
    with pytest.warns(OnesuitWarning, match="other code"):
        anew = trained("--resume", "mine.csv", "--algorithm", "mine.py")
    assert (anew.player.object.a, anew.episodes) == (2, 15)
    assert onesuit.load_agent("mine-earlier.csv").learned.player.object.a == 1
    edit("mine.py", ('"composition"  #', '"total"  #'))
    with pytest.raises(OnesuitError, match="other FEATURES"), pytest.warns(OnesuitWarning):
        onesuit.train(resume="mine.csv", algorithm="mine.py")


def through_a_spreadsheet(change):
    rows = list(csv.reader(Path("mine.csv").read_text().splitlines()))
    with Path("changed.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=";").writerows(change(rows))
    return onesuit.load_agent("changed.csv").learned


@pytest.mark.usefixtures("one_point")
def test_after_a_spreadsheet_it_plays_the_same_or_is_refused():
    agent = onesuit.train(algorithm=copied("linear"), episodes=30)
    agent.save("mine.csv")
    assert repr(through_a_spreadsheet(sorted).memory["weights"]) == repr(
        agent.learned.memory["weights"]
    )
    with pytest.raises(FileError, match=r"change rows=\d+ in its first row"):
        through_a_spreadsheet(lambda rows: rows[:-1])
    with pytest.raises(FileError, match="delete checksum="):
        through_a_spreadsheet(lambda rows: [[c.replace("|1|", "|2|") for c in r] for r in rows])
    with pytest.raises(FileError, match=r"copy of mine\.py has been changed"):
        through_a_spreadsheet(lambda rows: [r for r in rows if "GAMMA = " not in r[0]])


@pytest.mark.usefixtures("one_point")
def test_a_table_holds_its_features_with_their_neighbours():
    Path("lib").mkdir()
    Path("lib/__init__.py").write_text("from .rules import is_stiff")
    Path("lib/rules.py").write_text(FEATURES)
    Path("f.py").write_text("def state(seen):\n import lib\n return (+lib.is_stiff(seen.total),)")
    agent = onesuit.train(features="f.py:state", episodes=200)
    agent.save("mine.csv")
    shutil.rmtree("lib")
    Path("f.py").unlink()
    assert len(set(scores(agent, "mine.csv"))) == 1
    with pytest.raises(FileError, match="'-1' has lost its brackets"):
        through_a_spreadsheet(lambda rows: [[c.replace("[(1)]", "-1") for c in r] for r in rows])


def test_features_that_remember_earlier_calls_are_refused():
    Path("f.py").write_text(
        "IDS = {}\ndef state(seen): return IDS.setdefault(seen.total, len(IDS))"
    )
    with pytest.raises(AgentError, match="other states once loaded"):
        onesuit.train(features="f.py:state", episodes=10**6)


def test_in_a_state_never_met_the_table_shows_the_charts_action_and_evaluate_does_not():
    agent = onesuit.train(algorithm=copied("q-learning"), episodes=0)
    advice = onesuit.advise(Table.from_position(Rules(), "2 4", "9"), agent=agent)
    assert (advice.action, "never met" in advice.note) == ("hit", True)
    results = onesuit.evaluate({"mine": agent, "stands": lambda seen: "stand"}, games=5)
    assert results[0].ev_per_round == results[1].ev_per_round
    assert results.never_met == {"mine": 1}
    assert "100.00% of its decisions" in str(results)


def test_a_study_never_mixes_trials_from_before_and_after_an_edit():
    def tuned(**more):
        return onesuit.tune(
            features="f.py:state", trials=1, episodes=5, games=2, storage="sqlite:///s.db", **more
        )

    Path("f.py").write_text(FEATURES)
    assert [len(tuned()), len(tuned()), len(tuned(study="named"))] == [1, 2, 1]
    edit("f.py", ("LIMIT = 12", "LIMIT = 13"))
    with pytest.warns(OnesuitWarning, match=r"f\.py:state has been edited"):
        assert [len(tuned()), len(tuned())] == [1, 2]
    with pytest.raises(OnesuitError, match=r"f\.py:state has been edited.*--study"):
        tuned(study="named")


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        (("GAMMA = 1.0", "GAMMA = "), {}, "Cannot import mine.py: SyntaxError"),
        (("target = reward", "target = rewrad"), {}, r"NameError.*mine\.py, line \d+"),
        (("def train(", "def learn("), {}, "no class with the methods"),
        (("return self.best_action(state)", "return 7"), {}, "chose 7"),
        (("alpha * td_error", "float('nan')"), {}, "self.q in mine.py cannot be saved.*diverged"),
        (('"hi-lo"', '"hilo"'), {}, "features must be one of"),
        (("", ""), {"gamma": 0.9}, "Change gamma there"),
        (("", ""), {"features": "total"}, "Set FEATURES there"),
        (("", ""), {"trace": 1}, "--trace is for"),
    ],
)
def test_what_is_wrong_with_it_is_named(change, options, cause):
    with pytest.raises(OnesuitError, match=cause):
        onesuit.train(algorithm=copied("q-learning", change), episodes=50, **options)


@pytest.mark.parametrize(("loop", "episodes"), [("range(7)", 7), ("range(10**9)", 30)])
def test_its_loop_may_end_early_and_is_ended_if_it_runs_on(loop, episodes):
    file = copied("q-learning", ("range(episodes)", loop))
    before = set(threading.enumerate())
    assert onesuit.train(algorithm=file, episodes=30).episodes == episodes
    for thread in set(threading.enumerate()) - before:
        thread.join(5)
        assert not thread.is_alive()


@pytest.mark.parametrize(
    ("old", "new"),
    [(",0)", ",__import__('os'))"), ("\nvisits,", "\n__class__,"), ("\nq,", "\nq,1,")],
)
def test_a_damaged_file_is_refused_with_its_line(old, new):
    text = (DATA / "formats" / "own-learner-1.csv").read_text().replace(", 0)", ",0)")
    assert old in text
    Path("mine.csv").write_text(text.replace(old, new, 1))
    with pytest.raises(FileError, match=r"mine.csv, line \d+"), warnings.catch_warnings():
        onesuit.load_agent(f"mine.csv+{copied('q-learning')}")


def oral(name, *changes):
    agent = onesuit.train(algorithm=copied(name, *changes), episodes=1)
    agent.save("mine.csv")
    agent = onesuit.load_agent("mine.csv")
    said = {q.key: q for q in concepts_for(agent, SEATING)}
    return agent.learned, said


@pytest.mark.usefixtures("one_point")
@pytest.mark.parametrize("name", load_data("textbook.toml"))
def test_an_unedited_copy_has_the_textbooks_answers_and_an_update_to_work_out(name):
    learned, said = oral(name.replace("_", "-"), ("GAMMA = 1.0", "GAMMA = 0.9"))
    assert "with GAMMA = 0.9" in said["own-update"].answer
    assert "but for GAMMA." in said["own-changes"].answer
    assert not any("I changed" in q.answer for key, q in said.items() if key.startswith("own-"))
    made = calculation(kind_of(learned).sums()["update-sum"], SEATING, True, random.Random(0))
    assert "γ = 0.9" in made.question


@pytest.mark.usefixtures("one_point")
def test_a_changed_function_is_shown_beside_the_original_with_a_real_step():
    learned, said = oral("q-learning", ("alpha * td_error", "alpha * td_error / 4  # {a quarter}"))
    answer = said["own-update"].answer
    assert "-    self.q[state, action] += alpha * td_error\n" in answer
    assert "+    self.q[state, action] += alpha * td_error / 4  # {a quarter}" in answer
    step = learned.last_step
    assert step.reward != 0
    assert f"{ACTIONS[step.action]} 0.000000 → {step.reward / 4:.6f}" in answer
    assert "ε-greedy" in said["own-choose"].answer
    assert "update-sum" not in kind_of(learned).sums()
    assert "Mine is off-policy" not in said["on-off-policy"].answer


@pytest.mark.usefixtures("one_point")
def test_a_class_without_values_is_told_which_states_it_never_met():
    changes = ("def values(", "def unused("), ('"hi-lo"', '"total"')
    onesuit.train(algorithm=copied("q-learning", *changes), episodes=100).save("mine.csv")
    assert 0.3 < onesuit.evaluate("mine.csv", games=20).never_met["mine.csv"] < 0.9
