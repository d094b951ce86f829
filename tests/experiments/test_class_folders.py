"""A tournament of students' files, as they really hand them in."""

import copy
import sys
from pathlib import Path

import pytest

import onesuit
from onesuit import AgentError, Rules, Table
from tests.support.helpers import short_curves  # noqa: F401

SEEN = Table.from_position(Rules(seats=1), "T 6", "9").observe()
STANDS = "def agent(seen): return 'stand'"
HERE = "import sys, pathlib\nhere = pathlib.Path(__file__).parent\n"


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


@pytest.mark.parametrize(
    ("agent", "helper"),
    [
        ("import helper\ndef agent(seen): return helper.PLAY", "helper.py"),
        ("def agent(seen):\n import helper\n return helper.PLAY", "helper.py"),
        ("import late\nagent = late.play", "helper.py"),
        (
            "import importlib\nagent = lambda seen: importlib.import_module('helper').PLAY",
            "helper.py",
        ),
        ("def agent(seen):\n from helper import PLAY\n return PLAY", "helper/__init__.py"),
        ("def agent(seen):\n from parts.helper import PLAY\n return PLAY", "parts/helper.py"),
        (
            HERE + "sys.path.insert(0, str(here / 'lib'))\nimport late\nagent = late.play",
            "lib/helper.py",
        ),
    ],
)
def test_each_agent_gets_its_own_helper_whenever_it_imports_it(agent, helper):
    late = "def play(seen):\n import helper\n return helper.PLAY"
    for student, play in (("anna", "stand"), ("bob", "hit")):
        files = {"agent.py": agent, helper: f"PLAY = {play!r}", "late.py": late}
        write({f"{student}/{name}": text for name, text in files.items()})
    anna, bob = map(onesuit.load_agent, ("anna/agent.py", "bob/agent.py"))
    assert [each.act(SEEN) for each in (anna, bob, anna, bob)] == ["stand", "hit"] * 2


def test_a_helper_keeps_its_state_and_is_lent_to_nobody():
    counts = "def agent(seen):\n import helper\n helper.calls += 1\n return helper.calls % 2"
    write({"anna/agent.py": counts, "anna/helper.py": "calls = 0", "bob/agent.py": counts})
    anna, bob = map(onesuit.load_agent, ("anna/agent.py", "bob/agent.py"))
    assert anna.act(SEEN) == "hit"
    with pytest.raises(AgentError, match="No module named 'helper'"):
        bob.act(SEEN)
    assert copy.deepcopy(anna).act(SEEN) == "stand"


def test_a_learners_features_get_their_own_helper_beside_an_opponents():
    state = "def state(seen):\n import helper\n return helper.STATE"
    write({"anna/mine.py": state, "anna/helper.py": "STATE = 1"})
    write({"bob/agent.py": f"import helper\n{STANDS}", "bob/helper.py": ""})
    learner = onesuit.train(features="anna/mine.py:state", opponents="bob/agent.py", episodes=20)
    assert learner.episodes == 20


def test_a_neighbour_comes_before_the_teachers_module_but_not_before_a_library(monkeypatch):
    agent = "import marks, colorsys, segno\nagent = lambda seen: marks.PLAY"
    write({"marks.py": "PLAY = 'stand'", "anna/marks.py": "PLAY = 'hit'", "anna/agent.py": agent})
    write({"anna/colorsys.py": "1 / 0", "anna/segno.py": "1 / 0", "bob/agent.py": STANDS})
    monkeypatch.syspath_prepend(Path.cwd())
    teachers = __import__("marks")
    assert onesuit.load_agent("anna/agent.py").act(SEEN) == "hit"
    onesuit.load_agent("bob/agent.py")
    assert sys.modules.pop("marks") is teachers


def test_everything_in_a_class_folder_plays_or_is_named():
    playing = ["anna/agent.py", "bob/one.py", "bob/two.py", "carl/project/agent.py", "dana.py"]
    others = ["anna/helper.py", "eve.ipynb", "fred/chart.xlsx"]
    hidden = [".DS_Store", "anna/__pycache__/helper.pyc", "__MACOSX/anna/agent.py"]
    write({f"class/{name}": STANDS for name in [*playing, *others, *hidden, "a/b/c/d/agent.py"]})
    Path("class/gus").mkdir()
    ranking = onesuit.tournament("class", games=2)
    assert sorted(each.agent for each in ranking) == playing
    assert sorted(ranking.passed_over) == ["a/b/c/d", *others, "gus"]
    assert "It is taken to belong to anna/agent.py." in str(ranking)
    with pytest.raises(AgentError, match=r"has no \.py"):
        onesuit.tournament("class/fred", games=2)


def test_files_of_one_name_in_two_folders_are_told_apart():
    write({"anna/agent.py": STANDS, "bob/agent.py": STANDS})
    ranking = onesuit.tournament(["anna", "bob/"], games=2)
    assert {each.agent for each in ranking} == {"anna/agent.py", "bob/agent.py"}


RAISES = "def {}(self, *_): raise KeyError('oops')"
BROKEN = {
    "lookup": f"class Agent:\n {RAISES.format('__getattr__')}",
    "everything": f"class Agent:\n {RAISES.format('__getattribute__')}\nagent = Agent()",
    "prop": f"class Agent:\n @property\n {RAISES.format('act')}",
    "module": RAISES.format("__getattr__"),
    "meta": f"class _M(type):\n {RAISES.format('__getattr__')}\nclass Mine(metaclass=_M): pass",
    "index": f"class _A:\n {RAISES.format('__index__')}\nagent = lambda seen: _A()",
    "shown": f"class _A:\n {RAISES.format('__repr__')}\nagent = lambda seen: _A()",
    "cancelled": "import asyncio\ndef agent(seen): raise asyncio.CancelledError",
    "base": "raise BaseException('no')",
}


def test_no_entry_can_end_the_tournament_by_raising():
    write({f"class/{name}.py": code for name, code in BROKEN.items()})

    class Settings:
        def __getattr__(self, name):
            return {}[name]

    class Plays(Settings):
        def act(self, seen):
            return "stand"

    ranking = onesuit.tournament(["class", Settings(), Plays()], games=2)
    assert [each.agent for each in ranking] == ["Plays"]
    assert ranking.left_out.keys() == {"Settings", *(f"{name}.py" for name in BROKEN)}
    assert "KeyError('oops')" in ranking.left_out["lookup.py"]


def test_ctrl_c_in_an_agent_is_not_its_fault():
    def interrupted(seen):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        onesuit.tournament([interrupted, "basic"], games=2)
