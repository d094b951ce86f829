"""Saving, resuming, and two programs on one game."""

import contextlib
import errno
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onesuit import OnesuitError, OnesuitWarning, Rules
from onesuit.live.commands import Edit, Enter, Step
from onesuit.live.game.setup import Setup
from onesuit.live.storage.catalogue import latest_begun
from onesuit.live.storage.game_format import load_game
from onesuit.live.storage.saved_game import SavedGame, StaleError
from onesuit.transcript.tokens import spelled
from tests.support.card_dealer import loose_game
from tests.support.live_table import game_after, key, keyed, live, restarted, said, waiting

TWO = Setup(rules=Rules(seats=2))


def after_pasting(text):
    table = game_after(seats=2)
    table.do(Enter(text))
    return table


def contents(table):
    return table.game.setup, spelled(table.game.log.tokens), waiting(table)


def test_a_new_game_never_overwrites_an_old_one():
    first, second = after_pasting("2 3"), after_pasting("4")
    assert [contents(restarted(game))[1] for game in (first, second)] == ["2 3", "4"]


def test_a_forgotten_stand_is_inserted_and_the_rest_replayed():
    table = after_pasting("T 2 9 T 3 4 T")
    table.do(Edit(5, 0, "s"))
    assert [len(cards) for cards in table.game.state.hands[:2]] == [2, 4]


def test_tokens_that_an_edit_makes_impossible_wait_and_are_saved():
    table = after_pasting("2 3 4 5 6")
    table.do(Edit(0, 1, "4"))
    assert contents(restarted(table)) == (TWO, "4 3", "4 5 6")
    table.do(Edit(2, 1, "2"))
    assert contents(table) == (TWO, "4 3 2 5 6", "")


EDITS = st.tuples(st.integers(0, 25), st.integers(0, 2), st.sampled_from(["", *"A5Tsd?", "next"]))


@given(st.lists(EDITS, max_size=8))
def test_undo_reverses_any_edits_and_redo_repeats_them(edits):
    table = after_pasting(" ".join(loose_game(TWO.rules, 1, rounds=3)))
    past = [contents(table)]
    for index, remove, text in edits:
        with contextlib.suppress(OnesuitError):
            table.do(Edit(index, remove, text))
            past += [contents(table)] * (contents(table) != past[-1])
    table = restarted(table)
    assert contents(table) == past[-1]
    for expected in past[-2::-1]:
        table.do(Step("undo"))
        assert contents(table) == expected
    table = restarted(table)
    for expected in past[1:]:
        table.do(Step("redo"))
        assert contents(table) == expected


def test_undo_goes_on_after_a_resume():
    table = restarted(game_after("2 3", seats=2))
    table.do(Step("undo"))
    table.do(Step("undo"))
    with pytest.raises(OnesuitError, match="nothing to undo"):
        table.do(Step("undo"))
    table.do(Step("redo"))
    assert contents(table)[1] == "2"


def test_resuming_skips_games_without_a_card():
    begun, _ = after_pasting("2"), after_pasting("")
    assert latest_begun().name == begun.saved.path.name


def test_two_programs_on_one_game_never_lose_or_double_a_card():
    first = after_pasting("2")
    second = restarted(first)
    key(first, "3")
    with pytest.raises(StaleError):
        key(second, "3")
    key(second, "4")
    assert first.saved.refresh()
    assert contents(first)[1] == "2 3 4"


def test_a_full_disk_is_shown_and_the_game_goes_on(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    table = after_pasting("2")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        key(table, "3")
        assert "No space left" in table.saved.unsaved
        assert contents(restarted(table))[1] == "2"
    key(table, "4")
    assert (table.saved.unsaved, contents(restarted(table))[1]) == ("", "2 3 4")
    assert not list(table.saved.path.parent.glob("*.tmp"))


def test_an_unwritable_folder_is_shown_and_the_game_goes_on(home):
    home.write_text("a file where the folder should be")
    table = after_pasting("2 3")
    assert "NOT SAVED" in table.saved.unsaved
    assert contents(table)[1] == "2 3"


def test_a_file_that_someone_broke_is_left_alone_and_comments_are_kept():
    table = after_pasting("2 3")
    path = table.saved.path
    path.write_text(path.read_text() + "# the dealer is slow\n")
    table.saved.refresh()
    key(table, "4")
    assert "# the dealer is slow" in path.read_text()
    path.write_text("something else")
    key(table, "5")
    assert (path.read_text(), contents(restarted(table))[1]) == ("something else", "2 3 4 5")


def test_a_bare_transcript_is_copied_and_not_changed():
    Path("bare.txt").write_text("2 3")
    key(live(SavedGame.open(Path("bare.txt"), TWO)), "4")
    assert Path("bare.txt").read_text() == "2 3"


def test_after_an_edit_by_hand_undo_takes_back_keys_and_no_stale_correction():
    table = game_after("2 3 4", seats=2)
    table.do(Edit(0, 1, "5"))
    path = table.saved.path
    path.write_text(path.read_text().replace("\n5 3 4", "\n5 6 7"))
    table = restarted(table)
    table.do(Step("undo"))
    assert (keyed(table), said(table)) == ("5 6", "Undo: Took back 7 (dealer, round 1).")


def test_other_commands_read_a_game_without_its_waiting_keys_and_say_so():
    with pytest.warns(OnesuitWarning, match="left out here: 2"):
        _, (dealer, *_) = load_game(game_after("2 3 2").saved.path, Rules())
    assert spelled(dealer.log.tokens) == "2 3"


OLD_HEADER = """# onesuit game version=2
# seats=5 suits=1 reshuffle=discards cut=0 deal=round-robin hit-soft-17=no shortfall=finished
# seat=1 rounds=1 agent=grade opponents=basic
"""


def test_an_older_games_shuffle_and_extra_round_replay_as_they_did():
    path = Path("old.txt")
    path.write_text(OLD_HEADER + "T 9 8 7 6 5 T 2 T T A s 3 shuffle s 9 s s 4 next shuffle 6")
    table = live(SavedGame.open(path, Setup()))
    assert keyed(table) == "T 9 8 7 6 5 T 2 T T A s 3 mix s 9 s s 4 next shuffle 6"
    assert (waiting(table), load_game(path, Rules())[1][0].log.tokens) == (
        "",
        table.game.log.tokens,
    )
