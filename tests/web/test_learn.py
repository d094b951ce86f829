import re
import shutil
import time
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

import onesuit
from onesuit.agents.copies import copies_of
from onesuit.blackjack.hands import hand_name, hand_of
from onesuit.learning.tabular.model import QTable
from onesuit.live.game.setup import Setup
from onesuit.live.storage import catalogue
from onesuit.web.app import create_app
from onesuit.web.guard import Guard
from onesuit.web.learn import runs
from onesuit.web.server_state import ServerState
from tests.support.browser import WebKit
from tests.support.helpers import DATA

IN_VIEW = """(selector) => [...document.querySelectorAll(selector)].every((each) => {
  const { top, bottom } = each.getBoundingClientRect();
  const covered = document.querySelector(".controls").getBoundingClientRect().bottom;
  return top >= covered && bottom <= innerHeight;
})"""
# How many lines "episodes" takes, where the run on show is compared with itself.
LINES_OF_EPISODES = """async () => {
  const { run } = await ask(location.hash.replace("#learn", "lessons"));
  const [table] = (await load("learn-compare.js")).comparison(run, run);
  document.querySelector(".curves").append(table);
  const word = new Range();
  word.selectNodeContents(table.querySelector("[scope=row]"));
  return word.getClientRects().length;
}"""


def started(usual=None):
    """A server that knows only what is on disk."""
    return TestClient(
        create_app(ServerState(usual or Setup(), None), Guard()), base_url="http://127.0.0.1:8021"
    )


@pytest.fixture
def client():
    return started()


def begin(client, **choices):
    return client.post("/api/lessons", json=choices).json()


def listed(client):
    return {run["title"]: run["episodes"] for run in client.get("/api/lessons").json()["runs"]}


def offered(client):
    return {each["text"]: each["value"] for each in client.get("/api/home").json()["agent_choices"]}


def step(client, lesson, kind):
    body = {"kind": kind, "at": lesson["episodes"]}
    return client.post(f"/api/lessons/{lesson['name']}/steps", json=body).json()


def test_a_run_on_the_page_learns_what_train_does_and_can_be_played_against(client):
    lesson = client.post("/api/lessons", json={"episodes": 60, "seat": 5, "alpha": 0.5}).json()
    assert (lesson["run"]["episodes"], lesson["before"]) == ([0], None)
    assert not any(met for row in lesson["grid"] for met in row["met"])
    assert step(client, lesson, "hand") == step(client, lesson, "stretch")  # A repeat is ignored.
    while lesson["episodes"] < 60:
        lesson = step(client, lesson, "stretch")
    Path("page.csv").write_bytes(client.get(f"/api/lessons/{lesson['name']}/file").content)
    trained = onesuit.train(episodes=60, seat=5, alpha=0.5).learned
    assert onesuit.load_agent("page.csv").learned.rows == trained.rows
    seats = client.post(f"/api/lessons/{lesson['name']}/practice").json()["table"]["seats"]
    assert (seats[0]["name"], seats[4]["name"]) == ("You", "5 q-learning, α 0.5, seat 5, 60 rounds")
    assert client.post("/api/lessons", json={}).json()["before"] == lesson["run"]


def test_runs_outlive_a_restart_and_a_fourth_run_and_go_on_where_they_were(client):
    first = step(client, step(client, begin(client, episodes=40), "stretch"), "hand")
    begin(client, algorithm="sarsa", alpha=0.1, suits=4, double=False)
    begin(client, features="true-count", count="ko", seats=3, seat=0)
    begin(client, episodes=40)
    assert client.get(f"/api/lessons/{first['name']}").json()["grid"] == first["grid"]

    client = started()
    assert list(listed(client).items()) == [
        ("q-learning, 40 rounds (2)", 0),
        ("q-learning, true count, KO, 3 seats", 0),
        ("sarsa, α 0.1, 52 cards, no doubling", 0),
        ("q-learning, 40 rounds", 6),
    ]
    assert client.get("/api/lessons").json()["latest"]["episodes"] == 40
    lesson = client.get(f"/api/lessons/{first['name']}").json()
    assert (lesson["grid"], lesson["epsilon"]) == (first["grid"], first["epsilon"])
    while lesson["episodes"] < 40:
        lesson = step(client, lesson, "stretch")
    assert lesson["run"]["episodes"][:3] == [0, 5, 6]
    assert lesson["epsilon"] == 0.1


