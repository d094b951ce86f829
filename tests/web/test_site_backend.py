"""The site's Python, and its build's refusals. The folder `site` has the tests in a browser."""

import json
import subprocess
import sys

import pytest
from fastapi.testclient import TestClient

from onesuit import OnesuitError
from onesuit.live.game.setup import Setup
from onesuit.web.app import create_app
from onesuit.web.guard import Guard
from onesuit.web.server_state import ServerState
from onesuit.web.site.backend import Backend
from onesuit.web.site.build import build_site
from onesuit.web.site.pyodide import require_iphone_guard
from tests.support.helpers import HOLE_IS_TEN

ONLY_WHAT_A_BROWSER_HAS = """
import json, sys, threading

class Nothing:
    def find_spec(name, path, target=None):
        packed = {"onesuit", "cattrs", "attr", "attrs", "typing_extensions"}
        if name.partition(".")[0] not in packed | sys.stdlib_module_names | {"_sysconfigdata"}:
            raise ModuleNotFoundError(name, name=name)

sys.modules["numba"] = None
sys.meta_path.insert(0, Nothing)
threading.Thread.start = None
from onesuit.web.site.backend import Backend
backend = Backend()

def ask(path, form=None):
    reply = json.loads(backend.answer(f"/api/{path}", form and json.dumps(form)))
    assert reply["status"] == 200, (path, reply)
    return reply["content"]

from onesuit.files import storage
storage._IN_A_BROWSER = True
game = ask("games", {"answers": {"seats": "1"}, "agent": "linear"})["name"]
change = {"kind": "enter", "text": "T 9 6"}
ask(f"games/{game}/changes", {"request": "a", "revision": 0, "change": change})
for topic in ("why", "review", "menu"):
    ask(f"games/{game}/{topic}")
play = ask("practices", {"agents": ["grade"], "answers": {"seat": "2"}})["name"]
step = ask(f"practices/{play}/moves", {"move": "step", "at": 0})
ask(f"practices/{play}/moves", {"move": "skip", "at": step["at"]})
for topic in ("hint", "minds", "review?seat=1"):
    ask(f"practices/{play}/notes/{topic}")
ask("rehearsals", {"answers": {"rounds": "1"}})
ask("quizzes", {"agent": "basic", "answers": {"seats": "1"}})
"""


@pytest.fixture
def ask():
    backend = Backend()

    def answer(path, form=None):
        reply = json.loads(backend.answer(f"/api/{path}", form and json.dumps(form)))
        return reply["status"], reply["content"]

    return answer


def test_home_works_with_only_what_a_browser_has():
    done = subprocess.run([sys.executable, "-c", ONLY_WHAT_A_BROWSER_HAS], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def test_the_site_and_the_server_give_the_same_answers(ask):
    client = TestClient(create_app(ServerState(Setup(), None), Guard()), "http://127.0.0.1")
    name = ask("games", {"answers": {"seat": "5"}})[1]["name"]
    change = {"kind": "enter", "text": HOLE_IS_TEN}
    ask(f"games/{name}/changes", {"request": "a", "revision": 0, "change": change})
    paths = [f"games/{name}/{part}" for part in ("why", "review?of_play=true")]
    for path in [*paths, f"files/{name}", "games/none.txt", "files/none.txt"]:
        served = client.get(f"/api/{path}")
        assert ask(path) == (served.status_code, served.json()), path
    crowd = {"answers": {"seats": "9"}}
    assert ask("games", crowd) == (400, client.post("/api/games", json=crowd).json())


def test_a_game_that_the_page_began_with_a_bad_form_still_takes_its_keys(ask):
    form = {"name": "early.txt", "table": {"answers": {"seats": "2", "seat": "4"}}}
    assert "the usual set-up" in ask("own/beginnings", form)[1]["note"]
    assert ask("games/early.txt")[1]["revision"] == 0
    assert ask("own/beginnings", form)[1]["note"] == ""


def test_a_pyodide_with_no_guard_for_iphones_is_refused():
    runtime = {"pyodide.mjs": b"/iPad|iPhone|iPod/", "pyodide.asm.mjs": b"trampoline()"}
    with pytest.raises(OnesuitError, match=r"asm\.mjs has no guard for iPhones"):
        require_iphone_guard(runtime)


def test_an_empty_file_is_no_saved_game(ask, tmp_path):
    (tmp_path / "empty.txt").write_text("\n")
    assert "is empty" in ask("own/games", {"path": str(tmp_path / "empty.txt")})[1]["error"]
    assert ask("home")[1]["games"] == []


def test_without_npm_the_build_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(OnesuitError, match="needs npm"):
        build_site(tmp_path / "site")


def test_the_build_leaves_another_site_alone(tmp_path):
    (tmp_path / "index.html").write_text("Mine")
    with pytest.raises(OnesuitError, match="another site"):
        build_site(tmp_path)
    assert (tmp_path / "index.html").read_text() == "Mine"
