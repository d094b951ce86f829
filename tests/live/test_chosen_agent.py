"""A game keeps the very agent that it began with. If that fails, the solver stands in."""

import json

import pytest

from onesuit.cli.inputs import saved_game_at
from onesuit.cli.options import GivenRules
from onesuit.live.adviser import Adviser
from onesuit.live.commands import Step, Submit
from onesuit.live.live_game import LiveGame
from onesuit.live.storage import catalogue
from onesuit.live.worker import InlineWorker
from onesuit.web.site.backend import Backend
from tests.support.live_table import ANY_AGENT, key

TWENTY = "T 2 3 4 5 9 T 6 7 8 A"  # The solver stands on it.
VERSION_3 = """# onesuit game version=3
# seats=5 suits=1 reshuffle=discards cut=0 deal=round-robin hit-soft-17=no dealer-first=no
# hole=second shortfall=new-deck clear-busts=no seat=1 rounds=20 agent=mine.csv opponents=basic
"""


def chart(action):
    hands = [f"hard {total}" for total in range(4, 22)] + [f"soft {n}" for n in range(12, 22)]
    rows = (",".join([hand, *action * 10]) for hand in hands)
    return "\n".join(["hand,2,3,4,5,6,7,8,9,10,A", *rows])


def script(action):
    word = {"H": "hit", "D": "double"}[action]
    return f"def agent(seen):\n    return {word!r}\n"


FILES = pytest.mark.parametrize(("name", "text"), [("mine.csv", chart), ("mine.py", script)])


def at_the_laptop(path, agent=None):
    saved = saved_game_at(path, GivenRules({}), agent=agent, opponents=None)
    return LiveGame(saved, Adviser(InlineWorker(), InlineWorker()), ANY_AGENT)


class Phone:
    def __init__(self, folder):
        self.picked = folder / "picked"
        self.picked.mkdir()
        self.backend = Backend()

    def ask(self, path, form=None):
        return json.loads(self.backend.answer(f"/api/{path}", form and json.dumps(form)))["content"]

    def pick(self, kind, name, text, **more):
        (self.picked / name).write_text(text, newline="\r\n")
        return self.ask(f"own/{kind}", {"path": str(self.picked / name), **more})

    def begin(self, agent):
        game = self.ask("games", {"agent": agent})["name"]
        change = {"kind": "enter", "text": TWENTY}
        self.ask(f"games/{game}/changes", {"request": "a", "revision": 0, "change": change})
        return game

    def advice(self, game):
        return self.ask(f"games/{game}")["advice"]


@pytest.fixture
def phone(tmp_path):
    return Phone(tmp_path)


@FILES
def test_a_game_keeps_its_agent_until_the_menu_switches(tmp_path, monkeypatch, name, text):
    (tmp_path / name).write_text(text("H"))
    monkeypatch.chdir(tmp_path)
    key(at_the_laptop(tmp_path / "game.txt", name), TWENTY)
    (tmp_path / name).write_text(text("D"))
    monkeypatch.chdir(tmp_path.parent)
    table = at_the_laptop(tmp_path / "game.txt", str(tmp_path / name) if text is script else None)
    assert table.view(0).advice.action == "hit"
    assert f"keeps the earlier {name}" in table.view(0).notice
    table.do(Submit("agent", {"agent": str(tmp_path / name)}))
    assert table.view(0).advice.action == "double"
    table.do(Step("undo"))
    assert table.view(0).advice.action == "hit"


@FILES
def test_a_laptops_game_waits_on_the_phone_for_its_very_agent(tmp_path, monkeypatch, name, text):
    (tmp_path / name).write_text(text("H"))
    key(at_the_laptop(tmp_path / "game.txt", str(tmp_path / name)), TWENTY)
    monkeypatch.setenv("ONESUIT_HOME", str(tmp_path / "phone"))
    phone = Phone(tmp_path)
    phone.pick("agents", name, text("D"), agreed=True)
    said = phone.pick("games", "game.txt", (tmp_path / "game.txt").read_text())
    assert f"needs the {name} that it began with" in said["note"]
    advice = phone.advice("game.txt")
    assert (advice["action"], advice["advice"]["agent"]) == ("stand", "grade")
    assert f"needs the {name}" in advice["note"]
    phone.pick("agents", f"another {name}", text("H"), agreed=True)
    assert phone.advice("game.txt")["action"] == "hit"


@FILES
def test_replacing_asks_first_and_changes_no_game(phone, name, text):
    phone.pick("agents", name, text("H"), agreed=True)
    game = phone.begin(name)
    oral = phone.ask("quizzes", {"agent": name, "answers": {"seats": "1"}})
    assert phone.pick("agents", name, text("H"))["agree"] == ""
    assert phone.pick("agents", name, text("D"))["agree"] == "Replace it"
    assert phone.advice(phone.begin(name))["action"] == "hit"
    phone.pick("agents", name, text("D"), agreed=True)
    assert [phone.advice(each)["action"] for each in (game, phone.begin(name))] == ["hit", "double"]
    assert "1 saved game uses it" in phone.ask("own/removals", {"name": name})["note"]
    assert phone.advice(game)["action"] == "hit"
    assert phone.ask(f"quizzes/{oral['name']}") == oral


def test_a_game_that_knows_its_agent_only_by_name_keeps_it_too(phone):
    phone.pick("agents", "mine.csv", chart("H"))
    games = catalogue.folder("games")
    games.mkdir()
    (games / "old.txt").write_text(VERSION_3 + TWENTY)
    phone.pick("agents", "mine.csv", chart("D"), agreed=True)
    assert phone.advice("old.txt")["action"] == "hit"


def test_code_does_not_run_until_i_agree(phone, tmp_path):
    text = f"open({str(tmp_path / 'ran')!r}, 'w').close()\n{script('H')}"
    assert "holds Python code" in phone.pick("agents", "mine.py", text)["note"]
    assert not (tmp_path / "ran").exists()
    assert "mine.py" not in [choice["value"] for choice in phone.ask("home")["agent_choices"]]


@pytest.mark.parametrize(("name", "cause"), [("mine.py", "imports torch"), ("a.npz", "a network")])
def test_what_a_phone_cannot_run_is_refused_with_the_way_round(phone, name, cause):
    error = phone.pick("agents", name, f"import numpy, torch\n{script('H')}")["error"]
    assert cause in error
    assert "from_policy" in error


def test_the_solver_stands_in_for_an_agent_that_raises(phone):
    phone.pick("agents", "mine.py", "def agent(seen):\n    return 1 / 0\n", agreed=True)
    game = phone.begin("mine.py")
    advice = phone.advice(game)["advice"]
    assert (advice["action"], advice["agent"]) == ("stand", "grade")
    assert "ZeroDivisionError" in advice["note"]
    assert "solver's advice" in advice["note"]
    assert "lead" in phone.ask(f"games/{game}/why")
