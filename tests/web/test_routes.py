import itertools

import pytest
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from onesuit.agents.built_in import BuiltInLearner
from onesuit.learning.algorithms import untrained
from onesuit.live.game.setup import Setup
from onesuit.live.storage.catalogue import listed
from onesuit.web.app import create_app
from onesuit.web.forms import TableForm
from onesuit.web.guard import MAX_REQUEST_BYTES, Guard
from onesuit.web.server_state import ServerState
from tests.support.helpers import HOLE_IS_TEN
from tests.support.live_table import game_after

REQUESTS = map(str, itertools.count())
FIELDS = st.sampled_from(["seat", "seats", "order", "since", "score1", "round", "cut", "other"])
WORDS = ["basic", "fresh", "2", "s", "?", "seats=1", "table", "out", "round", "resynchronise"]
SHORT = {"answers": {"rounds": "2"}}


def server(secret=None):
    app = create_app(ServerState(Setup(), None), Guard(secret=secret))
    return TestClient(app, base_url="http://127.0.0.1:8021")


@pytest.fixture
def client():
    return server()


def change(client, game, request=None, **fields):
    body = {"request": request or next(REQUESTS), "revision": game["revision"], "change": fields}
    return client.post(f"/api/games/{game['name']}/changes", json=body).json()