def test_a_run_is_an_agent_and_a_game_keeps_it_as_it_was(client):
    lesson = step(client, begin(client, algorithm="sarsa"), "stretch")
    client = started()
    agent = offered(client)["My run: sarsa"]
    games = [client.post("/api/practices", json={"agents": [agent]}).json() for _ in range(2)]
    step(client, lesson, "stretch")
    client.post(f"/api/lessons/{lesson['name']}/deletion", json={"deleted": True})
    assert started().get(f"/api/practices/{games[0]['name']}").json() == games[0]
    [copy] = copies_of("").glob("*/*")
    assert onesuit.load_agent(copy).episodes == 5


def test_play_watching_and_the_oral_use_a_runs_own_table_and_seat_unless_told(client):
    def seats(game):
        return [seat["name"] for seat in game["table"]["seats"]], game["notice"]

    def play(**form):
        return seats(
            client.post("/api/practices", json={"agents": [mine, "dealer"], **form}).json()
        )

    lesson = begin(client, seats=3, seat=2)
    title = "q-learning, 3 seats, seat 2"
    mine = offered(client)[f"My run: {title}"]
    assert play() == (["You", f"2 {title}", "3 dealer"], "")
    assert play(watch=True) == (["1 dealer", f"2 {title}", "3 dealer"], "")
    watched = client.post(f"/api/lessons/{lesson['name']}/practice?watch=true").json()
    assert seats(watched) == (["1 basic", f"2 {title}", "3 basic"], "")
    names, notice = play(answers={"seat": "2"})
    assert (names[:2], "trained in seat 2" in notice) == ([f"1 {title}", "You"], True)
    assert "trained with seats=3" in play(answers={"seats": "4"})[1]
    fields = client.post("/api/tables", json={"agents": [mine]}).json()
    assert [field["value"] for field in fields[:2]] == ["3", "1"]
    client.post("/api/quizzes", json={"agent": mine})
    [oral] = catalogue.listed("quizzes")
    assert (oral.seats, oral.seat, oral.opening) == (3, 2, f"oral on {title}")


def test_a_learners_dealer_comes_to_its_game_too():
    onesuit.train(onesuit.Rules(shortfall="finished"), episodes=0).save("q.csv")
    client = started(Setup(agent="q.csv"))
    assert client.post("/api/practices", json={"agents": ["q.csv"]}).json()["notice"] == ""


def test_the_win_rate_while_exploring_climbs_from_random_play(client):
    lesson = begin(client, episodes=40, epsilon_decay=0.25)
    assert lesson["run"]["title"] == "q-learning, ε decay 0.25, 40 rounds"
    random = onesuit.evaluate("random", seat="any", games=1000)[0]
    assert lesson["run"]["exploring"][0]["wins"] == pytest.approx(random.wins, abs=0.015)
    lesson = step(started(), step(client, lesson, "stretch"), "stretch")
    assert [point["episodes"] for point in lesson["run"]["exploring"]] == [0, 5, 10]
    assert lesson["epsilon"] == 0.1
    assert lesson["run"]["exploring"][-1]["wins"] == pytest.approx(
        lesson["run"]["wins"][-1], abs=0.04
    )


def test_a_deleted_run_comes_back_and_keeps_its_name_meanwhile(client):
    lesson = step(client, begin(client), "stretch")
    deletion = f"/api/lessons/{lesson['name']}/deletion"
    assert client.post(deletion, json={"deleted": True}).json()["runs"] == []
    assert client.get(f"/api/lessons/{lesson['name']}").status_code == 404
    assert "My run: q-learning" not in offered(client)
    begin(client)
    [deleted] = started().get("/api/lessons").json()["deleted"]
    assert deleted["name"] == lesson["name"]
    client.post(deletion, json={"deleted": False})
    assert listed(client) == {"q-learning": 5, "q-learning (2)": 0}
    assert client.post(deletion, json={"deleted": False}).status_code == 404


def test_any_run_can_be_the_one_to_compare_with(client):
    first, _, third = (begin(client, gamma=gamma) for gamma in (0.7, 0.8, 0.9))
    assert third["before"]["title"] == "q-learning, γ 0.8"
    path = f"/api/lessons/{third['name']}"
    client.post(f"{path}/comparison", json={"other": first["name"]})
    first = step(client, first, "stretch")
    assert started().get(path).json()["before"] == first["run"]
    assert client.post(f"{path}/comparison", json={"other": "gone"}).status_code == 404
    assert client.post(f"{path}/comparison", json={"other": None}).json()["before"] is None


