import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from onesuit import AgentError, OnesuitWarning, Rules, Table, advise
from onesuit.agents.base import NeverDouble
from onesuit.agents.loading import load_agent
from onesuit.agents.names import checked_name, refuse_unasked_code
from onesuit.learning.linear.model import Linear
from onesuit.learning.tabular.model import QTable
from onesuit.live.game.setup import Setup
from onesuit.simulation.batches import Series
from onesuit.simulation.contests import evaluate
from tests.support.helpers import DATA, ROOT, short_curves, table_after, trained  # noqa: F401


@pytest.fixture
def quick_training(monkeypatch):
    for kind in (QTable, Linear):
        monkeypatch.setattr(kind, "usual_episodes", 30_000)


@pytest.mark.filterwarnings("ignore::onesuit.OnesuitWarning")
@pytest.mark.usefixtures("quick_training")
@pytest.mark.parametrize(
    "name",
    [
        *("random", "dealer", "basic", "exact", "grade", "q-learning", "linear"),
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
    whole = cached.read_text()
    for damaged in ("damaged", "".join(whole.splitlines(True)[:14]), whole[:-2]):
        cached.write_text(damaged)
        assert advise(table, agent="q-learning") == first
        assert cached.read_text() == whole


@pytest.mark.usefixtures("quick_training")
def test_one_linear_model_serves_every_seat(home):
    agent = load_agent("linear", Rules(suits=2))
    assert agent.in_seat(1) is agent.in_seat(5)
    assert [path.name[:15] for path in (home / "learners").iterdir()] == ["linear-seat-any"]


def test_other_rules_give_a_warning():
    trained(1000).learner.save(Path("q.csv"))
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
        evaluate(Series(Rules(), 2), [faulty.policy], 2, basic.policy)


def test_an_agent_may_be_a_class_and_may_not_double_late():
    assert advise(table_after("2 9 3", seats=1), agent=Greedy).action == "double"
    with pytest.raises(AgentError, match="legal actions are stand, hit"):
        advise(table_after("2 9 3 4", seats=1), agent=Greedy)


@pytest.mark.parametrize("name", ["nobody", "missing.csv", "no.such:thing", "math:pi", "x" * 300])
def test_an_unknown_agent_is_refused(name):
    with pytest.raises(AgentError):
        load_agent(name, Rules())


@pytest.mark.parametrize(
    ("answer", "action"), [(0, "stand"), (np.int64(1), "hit"), (np.array(2), "double")]
)
def test_an_agent_may_answer_with_the_environments_numbers(answer, action):
    assert load_agent(lambda _: answer).act(table_after("2 9 3", seats=1).observe()) == action


@pytest.mark.parametrize("answer", [2, -1, 1.0, True, None])
def test_a_number_that_is_no_legal_action_is_refused(answer):
    with pytest.raises(AgentError, match="legal actions are stand, hit"):
        load_agent(lambda _: answer).act(table_after("2 9 3 4", seats=1).observe())


@pytest.mark.filterwarnings("ignore::onesuit.OnesuitWarning")
@pytest.mark.parametrize(
    "name",
    ["random", "basic", "exact", "grade", *("q-table-1.csv", "linear-1.csv", "network-1.npz")],
)
def test_any_agent_can_be_kept_from_doubling_alike_at_the_table_and_compiled(name):
    agent = load_agent(DATA / "formats" / name if "." in name else name)
    plain = NeverDouble(agent)
    players = [agent.policy, plain.policy, load_agent(plain.act).policy]
    free, compiled, asked = evaluate(Series(Rules(), 15), players, 2, load_agent("basic").policy)
    assert free.result().doubles > compiled.result().doubles == 0
    assert asked.result().doubles == 0
    assert name == "random" or compiled.points == asked.points


def test_a_chart_and_the_learners_advise_without_numba():
    files = [str(DATA / "formats" / name) for name in ("q-table-2.csv", "linear-1.csv")]
    script = (
        "import sys; sys.modules['numba'] = None; import onesuit\n"
        "table = onesuit.Table.from_position(onesuit.Rules(), 'T T', '9')\n"
        "print(*(onesuit.advise(table, agent=name).action for name in sys.argv[1:]))"
    )
    done = subprocess.run([sys.executable, "-c", script, "basic", *files], capture_output=True)
    seen = Table.from_position(Rules(), "T T", "9").observe()
    expected = [load_agent(name).act(seen) for name in ("basic", *files)]
    assert done.stdout.decode().split() == expected, done.stderr


def test_one_check_of_names_serves_every_screen():
    assert checked_name("Q-Learning/Composition", offered=[]) == "q-learning/composition"
    assert checked_name("mine.py:agent") == checked_name("mine.py:agent", ["mine.py:agent"])
    for name, offered in (("nobody", None), ("os:abort", []), (str(ROOT / "LICENSE"), [])):
        with pytest.raises(AgentError):
            checked_name(name, offered)


@pytest.mark.parametrize("name", ["os:abort", "x/evil.PY", "a b/evil.py:run", "q.csv+evil:run"])
def test_a_file_cannot_name_code_in_any_spelling(name):
    with pytest.raises(AgentError, match="to run that code"):
        refuse_unasked_code("game.txt", Setup(agent=name), agent=None)


def test_a_function_that_cannot_be_called_is_not_blamed_on_a_line_of_ours():
    with pytest.raises(AgentError, match="positional argument") as refusal:
        advise(Table.from_position(Rules(), "T 6", "9"), agent=lambda: "hit")
    assert ".py, line" not in str(refusal.value)