def keyed(game):
    return " ".join(entry["text"] for entry in game["recent"])


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"host": "localhost:8021", "origin": "http://localhost:8021"}, 200),
        ({"host": "elsewhere.example"}, 400),
        ({"host": "127.0.0.1:8021.elsewhere.example"}, 400),
        ({"origin": "http://elsewhere.example"}, 403),
        ({"origin": "http://127.0.0.1:9"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused(client, headers, status):
    assert client.get("/", headers=headers).status_code == status
    assert client.post("/api/games", json={}, headers=headers).status_code == status


def test_without_the_secret_nothing_can_be_read_or_changed():
    client = server("open-sesame")
    for path in ("/", "/main.js", "/api/home", "/openapi.json", "/?key=wrong", "/?key=é"):
        assert client.get(path).status_code == 403
    assert client.post("/api/games", json={}).status_code == 403
    assert listed("games") == []
    assert client.get("/?key=open-sesame").status_code == 200
    assert client.post("/api/games", json={}).status_code == 200


def test_requests_have_a_size_limit(client):
    assert client.post("/api/games", content=b" " * (MAX_REQUEST_BYTES + 1)).status_code == 413
    assert client.post("/api/games", content=iter([b"{}"])).status_code == 411


def test_the_page_cannot_name_a_file_or_code(client):
    assert client.post("/api/games", json={"agent": "os:abort"}).status_code == 400
    assert client.get("/api/games/..%2Flan-secret").status_code == 404


def test_a_retry_counts_once_even_after_a_restart(client):
    game = client.post("/api/games", json={}).json()
    for target in (client, client, server()):
        answer = change(target, game, "same", kind="enter", text="T")
        assert (answer["outcome"], keyed(answer)) == ("done", "T")


def test_a_key_from_an_outdated_tab_is_not_entered(client):
    game = client.post("/api/games", json={}).json()
    change(client, game, kind="enter", text="T")
    answer = change(client, game, kind="enter", text="T")
    assert (answer["outcome"], keyed(answer)) == ("stale", "T")


def test_a_game_goes_on_between_the_terminal_and_the_page(client):
    terminal = game_after(HOLE_IS_TEN, seat=5)
    name = client.get("/api/home").json()["games"][0]["name"]
    assert "I stand" in client.get(f"/api/games/{name}/why").json()["lead"]
    while (game := client.get(f"/api/games/{name}").json())["advice"]["pending"]:
        assert game["advice"]["note"].endswith("basic chart.")
    assert game["advice"]["advice"]["hole"] == {"T": 1}
    change(client, game, kind="enter", text="s T")
    terminal.saved.refresh()
    assert terminal.game.state.scores[4] == 1


def test_a_refusal_comes_with_mends(client):
    game = change(client, client.post("/api/games", json={}).json(), kind="enter", text="2 3 4")
    game = change(client, game, kind="key", text="2")
    undo, mend, *_ = game["trouble"]["mends"]
    assert (undo["text"], mend["asks_card"]) == ("Undo that 2", True)
    assert keyed(change(client, game, kind="answer", number=1, card="9")) == "9 3 4 2"


def test_play_never_sends_a_card_or_the_seed_early(client):
    state = client.post("/api/practices", json={"agents": ["basic"], "seed": 5} | SHORT).json()
    while state["waits_for"] != "nothing":
        assert state["seed"] is None
        assert len(state["table"]["dealer"]["cards"]) == 1 or not state["table"]["hole_is_down"]
        move = {"move": "stand" if state["waits_for"] == "action" else "step", "at": state["at"]}
        state, again = (
            client.post(f"/api/practices/{state['name']}/moves", json=move).json() for _ in range(2)
        )
        assert (state, state["at"]) == (again, move["at"] + 1)
    assert state["seed"] == 5


def from_schema(schema, schemas):
    """Values that fit an OpenAPI schema, with a bias towards those that the game knows."""
    if "$ref" in schema:
        return from_schema(schemas[schema["$ref"].rpartition("/")[2]], schemas)
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return st.one_of([from_schema(option, schemas) for option in options])
    if "const" in schema or "enum" in schema:
        return st.sampled_from(schema.get("enum") or [schema["const"]])
    if schema["type"] == "object" and "properties" not in schema:
        return st.dictionaries(FIELDS, from_schema({"type": "string"}, schemas), max_size=2)
    if schema["type"] == "object":
        fields = {name: from_schema(part, schemas) for name, part in schema["properties"].items()}
        required = {name: fields.pop(name) for name in schema.get("required", [])}
        return st.fixed_dictionaries(required, optional=fields)
    if schema["type"] == "array":
        return st.lists(from_schema(schema["items"], schemas), max_size=5)
    if "pattern" in schema:
        return st.from_regex(schema["pattern"], fullmatch=True)
    return {
        "string": st.sampled_from(WORDS) | st.text(max_size=9),
        "integer": st.integers(0, 5) | st.sampled_from([-1, 10**7, 10**18]),
        "number": st.floats(allow_nan=False, allow_infinity=False),
        "boolean": st.booleans(),
        "null": st.none(),
    }[schema["type"]]


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_the_routes_answer_anything_that_their_schema_allows(client, data):
    if not hasattr(client, "names"):
        forms = {"games": {}, "practices": {"agents": ["basic"]}, "quizzes": {"agent": "basic"}}
        client.names = {
            k: client.post(f"/api/{k}", json=v).json()["name"] for k, v in forms.items()
        }
    api = client.app.openapi()
    routes = [(path, *entry) for path, entries in api["paths"].items() for entry in entries.items()]
    path, method, route = data.draw(
        st.sampled_from(routes + [r for r in routes if "changes" in r[0]] * 9)
    )
    topic = data.draw(st.sampled_from(["hint", "why", "count", "minds", "review", "other"]))
    url, body = path.format(name=client.names.get(path.split("/")[2]), topic=topic, number=1), None
    if "requestBody" in route:
        schema = route["requestBody"]["content"]["application/json"]["schema"]
        body = data.draw(from_schema(schema, api["components"]["schemas"]))
        if "revision" in body:
            body["revision"] = client.get(url.removesuffix("/changes")).json()["revision"]
    response = client.request(method, url, json=body)
    assert response.status_code == 200 or response.json()["error"]
    assert response.status_code < 500


def test_every_answer_is_described_in_openapi(client):
    for path, methods in client.app.openapi()["paths"].items():
        for route in methods.values():
            for content in route["responses"]["200"]["content"].values():
                assert "$ref" in str(content["schema"]) or "json" not in str(route["responses"]), (
                    path
                )


@pytest.mark.parametrize(
    ("form", "error"),
    [
        ({"answers": {"rounds": "twenty"}}, "The rounds must be a whole number, not 'twenty'."),
        ({"answers": {"seats": 3}}, "The seats must be text."),
        ({"colour": "red"}, "The colour is not something that can be set here."),
        ({"agent": "x" * 1001}, "The agent is too long."),
    ],
)
def test_a_bad_form_is_refused_in_plain_words(client, form, error):
    assert client.post("/api/games", json=form).json() == {"error": error}


def test_a_habit_counts_as_stated_only_if_the_form_names_it():
    assert TableForm().over(Setup()).known == ()
    assert TableForm(answers={"reshuffle": "discards"}).over(Setup()).known == ("reshuffle",)


def test_play_and_rehearsals_are_on_home_and_survive_a_restart(client):
    play = client.post("/api/practices", json={"agents": ["basic"]} | SHORT).json()
    path = f"/api/practices/{play['name']}"
    play = client.post(f"{path}/moves", json={"move": "step", "at": 0}).json()
    rehearsal = client.post("/api/rehearsals", json={"agent": "basic"} | SHORT).json()
    restarted = server()
    listed = {game["name"] for game in restarted.get("/api/home").json()["others"]}
    assert listed == {play["name"], rehearsal["name"]}
    assert restarted.get(path).json() == play
    assert restarted.get(f"/api/games/{rehearsal['name']}").json()["rehearsal"]["paused"]


@pytest.mark.parametrize(
    ("path", "form"),
    [("practices", {"agents": ["q-learning"]}), ("quizzes", {"agent": "q-learning"})],
)
def test_play_and_the_quiz_say_how_far_their_learner_has_trained(client, monkeypatch, path, form):
    notices = []

    def trained(learner, hyper):
        learner._on_progress(0.4)
        notices.append(client.get("/api/preparation").json()["notice"])
        return untrained(hyper)

    monkeypatch.setattr(BuiltInLearner, "_trained", trained)
    assert client.post(f"/api/{path}", json=form | {"answers": {"seats": "2"}}).status_code == 200
    assert notices == ["Training q-learning for this table, once: 40%."]
    assert client.get("/api/preparation").json() == {"notice": ""}
