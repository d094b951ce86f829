from pathlib import Path

import pytest
from helpers import DATA, ROOT, table_after, trained

from onesuit import AgentError, OnesuitWarning, Rules, advise
from onesuit.agents.loading import load_agent
from onesuit.learning import recipe
from onesuit.learning.q_table_file import save_q_table
from onesuit.simulation.batches import Plan
from onesuit.simulation.contests import evaluate


@pytest.fixture
def quick_training(monkeypatch):
    monkeypatch.setattr(recipe, "_EPISODES", 30_000)


@pytest.mark.filterwarnings("ignore::onesuit.OnesuitWarning")
@pytest.mark.usefixtures("quick_training")
@pytest.mark.parametrize(
    "name",
    [
        *("random", "dealer", "basic", "exact", "grade", "q-learning"),
        DATA / "charts" / "title-and-sections.csv",
        DATA / "formats" / "q-table-1.csv",
        DATA / "formats" / "network-1.npz",
    ],
    ids=lambda name: Path(name).name,
)
def test_every_agent_has_a_legal_action_anywhere(name):
    for transcript in ("A 6 A", "2 6 3 4", "burn A T K", "lost 9 9 9"):
        table = table_after(transcript, seats=1, suits=4)
        assert advise(table, agent=name).action in table.observe().legal_actions


@pytest.mark.usefixtures("quick_training")
def test_q_learning_trains_once_for_each_seat_and_is_cached(home, capsys):
    table = table_after("T 9 6", seats=1)
    first = advise(table, agent="q-learning")
    assert "Training" in capsys.readouterr().err
    assert advise(table, agent="q-learning") == first
    assert capsys.readouterr().err == ""
    [cached] = (home / "learners").iterdir()
    cached.write_text("damaged")
    assert advise(table, agent="q-learning") == first


def test_other_rules_give_a_warning():
    save_q_table(trained(1000).trainer.learned, Path("q.csv"))
    with pytest.warns(OnesuitWarning, match="suits=1, and here it is suits=4"):
        load_agent("q.csv", Rules(suits=4))


def test_the_example_agent_plays(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    advice = advise(table_after("T 9 6", seats=1), agent="examples.my_agent:careful")
    assert (advice.agent, advice.action) == ("examples.my_agent:careful", "stand")


class Greedy:
    def act(self, seen):
        return "double"


@pytest.mark.parametrize(
    ("source", "cause"),
    [(lambda seen: 1 / 0, "ZeroDivisionError"), (lambda seen: "split", "chose 'split'")],
)
def test_a_faulty_agent_is_reported_with_its_position(source, cause):
    faulty, basic = load_agent(source, Rules()), load_agent("basic", Rules())
    with pytest.raises(AgentError, match=f"(?s){cause}.*in seat 2, holding . . against.*so far"):
        evaluate(Plan(Rules(), 2), [faulty.player], 2, basic.player)


def test_an_agent_may_be_a_class_and_may_not_double_late():
    assert advise(table_after("2 9 3", seats=1), agent=Greedy).action == "double"
    with pytest.raises(AgentError, match="legal actions are stand, hit"):
        advise(table_after("2 9 3 4", seats=1), agent=Greedy)


@pytest.mark.parametrize("name", ["nobody", "missing.csv", "no.such:thing", "math:pi", "x" * 300])
def test_an_unknown_agent_is_refused(name):
    with pytest.raises(AgentError):
        load_agent(name, Rules())