def test_a_run_that_cannot_be_saved_says_so_and_is_kept_until_it_can_be(client, home):
    home.mkdir()
    (home / "runs").write_text("A file, where the folder should be.")
    lesson = step(client, begin(client), "stretch")
    assert "Cannot write" in lesson["unsaved"]
    for gamma in (0.7, 0.8, 0.9):
        begin(client, gamma=gamma)
    assert listed(client)["q-learning"] == 5
    assert "episodes=5" in client.get(f"/api/lessons/{lesson['name']}/file").text
    (home / "runs").unlink()
    assert step(client, lesson, "stretch")["unsaved"] == ""
    assert listed(started()) == {"q-learning": 10}


def test_a_run_that_is_slow_to_save_is_saved_once_it_rests(client, monkeypatch):
    def slow_save(*arguments):
        time.sleep(0.4)
        save(*arguments)

    save = QTable.save
    monkeypatch.setattr(QTable, "save", slow_save)
    lesson = step(client, begin(client), "stretch")
    deadline = time.monotonic() + 60
    while runs.saved_records()[lesson["name"]].episodes != 5:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_version_1_run_opens_and_a_damaged_one_hides_no_other(client):
    catalogue.folder("runs").mkdir(parents=True)
    for name in ("old", "no-record", "no-learner"):
        shutil.copy(DATA / "formats" / "run-1.json", runs.learner_path(name).with_suffix(".json"))
        shutil.copy(DATA / "formats" / "run-1.csv", runs.learner_path(name))
    runs.learner_path("no-record").with_suffix(".json").write_text('{"version": 1, "cho')
    runs.learner_path("no-learner").write_text("onesuit Q-table")
    assert [run["name"] for run in client.get("/api/lessons").json()["runs"]] == [
        "no-learner",
        "old",
    ]
    for name in ("no-record", "no-learner"):
        assert name in client.get(f"/api/lessons/{name}").json()["error"]
    lesson = step(client, client.get("/api/lessons/old").json(), "stretch")
    assert (lesson["run"]["title"], lesson["episodes"]) == ("sarsa, α 0.5, 100 rounds", 15)


@pytest.mark.parametrize(
    ("choices", "says"),
    [
        ({"features": "composition", "suits": 4}, "Choose 13 cards"),
        ({"alpha": 0.0}, "step size α"),
        ({"gamma": 1.5}, "discount γ"),
        ({"epsilon": -0.1}, "exploring, ε"),
        ({"epsilon_decay": 0.0}, "share of the training"),
        ({"seats": 2, "seat": 5}, "the last seat is 2"),
        ({"episodes": 0}, "rounds to train on"),
    ],
)
def test_a_refusal_speaks_of_the_form_and_names_no_flag(client, choices, says):
    error = begin(client, **choices)["error"]
    assert says in error
    assert "--" not in error


@pytest.mark.parametrize("algorithm", ["double-q", "linear"])
def test_a_hand_shows_the_values_it_chose_between_and_a_cell_waits_for_its_update(
    client, algorithm
):
    def cell(grid, scene):
        [row] = [row for row in grid if row["hand"] == scene["cell"][0]]
        column = lesson["up_cards"].index(scene["cell"][1])
        return row["marks"][column], row["met"][column]

    lesson = begin(client, algorithm=algorithm, features="total", epsilon=0.2, seats=1)
    changed = valued = 0
    for _ in range(8):
        lesson = step(client, lesson, "stretch")
    for _ in range(12):
        before = lesson["grid"]
        lesson = step(client, lesson, "hand")
        count = len(lesson["hand"]) // 2
        assert all(scene["grid"] == before for scene in lesson["hand"][: count + 1])
        updates = lesson["hand"][count + 1 :]
        for at, update in enumerate(updates):
            for number, scene in enumerate(updates):
                due = lesson["grid"] if number >= at else before
                assert cell(scene["grid"], update) == cell(due, update)
            changed += cell(before, update) != cell(lesson["grid"], update)
        for scene in lesson["hand"][:count]:
            [taken] = [each for each in scene["values"] if each["taken"]]
            assert f"chose {taken['action']}" in scene["lines"][1]
            assert len(scene["values"]) == (3 if len(scene["mine"]) == 2 else 2)
            if "exploited" in scene["lines"][1]:
                assert taken["value"] == max(each["value"] for each in scene["values"])
            valued += any(each["value"] for each in scene["values"])
    assert changed > 0
    assert valued > 0


