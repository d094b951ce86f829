"""An oral outlives its server, and a screen that was left stays away."""

import json

import pytest

from onesuit.live.game.game import Game
from onesuit.live.game.setup import Setup
from onesuit.live.storage import catalogue
from onesuit.live.storage.saved_game import SavedGame
from tests.live.test_chosen_agent import chart, script
from tests.support.helpers import DATA
from tests.web.test_learn import started

HOLD = """async (pattern) => {
  const { host } = await import(new URL("api.js", document.querySelector("[src$='main.js']").src));
  const { request } = host;
  const gate = new Promise((open) => { window.letThrough = open; });
  window.answered = null;
  host.request = (path, ...rest) => {
    if (!path.startsWith(pattern)) return request(path, ...rest);
    host.request = request;
    const answer = request(path, ...rest);
    return (window.answered = gate.then(() => answer));
  };
}"""
LET_THROUGH = """async () => {
  letThrough();
  await answered;
  await new Promise((next) => setTimeout(next));
}"""


def test_a_drill_goes_on_after_every_restart_and_is_listed():
    form = {"agent": "basic", "drill": True, "seed": 3, "answers": {"seats": "1"}}
    state = started().post("/api/quizzes", json=form).json()
    path = f"/api/quizzes/{state['name']}"
    missed = []
    while state["question"]:
        client = started()
        assert client.get(path).json() == state
        right = state["at"] != 1
        missed += [] if right else [state["question"]]
        if not right:
            answer = client.post(f"{path}/reply", json={"text": "77", "at": state["at"]}).json()
            assert started().get(path).json()["revealed"] == answer
        state = client.post(f"{path}/mark", json={"right": right, "at": state["at"]}).json()
    assert [miss["question"] for miss in state["misses"]] == missed
    [listed] = client.get("/api/home").json()["others"]
    assert (listed["played"], listed["score"]) == (listed["rounds"], listed["rounds"] - 1)
    deletion = {"category": "quizzes", "name": state["name"], "deleted": True}
    assert client.post("/api/deletions", json=deletion).json()["others"] == []
    assert client.get(path).status_code == 404


def test_a_version_1_oral_opens_and_leaves_out_a_question_that_is_gone():
    def opened():
        (catalogue.folder("quizzes") / "oral.json").write_text(json.dumps(record))
        return started().get("/api/quizzes/oral.json").json()

    catalogue.folder("quizzes").mkdir(parents=True)
    record = json.loads((DATA / "formats" / "oral-1.json").read_text())
    state = opened()
    assert (state["position"], state["reply"], len(state["misses"])) == ("Question 2 of 3", "x", 1)
    record["state"]["queue"][0]["key"] = "no-longer-asked"
    state = opened()
    calculation = record["state"]["queue"][1]["calculation"]
    assert (state["question"], state["reply"]) == (calculation["question"], None)


@pytest.mark.parametrize(("name", "text"), [("mine.csv", chart), ("mine.py", script)])
def test_play_and_an_oral_keep_the_agent_that_they_began_with(tmp_path, name, text):
    def play(client):
        form = {"agents": [name], "watch": True, "seed": 1, "answers": {"seats": "1", "suits": "4"}}
        return f"/api/practices/{client.post('/api/practices', json=form).json()['name']}"

    def doubles(client, path):
        for move in ("step", "skip"):
            game = client.get(path).json()
            game = client.post(f"{path}/moves", json={"move": move, "at": game["at"]}).json()
        return game["table"]["seats"][0]["doubled"]

    (tmp_path / name).write_text(text("D"))
    client = started(Setup(agent=name))
    oral = client.post("/api/quizzes", json={"agent": name, "answers": {"seats": "1"}}).json()
    game = play(client)
    (tmp_path / name).write_text(text("H"))
    assert not doubles(client, play(client))
    assert doubles(started(), game)
    assert started().get(f"/api/quizzes/{oral['name']}").json() == oral


def test_without_a_disk_an_oral_says_so_and_two_games_of_one_second_stay_apart(home):
    home.write_text("A file, where the folder should be.")
    assert "NOT SAVED" in started().post("/api/quizzes", json={"agent": "basic"}).json()["unsaved"]
    assert len({SavedGame.begin(Game(Setup())).path for _ in range(5)}) == 5


def test_an_oral_is_found_again_on_home(tab):
    tab.begin("Mock oral", agent="basic")
    tab.choose("Show the answer", "I made those points")
    tab.shows("Question 2 of 3")
    tab.go_home()
    tab.reopen()
    tab.choose("Mock oral: question 2 of 3")
    tab.shows("Question 2 of 3", "Show the answer")


@pytest.mark.parametrize("slow", ["practices/", "practices", "quizzes/"])
def test_a_slow_screen_that_was_left_never_draws_over_the_table(tab, slow):
    tab.begin("New game at the table")
    table = tab.run("() => location.hash")
    tab.go_home()
    tab.run(HOLD, slow)
    tab.choose("Questions on your own" if slow == "quizzes/" else "The program deals", "Begin")
    tab.wait("() => window.answered !== null")
    tab.run("(hash) => { location.hash = hash }", table)
    tab.wait("() => document.querySelector('.recent') && !document.querySelector('dialog')")
    tab.run(LET_THROUGH)
    assert tab.run("() => [location.hash, !!document.querySelector('.recent')]") == [table, True]
