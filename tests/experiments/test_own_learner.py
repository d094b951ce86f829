"""A copy of a textbook learner, edited as a student would."""

import shutil
import threading
import warnings
from pathlib import Path

import pytest
from typer.testing import CliRunner

import onesuit
from onesuit import AgentError, FileError, OnesuitError, OnesuitWarning, Rules, Table
from onesuit.agents.base import NeverDouble
from onesuit.agents.own.fingerprints import fingerprint
from onesuit.agents.own.importing import code_from
from onesuit.cli.app import app
from onesuit.experiments import textbook
from onesuit.learning.linear.model import Linear
from tests.support.helpers import DATA, short_curves  # noqa: F401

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
    key, weights = next(iter(same.learned.attributes["weights"].items()))
    assert flipped.learned.attributes["weights"][key][1:] == [-weight for weight in weights[1:]]
    first, second, standing = scores(same, flipped, lambda seen: "stand")
    assert first == second != standing


@pytest.mark.parametrize("name", textbook.RELEASED)
def test_the_textbooks_fingerprints_are_up_to_date(name):
    assert fingerprint(code_from(textbook.source_of(name), True)) == textbook.RELEASED[name]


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


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("linear", [("return [1.0] +", "return [1.0, count / 13] +")]),
        ("linear", [("min(sum(drawable) // 3, 2)", "'few' if sum(drawable) < 4 else None")]),
        ("q-learning", [OWN_STATE]),
        ("q-learning", [("def values(", "def unused(")]),
        ("q-learning", ARRAYS),
        ("q-learning", ONE_BIG_ARRAY),
    ],
    ids=["a feature", "the row", "the state", "no values", "arrays", "one big array"],
)
def test_whatever_is_edited_the_saved_learner_plays_as_the_one_that_trained(
    name, changes, monkeypatch
):
    monkeypatch.setattr("onesuit.learning.training.run.checkpoints", lambda done, more: [more])
    keeps_itself = (
        "        for episode in",
        "        type(self).trained = self\n        for episode in",
    )
    agent = onesuit.train(algorithm=copied(name, keeps_itself, *changes), episodes=400)
    agent.save("mine.csv")
    module = agent.learned.code["algorithm"]
    trained = getattr(module, "QLearner", getattr(module, "LinearLearner", None)).trained
    loaded = onesuit.load_agent("mine.csv")
    assert loaded.learned.attributes == agent.learned.attributes
    direct, from_file, standing = scores(
        lambda seen: trained.best_action(agent.learned.state(seen)), loaded, lambda seen: "stand"
    )
    assert direct == from_file != standing


def test_its_own_choice_plays_whatever_its_values_and_only_legally():
    file = copied("linear", ("return values.index(max(values))", "return 2"))
    agent = onesuit.train(algorithm=file, episodes=20)
    after_a_hit = Table.from_position(Rules(), "T 2 3", "9").observe()
    assert (agent.act(SIXTEEN), agent.act(after_a_hit)) == ("double", "hit")
    assert NeverDouble(agent).act(SIXTEEN) != "double"


def test_a_file_never_runs_the_code_that_it_names():
    file = copied("q-learning", ("import random", "import random\nopen('ran', 'w').close()"))
    onesuit.train(algorithm=file, episodes=200).save("mine.csv")
    shutil.copy("mine.csv", "sent.csv")
    Path("ran").unlink()
    with pytest.raises(AgentError, match=r"sent.csv\+FILE.py"):
        onesuit.load_agent("sent.csv")
    with pytest.raises(AgentError, match="add --algorithm"):
        onesuit.train(resume="sent.csv", episodes=1)
    assert not Path("ran").exists()
    shutil.copy("mine.py", "renamed.py")
    assert len(set(scores("mine.csv", "sent.csv+renamed.py"))) == 1
    assert onesuit.train(resume="sent.csv", algorithm="renamed.py", episodes=1).episodes == 201


def test_an_edit_after_training_is_warned_of_but_not_a_comment():
    onesuit.train(algorithm=copied("linear"), episodes=5).save("mine.csv")
    edit("mine.py", ("GAMMA = 1.0", "GAMMA = 1.0  # For the oral."), ("The greedy", "My greedy"))
    onesuit.load_agent("mine.csv")
    edit("mine.py", FLIPPED)
    with pytest.warns(OnesuitWarning, match=r"mine\.py has been edited since mine\.csv was"):
        onesuit.evaluate("mine.csv", games=2)


@pytest.mark.parametrize(
    "change", [("LIMIT = 12", "LIMIT = 13"), (">=", ">"), ("can_double", "soft")]
)
def test_an_edit_to_a_features_function_or_to_what_it_uses_is_warned_of(change):
    Path("f.py").write_text(FEATURES)
    onesuit.train(features="f.py:state", episodes=5).save("mine.csv")
    edit("f.py", ("return 1", "return 2"))
    onesuit.load_agent("mine.csv")
    edit("f.py", change)
    with pytest.warns(OnesuitWarning, match=r"f\.py has been edited"):
        onesuit.load_agent("mine.csv")


def test_a_study_never_mixes_trials_from_before_and_after_an_edit():
    def tuned(**more):
        return onesuit.tune(
            features="f.py:state", trials=1, episodes=5, games=2, storage="sqlite:///s.db", **more
        )

    Path("f.py").write_text(FEATURES)
    assert [len(tuned()), len(tuned()), len(tuned(study="named"))] == [1, 2, 1]
    edit("f.py", ("LIMIT = 12", "LIMIT = 13"))
    with pytest.warns(OnesuitWarning, match=r"f\.py has been edited"):
        assert [len(tuned()), len(tuned())] == [1, 2]
    with pytest.raises(OnesuitError, match=r"f\.py has been edited.*--study"):
        tuned(study="named")


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        (("GAMMA = 1.0", "GAMMA = "), {}, "Cannot import mine.py: SyntaxError"),
        (("target = reward", "target = rewrad"), {}, r"NameError.*mine\.py, line \d+"),
        (("def train(", "def learn("), {}, "no class with the methods"),
        (("return self.best_action(state)", "return 7"), {}, "chose 7"),
        (("alpha * td_error", "float('nan')"), {}, "self.q in mine.py cannot be saved.*diverged"),
        (("self.seed = seed", "self.seed = seed; self.net = object()"), {}, "self.net"),
        (('"hi-lo"', '"hilo"'), {}, "features must be one of"),
        (("", ""), {"gamma": 0.9}, "Change gamma there"),
        (("", ""), {"features": "total"}, "Set FEATURES there"),
        (("", ""), {"trace": 1}, "--trace is for"),
    ],
)
def test_what_is_wrong_with_it_is_named(change, options, cause):
    with pytest.raises(OnesuitError, match=cause):
        onesuit.train(algorithm=copied("q-learning", change), episodes=50, **options)


def test_what_it_learns_outside_its_object_is_warned_of():
    file = copied(
        "q-learning", ("GAMMA = 1.0", "Q = defaultdict(float)\nGAMMA = 1.0"), ("self.q[", "Q[")
    )
    with pytest.warns(OnesuitWarning, match="changed the global Q"):
        onesuit.train(algorithm=file, episodes=5)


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
