import contextlib
import errno
import os
from pathlib import Path

import pytest
from helpers import simulated
from hypothesis import given
from hypothesis import strategies as st

from onesuit import OnesuitError, Rules
from onesuit.session.corrections import correct_table, enter, resynchronise
from onesuit.session.session import Session, StaleError
from onesuit.session.trouble import Trouble
from onesuit.table.saved_game import Setup
from onesuit.table.tokens import parse, parse_token

TWO = Setup(rules=Rules(seats=2))


def session_after(text, setup=TWO):
    session = Session.begin(setup)
    enter(session, text)
    return session


def contents(session):
    texts = ([token.text for token in part] for part in (session.log.tokens, session.waiting))
    return session.setup, *map(" ".join, texts)


def reopened(session):
    return Session.open(session.file.path, Setup())


def test_a_new_game_never_overwrites_an_old_one():
    first, second = session_after("2 3"), session_after("4")
    assert [contents(reopened(game))[1] for game in (first, second)] == ["2 3", "4"]


def test_a_forgotten_stand_is_inserted_and_the_rest_replayed():
    session = session_after("T 2 9 T 3 4 T")
    session.edit(5, 0, parse("s"))
    assert [len(cards) for cards in session.log.state.hands[:2]] == [2, 4]


def test_tokens_that_an_edit_makes_impossible_wait_and_are_saved():
    session = session_after("2 3 4 5 6")
    session.edit(0, 1, parse("4"))
    assert contents(reopened(session)) == (TWO, "4 3", "4 5 6")
    session.edit(2, 1, parse("2"))
    assert contents(session) == (TWO, "4 3 2 5 6", "")


EDITS = st.tuples(st.integers(0, 25), st.integers(0, 2), st.sampled_from(["", *"A5Tsd?", "next"]))


@given(st.lists(EDITS, max_size=8))
def test_undo_reverses_any_edits_and_redo_repeats_them(edits):
    session = session_after(simulated(TWO.rules, rounds=3)[0].transcript)
    past = [contents(session)]
    for index, remove, text in edits:
        with contextlib.suppress(OnesuitError):
            session.edit(index, remove, parse(text))
            past.append(contents(session))
    assert contents(reopened(session)) == past[-1]
    for expected in past[-2::-1]:
        session.undo()
        assert contents(session) == expected
    for expected in past[1:]:
        session.redo()
        assert contents(session) == expected


def test_undo_goes_on_after_a_resume():
    session = reopened(session_after("2 3"))
    session.undo()
    session.undo()
    with pytest.raises(OnesuitError, match="nothing to undo"):
        session.undo()
    session.redo()
    assert contents(session)[1] == "2"


def test_the_rules_are_corrected_from_the_start_or_from_this_round():
    session = session_after("2 T 9 3 T 4 T s s T  5")
    correct_table(session, Rules(seats=3, suits=4), 3, 20, from_start=False)
    assert (session.log.state.scores[:3], session.log.state.playing) == ((0, 1, 0), (0, 1, 2))
    session.undo()
    correct_table(session, Rules(seats=2, suits=4), 2, 20, from_start=True)
    assert (session.setup.seat, session.log.state.tally.pile.left) == (2, 43)


def test_a_correction_from_the_start_touches_only_the_rule_that_it_names():
    session = session_after("2 T 9 3 T 4 T s s T seats=3")
    correct_table(session, Rules(seats=3, hit_soft_17=True), 1, 20, from_start=True)
    assert (session.setup.rules, session.log.state.scores[1]) == (
        Rules(seats=2, hit_soft_17=True),
        1,
    )
    correct_table(session, Rules(seats=2, hit_soft_17=True), 1, 20, from_start=True)
    assert session.log.state.playing == (0, 1)


@pytest.mark.parametrize("from_start", [True, False])
def test_keying_only_my_cards_follows_my_seat(from_start):
    session = session_after("only=3 T 9 6", Setup(seat=3))
    correct_table(session, Rules(seats=2), 2, 20, from_start)
    assert (session.log.state.prompt, session.waiting) == ("Seat 2, a card, stand or double", [])


def test_resynchronising_sets_the_round_and_scores_in_one_undoable_step():
    session = session_after("2 3 4")
    resynchronise(session, 8, [3, -2])
    state = session.log.state
    assert (state.rounds_played, state.scores[:2], state.counted) == (7, (3, -2), False)
    session.undo()
    assert contents(session)[1] == "2 3 4"


def test_two_programs_on_one_game_never_lose_or_double_a_card():
    first = session_after("2")
    second = reopened(first)
    first.key(parse_token("3"))
    with pytest.raises(StaleError):
        second.key(parse_token("3"))
    second.key(parse_token("4"))
    assert first.refresh()
    assert contents(first)[1] == "2 3 4"


def test_a_full_disk_is_shown_and_the_game_goes_on(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    session = session_after("2")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        enter(session, "3")
        assert "No space left" in session.unsaved
        assert contents(reopened(session))[1] == "2"
    enter(session, "4")
    assert (session.unsaved, contents(reopened(session))[1]) == ("", "2 3 4")
    assert not list(session.file.path.parent.glob("*.tmp"))


def test_an_unwritable_folder_is_shown_and_the_game_goes_on(home):
    home.write_text("a file where the folder should be")
    session = session_after("2 3")
    assert "NOT SAVED" in session.unsaved
    assert contents(session)[1] == "2 3"


def test_a_file_that_someone_broke_is_left_alone_and_comments_are_kept():
    session = session_after("2 3")
    path = session.file.path
    path.write_text(path.read_text() + "# the dealer is slow\n")
    session.refresh()
    enter(session, "4")
    assert "# the dealer is slow" in path.read_text()
    path.write_text("something else")
    enter(session, "5")
    assert (path.read_text(), contents(reopened(session))[1]) == ("something else", "2 3 4 5")


def test_a_bare_transcript_is_copied_and_not_changed():
    Path("bare.txt").write_text("2 3")
    enter(Session.open(Path("bare.txt"), TWO), "4")
    assert Path("bare.txt").read_text() == "2 3"


@pytest.mark.parametrize(
    ("keyed", "refused", "suggestion", "card", "mended"),
    [
        ("T 5 9 T 6 A", "d", "stood on 21", None, "T 5 9 T 6 A s d"),
        ("2 3", "3", "keyed twice", None, "2 3"),
        ("2 3 4 5", "2", "another card", "7", "7 3 4 5 2"),
    ],
)
def test_the_first_suggestion_mends_the_slip(keyed, refused, suggestion, card, mended):
    session = session_after(keyed)
    trouble = Trouble.of_key(session, parse_token(refused))
    assert suggestion in trouble.mends[0].text
    trouble.mend(0, card and parse_token(card))
    assert contents(session)[1:] == (mended, "")


def test_a_card_skipped_in_the_deal_is_put_where_the_student_says():
    session = session_after("T 9 T 8")
    trouble = Trouble.of_key(session, parse_token("s"))
    assert trouble.mends[0].places[1] == "Seat 2, first card: keyed 9"
    trouble.mend(0, parse_token("4"), place=1)
    assert contents(session)[1] == "T 4 9 T 8 s"


def test_the_student_can_always_go_on():
    session = session_after("2 3 4 5")
    trouble = Trouble.of_key(session, parse_token("2"))
    trouble.mend(len(trouble.mends) - 1, None)
    assert contents(session)[1] == "2 3 4 5 lost 2"
