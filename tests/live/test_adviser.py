"""Training never holds up advice."""

import threading

import pytest

from onesuit.agents import built_in
from onesuit.learning.algorithms import untrained
from onesuit.live.adviser import Adviser
from onesuit.live.commands import Submit
from onesuit.live.worker import Worker
from tests.support.helpers import HOLE_IS_TEN
from tests.support.live_table import game_after

PATIENCE = 60


class SlowTraining:
    """In place of the real one. It is half done until it is told to finish."""

    def __init__(self):
        self.begun = 0
        self.is_half_done = threading.Event()
        self.may_finish = threading.Event()

    def run(self, learner, hyper):
        self.begun += 1
        while not self.may_finish.wait(0.01):
            learner._on_progress(0.5)
            self.is_half_done.set()
        return untrained(hyper)


@pytest.fixture
def training(monkeypatch):
    slow = SlowTraining()
    monkeypatch.setattr(built_in.BuiltInLearner, "_trained", lambda *given: slow.run(*given))
    yield slow
    slow.may_finish.set()


def advised_by(agent, *workers):
    table = game_after(HOLE_IS_TEN, seat=5)
    table.adviser = Adviser(*workers)
    table.do(Submit("agent", {"agent": agent}))
    table.view(0)
    return table


def advice_at(table):
    return table.adviser.ask(table.game).result(PATIENCE).advice


def test_while_one_game_trains_it_says_so_and_other_advice_goes_on(training):
    workers = Worker(), Worker()
    waiting = advised_by("q-learning", *workers)
    assert training.is_half_done.wait(PATIENCE)
    view = waiting.view(0)
    assert "Training q-learning for this table, once: 50%" in view.notice
    assert view.advice.pending
    assert advice_at(advised_by("exact", *workers)).ev["stand"] == 1
    assert advice_at(advised_by("linear", *workers)).action == "stand"

    waiting.do(Submit("agent", {"agent": "exact"}))
    assert advice_at(waiting).agent == "exact"
    workers[1].submit(str).result(PATIENCE)  # The training was abandoned.
    assert waiting.view(0).notice == ""


@pytest.mark.parametrize("has_finished", [True, False])
def test_a_game_keeps_its_learner_when_a_rule_changes(training, has_finished):
    table = advised_by("q-learning")
    assert training.is_half_done.wait(PATIENCE)
    if has_finished:
        training.may_finish.set()
        advice_at(table)
    table.do(Submit("habits", {"shortfall": "finished"}))
    table.view(0)
    training.may_finish.set()
    advice_at(table)
    assert training.begun == 1
    assert "was trained with shortfall=new-deck" in table.view(0).notice
