import pytest

from onesuit import OnesuitError, Rules
from onesuit.agents.loading import load_agent
from onesuit.files.settings import as_pairs
from onesuit.live.commands import Edit, Step, Swap
from onesuit.live.game.setup import Setup
from onesuit.live.practice.play import Practice, PracticeRecord
from onesuit.live.practice.rehearsal import Rehearsal
from onesuit.live.practice.script import cues_of, write_script
from onesuit.live.storage import catalogue
from onesuit.live.storage.catalogue import read_record
from onesuit.transcript.log import Log
from onesuit.transcript.tokens import parse
from tests.support.live_table import key, live


def practice_of(seed, seat=2, path=None):
    return Practice(
        PracticeRecord(as_pairs(Rules()), seat, ["basic", "exact"], 5, seed), load_agent, path
    )


def played(practice, choose=lambda practice: practice.hint().action, until=10**6):
    while practice.waits_for != "nothing" and len(practice.log.tokens) < until:
        view = practice.view().table
        assert len(view.dealer.cards) <= 1 or not view.hole_is_down
        practice.act(choose(practice)) if view.my_turn else practice.step()
    return practice


def test_a_seed_replays_and_following_the_hints_costs_nothing():
    first = played(practice_of(1))
    assert first.log.tokens == played(practice_of(1)).log.tokens
    assert first.log.tokens != played(practice_of(2)).log.tokens
    assert (first.review().cost, first.review().rounds_played) == (0, 5)
    assert played(practice_of(1), lambda _: "hit").review().cost > 1


def test_agents_can_be_watched_asked_why_and_reviewed_in_any_seat():
    practice = played(practice_of(1, seat=None))
    assert [seat.name for seat in practice.view().table.seats][:2] == ["1 basic", "2 exact"]
    assert {section.title[:6] for section in practice.agent_reasons().sections} == {
        f"Seat {n}" for n in range(1, 6)
    }
    assert (practice.review(2).cost, practice.review(2).mine) == (0, False)
    with pytest.raises(OnesuitError, match="not your turn"):
        practice.act("hit")


@pytest.mark.parametrize("until", [0, 7, 40])
def test_a_practice_game_goes_on_after_a_restart(until):
    path = catalogue.new_path("practices")
    first = played(practice_of(1, path=path), until=until)
    first.save()
    again = Practice(read_record(path, PracticeRecord), load_agent, path)
    assert again.view().table.seats == first.view().table.seats
    assert played(again).log.tokens == played(first).log.tokens
    assert [game.name for game in catalogue.listed("practices")] == [path.name]


def rehearsed(seats=2, rounds=40, unknown_habits=False, seed=3):
    setup, now = Setup(rules=Rules(seats=seats), rounds=rounds, agent="basic"), [0.0]
    rehearsal = Rehearsal.begin(
        setup, write_script(setup, seed, unknown_habits), 1.0, lambda: now[0]
    )
    return rehearsal, live(rehearsal.saved, rehearsal), now


@pytest.mark.parametrize("seats", [1, 2, 5])
def test_a_rehearsal_has_surprises_and_reports_speed(seats):
    rehearsal, game, now = rehearsed(seats)
    assert {"shuffle", "?"} <= {cue.token.text for cue in rehearsal.cues}
    assert rehearsal.view().recent == ["Get ready"]
    now[0] = 0.5
    for cue in rehearsal.cues[:30]:
        now[0] += cue.pause
        assert rehearsal.view().recent[-1] == cue.text
        key(game, cue.token.text)
    assert rehearsal.report().lead.startswith(
        "You keyed 30 of 30 cards and actions rightly at the first try, typically 0.5 s"
    )


@pytest.mark.parametrize("mended", ["yes", "no"])
def test_a_rehearsal_names_the_slips_that_were_made_and_no_others(mended):
    rehearsal, game, _ = rehearsed(rounds=6)
    words, spots = [cue.token.text for cue in rehearsal.cues], rehearsal.script.spots
    stand = words.index("s", 12)
    key(game, " ".join(["?", *words[1:stand], *words[stand + 1 :]]))
    if mended == "yes":
        game.do(Edit(stand, 0, "s"))
        game.do(Edit(0, 1, words[0]))
    report = rehearsal.report()
    assert report.sections[0].table[1:] == [
        ["1", "seat 1", f"keyed ? for {words[0].replace('T', '10')}", mended],
        [str(spots[stand].round), f"seat {spots[stand].owner + 1}", "left out Stand", mended],
    ]
    assert f"{len(words) - 2} of {len(words)}" in report.lead