@pytest.mark.parametrize("algorithm", ["sarsa", "linear"])
def test_a_hands_cards_are_those_that_its_updates_are_about(client, algorithm):
    lesson, longest = (
        client.post("/api/lessons", json={"algorithm": algorithm, "seat": 0}).json(),
        0,
    )
    for _ in range(15):
        lesson = step(client, lesson, "hand")
        decisions = [scene for scene in lesson["hand"] if scene["title"].startswith("Decision")]
        for scene in decisions:
            held = hand_name(hand_of(map("?A23456789T".index, scene["mine"])))
            assert scene["lines"][0].startswith(f"State: {held},")
            assert scene["dealer"][1:] == ["#"]
        reward = re.search(r"reward is (\S+)\.", lesson["hand"][len(decisions)]["lines"][0])[1]
        assert float(lesson["hand"][-1]["lines"][-2].split(" = ")[-1].strip("()")) == float(reward)
        longest = max(longest, len(decisions))
    assert longest > 1


@pytest.mark.parametrize(
    "form", [{"algorithm": "os:abort"}, {"features": "os:abort"}, {"algorithm": "dqn"}]
)
def test_the_page_may_name_only_what_is_on_offer(client, form):
    assert "must be one of" in client.post("/api/lessons", json=form).json()["error"]


def test_the_screen_steps_through_a_hand_and_trains_to_the_end_and_is_found_again(tab, server):
    tab.tap("Watch an agent learn")
    tab.shows("The method")
    tab.fill(episodes="1,000", seats="1", alpha="0.25")
    tab.choose("Begin")
    tab.shows("One hand")
    assert tab.run("() => document.querySelector('.scene').offsetHeight") == 0
    tab.choose("One hand")
    tab.shows("Decision 1", "exact +0.0", "α 0.25")
    assert len(tab.texts(".values li")) == 3
    assert len(tab.texts(".grids .here.borrowed")) == 1
    while "Update 1" not in tab.text():
        assert tab.run(IN_VIEW, ".grids, .scene")
        tab.choose("Next")
    assert tab.run(IN_VIEW, ".grids, .scene")
    assert len(tab.texts(".grids .here:not(.borrowed)")) == 1
    borrowed = len(tab.texts(".grids .borrowed"))
    tab.choose("Go on")
    tab.shows("Finished", "1,000")
    assert len(tab.texts(".grids .borrowed")) < borrowed - 100
    assert tab.run("() => document.documentElement.scrollWidth <= innerWidth")
    assert tab.run(LINES_OF_EPISODES) == 1

    tab.run("() => { window.working = fetch; fetch = () => Promise.reject(new TypeError()) }")
    tab.choose("Save CSV")
    tab.shows("The CSV was not saved")
    tab.run("() => { fetch = working }")
    practices = "async () => (await (await fetch('/api/home')).json()).others.length"
    games = tab.run(practices)
    tab.tap("Play against it", times=2)
    tab.has(".game")
    assert tab.run(practices) == games + 1

    tab.open(server.url + "#home")
    tab.choose("[aria-label^='Delete: q-learning, α 0.25']")
    tab.shows("Bring back")
    tab.reopen()
    tab.choose("Deleted runs", "Bring back", "Watch an agent learn")
    tab.shows("The method")
    assert tab.run("() => document.querySelector('[name=alpha]').value") == "0.25"
    tab.choose("q-learning, α 0.25, 1 seat, 1,000 rounds")
    tab.shows("Finished")


def test_a_wrong_number_is_sent_by_enter_outlives_a_reload_and_is_listed_at_the_end(tab):
    tab.begin("Mock oral", agent="basic")
    for _ in range(2):
        tab.choose("Show the answer", "I made those points")
    tab.shows("Question 3 of 3")
    question = tab.texts(".quiz .lead")
    tab.type("99" + ("\ue007" if isinstance(tab, WebKit) else "\n"))  # Each driver's Enter.
    tab.shows("Not quite")
    tab.reopen()
    tab.choose("Go on")
    tab.shows("2 right, 1 missed")
    assert tab.texts(".quiz summary") == question


def test_a_stale_window_does_not_answer_the_next_question(tab):
    tab.begin("Mock oral", agent="basic")
    tab.run("""async () => {
      const request = { method: "POST", headers: { "Content-Type": "application/json" } };
      const mark = `/api/quizzes/${location.hash.split("/")[1]}/mark`;
      await fetch(mark, { ...request, body: JSON.stringify({ right: true, at: 0 }) });
    }""")
    tab.choose("Show the answer")
    tab.shows("marked in another window", "Question 2 of 3")
    tab.reopen()
    tab.shows("Question 2 of 3", "Show the answer")
