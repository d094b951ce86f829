"""The user's own code on the site."""

import json

import pytest

from onesuit import Table, advise
from tests.support.own_agents import own_agents, with_agents

SIXTEEN = "T 2 3 4 5 9 6 7 8 T T"
ENDLESS = "def agent(seen):\n    while True:\n        pass\n"
FATAL = "import os\ndef agent(seen):\n    os.abort()\n"


def test_each_kind_of_learner_gives_advice_why_and_an_oral_offline(engine, site, tmp_path):
    paths = own_agents(tmp_path, linear_episodes=500, batch_episodes=10_000)
    table = Table()
    table.enter(SIXTEEN)
    with_agents(engine, site, paths)
    for path in paths:
        engine.begin("New game", agent=json.dumps(path.name))
        engine.keys(SIXTEEN)
        engine.has(".advice")
        advice = engine.ask(f"games/{engine.game()}")["advice"]["advice"]
        assert (advice["agent"], advice["action"]) == (path.name, advise(table, agent=path).action)
        engine.choose("Why?")
        engine.has("dialog .lead")
        engine.go_home()
        engine.begin("Mock oral", agent=json.dumps(path.name))
        engine.shows("Question 1 of 3")
        engine.go_home()


@pytest.mark.parametrize("text", [ENDLESS, FATAL], ids=["endless", "fatal"])
def test_an_agent_that_never_returns_costs_no_key(phone, host, text):
    phone.open(host.url)
    assert "holds Python code" in phone.pick("agents", "stuck.py", text)
    phone.agree()
    phone.begin("New game", agent="stuck.py", seats="1", suits="4")
    phone.keys("T 9 6 2")
    assert phone.keyed() == "T 9 6 2"
    phone.shows("stuck.py did not answer", "the solver's advice", "STAND")