def test_a_rehearsal_is_paused_and_goes_on_after_a_restart():
    rehearsal, game, now = rehearsed(rounds=2)
    now[0] = 5
    key(game, "? ?")
    game.do(Step("undo"))
    rehearsal.pause(True)
    now[0] = 50
    again = Rehearsal.open(rehearsal.saved.path)
    assert (again.view(), again.report()) == (rehearsal.view(), rehearsal.report())
    assert [len(hand.cards) for hand in again.view().hands] == [1, 1, 1]


def test_a_cue_tells_of_a_shuffle_when_the_dealer_makes_it():
    def shuffles(when):
        script = Log(Rules(shortfall="finished", shuffle_when=when))
        script.extend(parse("A 2 6 8 T 5 7 T T 3 T d 4 s s 7"))
        return [cue.text for cue in cues_of(script, 4) if "shuffl" in cue.text]

    assert shuffles("empty") == ["Seat 1: 4. Then the dealer shuffles the finished hands"]
    assert shuffles("needed") == ["You: 7, after shuffling the finished hands"]


def test_a_dealer_of_unknown_habits_is_named_in_the_report():
    dealers = [rehearsed(5, 1, True, seed)[0] for seed in range(4)]
    other = next(each for each in dealers if each.script.rules != Rules())
    assert other.saved.game.setup.rules == Rules()
    assert "The dealer's rules" in other.report().as_text(200)


def test_every_game_is_listed_and_a_deleted_one_comes_back():
    games = [rehearsed(rounds=1)[0].saved.path.name for _ in range(7)]
    catalogue.set_deleted("rehearsals", games[0], True)
    assert {game.name for game in catalogue.listed("rehearsals")} == set(games[1:])
    catalogue.set_deleted("rehearsals", games[0], False)
    assert {game.name for game in catalogue.listed("rehearsals")} == set(games)


def slips_of(rehearsal):
    return [row[1:] for row in rehearsal.report().sections[0].table[1:]]


@pytest.mark.parametrize("mend", ["swap", "undo", "none"])
@pytest.mark.parametrize("at", [0, 2, 3])
def test_two_reversed_cards_are_one_slip(at, mend):
    rehearsal, game, _ = rehearsed(seats=3, rounds=1)
    words = [cue.token.text for cue in rehearsal.cues]
    key(game, " ".join([*words[:at], words[at + 1], words[at]]))
    if mend == "swap":
        game.do(Swap(at, at + 1))
    elif mend == "undo":
        game.do(Step("undo"))
        game.do(Step("undo"))
    whose = {0: "seat 1 and 2", 2: "seat 3 and dealer", 3: "dealer and seat 1"}[at]
    cards = " and ".join(words[at : at + 2]).replace("T", "10")
    assert slips_of(rehearsal) == [[whose, f"swapped {cards}", "no" if mend == "none" else "yes"]]


def scripted(transcript):
    setup = Setup(rules=Rules(seats=3))
    rehearsal = Rehearsal.begin(setup, Log(setup.rules).following(parse(transcript)), 1.0)
    return rehearsal, live(rehearsal.saved, rehearsal)


@pytest.mark.parametrize("moved", [False, True])
def test_a_reversed_pair_is_one_slip_even_if_keys_then_wait(moved):
    transcript = "5 T 2 7 9 4 8 3 s A s d 6 T"
    words = transcript.split()
    for at in range(len(words) - 1):
        rehearsal, game = scripted(transcript)
        key(game, " ".join([*words[:at], words[at + 1], words[at], *words[at + 2 :]]))
        if moved:
            game.do(Edit(at + 1, 1, ""))
            game.do(Edit(at, 0, words[at]))
        [(_, slip, mended)] = slips_of(rehearsal)
        assert (at, slip.split()[0], mended) == (at, "swapped", "yes" if moved else "no")


def test_the_shuffle_of_an_empty_pile_is_no_slip():
    rehearsal, game = scripted("8 7 9 T A T 5 s s T 4 T  2 3 6 7")
    key(game, "8 7 9 T A T 5 s s T 4 T  2 3 6 shuffle 7")
    assert slips_of(rehearsal) == []
    assert rehearsal.report().lead.startswith("You keyed 16 of 16")


def test_a_stand_that_either_of_two_seats_made_is_said_to_be_so():
    rehearsal, game = scripted("8 7 9 T A T 5 2 s s 3 s")
    key(game, "8 7 9 T A T 5 2 s 3 s")
    assert slips_of(rehearsal) == [["seat 1 or 2", "left out Stand", "no"]]
