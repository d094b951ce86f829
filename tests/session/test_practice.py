import pytest

from onesuit import OnesuitError, Rules
from onesuit.agents.loading import load_agent
from onesuit.session.practice import Practice
from onesuit.session.rehearsal import Rehearsal
from onesuit.table.saved_game import Setup


def played(seed, seat=2, choose=lambda practice: practice.hint().action):
    rivals = [load_agent(name, Rules()) for name in ("basic", "exact")]
    practice = Practice(Rules(), seat, rivals, 5, seed)
    while practice.waits_for != "nothing":
        view = practice.view()
        assert len(view.dealer.cards) == 1 or not view.hole_is_down
        practice.act(choose(practice)) if view.my_turn else practice.step()
    return practice


def test_a_seed_replays_and_following_the_hints_costs_nothing():
    first = played(1)
    assert first.log.tokens == played(1).log.tokens != played(2).log.tokens
    assert (first.review().cost, first.review().rounds_played) == (0, 5)
    assert played(1, choose=lambda _: "hit").review().cost > 1


def test_agents_can_be_watched_and_asked_why():
    practice = played(1, seat=None)
    assert [seat.name for seat in practice.view().seats] == ["basic", "exact"] * 2 + ["basic"]
    assert {section.title[:6] for section in practice.minds().sections} == {
        f"Seat {n}" for n in range(1, 6)
    }
    with pytest.raises(OnesuitError, match="not your turn"):
        practice.act("hit")


@pytest.mark.parametrize("seats", [1, 2, 5])
def test_a_rehearsal_has_surprises_and_reports_speed_and_slips(seats):
    now = [0.0]
    rehearsal = Rehearsal(Setup(rules=Rules(seats=seats), rounds=40), 3, 1.0, lambda: now[0])
    assert {"shuffle", "?"} <= {cue.token.text for cue in rehearsal.cues}
    assert rehearsal.recent() == ["Get ready"]
    now[0] = 0.5
    for cue in rehearsal.cues[:30]:
        now[0] += cue.pause
        assert rehearsal.recent()[-1] == cue.text
        rehearsal.session.key(cue.token)
        rehearsal.note_change()
    assert "30 of 30 cards and actions rightly, typically 0.5 s" in rehearsal.report().lead
    rehearsal.session.undo()
    assert rehearsal.report().sections[0].table[1][1] == "left out"
