import pytest

from onesuit import ImpossibleCardError, InvalidTokenError, Rules, Table, advise
from onesuit.blackjack.cards import RANKS, card_name
from tests.support.helpers import table_after

SHORT = "2 3 4 5 T 9 6 7 8 T T s s s A"  # The pile is empty, and the hole card is a ten.


@pytest.mark.parametrize(
    ("cut", "transcript", "pile"),
    [
        (0, "T 9 8 s T cut=13 A 2 3", 9),
        (0, "T 9 8 cut=13 s T A 2 3", 9),
        (13, "T 9 8 s T cut=0 A 2 3", 5),
        (13, "T 9 cut=0 8 s T A 2 3", 5),
        (9, "T 9 8 s T burn score1=0 A 2 3", 4),
    ],
)
def test_a_changed_cut_holds_from_the_next_deal(cut, transcript, pile):
    assert table_after(transcript, seats=1, cut=cut).observe().pile == pile


@pytest.mark.parametrize("hole", "A23456789T")
def test_a_hole_card_from_an_uncounted_pile_may_be_any_card(hole):
    table = table_after("2 9 shuffle 3 lost shuffle", seats=1, reshuffle="fresh")
    assert not advise(table).exact
    table.enter(f"s {hole}")


def test_a_shuffle_makes_a_lost_count_exact_where_the_table_shows_all_that_is_out():
    assert advise(table_after("lost T 9 6 shuffle", seats=1)) == advise(
        table_after("T 9 6", seats=1)
    )
    assert not advise(table_after("lost 5 5 6 shuffle", seats=1)).exact


def test_keying_the_shuffle_for_the_hole_card_keeps_the_count():
    transcript = "T 9 T s T 8 7 T A s 6 5 2 3 4 shuffle"
    assert table_after(transcript, seats=1, reshuffle="fresh").observe().pile == 12


@pytest.mark.parametrize("text", ["Q♥ 9♣ 10♠", "Q♥️ 9♣️ 10♠️", "♡Q 9 ♣ 10♤", "Q♥9♦10♠"])
def test_suits_are_ignored(text):
    assert table_after(text, seats=1).transcript == "Q 9 T"


@pytest.mark.parametrize(
    ("shortfall", "comes", "cannot"), [("finished", "2", "5"), ("face-up", "9", "9 9")]
)
def test_what_a_dealer_with_13_cards_shuffles(shortfall, comes, cannot):
    table = table_after(SHORT, shortfall=shortfall)
    with pytest.raises(ImpossibleCardError):
        table.enter(cannot)
    table.enter(comes)


def test_a_gathered_hand_keeps_its_total_and_its_cards_come_back():
    table = table_after(f"{SHORT} gather=2 s")
    assert advise(table).exact
    with pytest.raises(ImpossibleCardError, match="seat 1 in round 1"):
        table.enter("2")
    table.enter("s T")
    assert table.scores == [-1, -1, -1, -1, 1]
    assert table_after(f"{SHORT} gather=2 s 7").transcript.endswith("s 7")


@pytest.mark.parametrize("word", ["gather", "gather=me", "hole=third", "shortfall="])
def test_a_misspelt_setting_says_what_it_takes(word):
    with pytest.raises(InvalidTokenError, match=r"gather=3|late|face-up"):
        Table().enter(word)


def test_habits_change_in_mid_game_from_the_next_deal():
    table = table_after("T 9 hole=late dealer-first=yes clear-busts=yes 8 s T 2 3 4", seats=1)
    assert table.rules == Rules(seats=1, hole="late", dealer_first=True, clear_busts=True)
    assert (table.observe().up_card, table.observe().pile, advise(table).hole) == (2, 6, {})


@pytest.mark.parametrize("hole", ["second", "first", "late"])
@pytest.mark.parametrize("deal", ["round-robin", "pairs"])
@pytest.mark.parametrize("first", [False, True])
def test_a_position_is_the_same_in_any_order_of_the_deal(hole, deal, first):
    rules = Rules(hole=hole, deal=deal, dealer_first=first)
    seen = Table.from_position(rules, "T 2 4", "9", "3").observe()
    assert (seen.cards, seen.up_card) == ((10, 2, 4), 9)


SEAT_2_TAKES_THE_LAST = "T 9 8 7 6 5 T 2 T T A s 3"


def drawable(transcript, **rules):
    state = table_after(transcript, **rules)._log.state.upcoming()
    return "".join(card_name(card) for card in RANKS if state.tally.chance(card))


@pytest.mark.parametrize(("word", "pile"), [("shuffle", "T"), ("", "239T"), ("mix", "239T")])
def test_a_shuffle_makes_up_the_shortfall_from_the_hands_as_they_lie(word, pile):
    assert drawable(f"{SEAT_2_TAKES_THE_LAST} {word} s", shortfall="finished") == pile


def test_a_stated_refill_outranks_the_habit_once():
    stated = f"{SEAT_2_TAKES_THE_LAST} refill=finished"
    assert drawable(stated) == "T"
    assert drawable(f"{stated} T s T") == "A23456789T"
