import pytest

from onesuit import OnesuitError, Rules, Table
from onesuit.blackjack.cards import ONE_SUIT, gather
from onesuit.blackjack.counting import count_name, true_count
from tests.support.helpers import HOLE_IS_TEN, table_after


def test_the_count_sums_the_seen_cards():
    assert Table.from_position(Rules(suits=4), "T 6", "9", "2 3 K A 5").observe().running_count == 1


def test_after_a_discards_reshuffle_the_count_restarts_from_the_cards_on_the_table():
    # The hole card is the last of the pile, so the hit comes from the discards.
    table = table_after("T T 9 T T A s s 8  4 5 6 2 3", seats=2, deal="pairs")
    table.enter("9")
    assert table.observe().pile == 6
    assert table.observe().running_count == 5


def test_a_new_deck_restarts_the_count_and_its_old_hole_card_is_not_counted():
    table = table_after(f"{HOLE_IS_TEN} s T")
    table.enter("2 3 4 5 6 7 8 9 A T T")
    assert table.observe().running_count == 2


def test_the_true_count_has_an_answer_for_any_pile():
    assert true_count(0) == 0
    assert true_count(gather([10])) == 52
    assert true_count(4 * ONE_SUIT - gather([2, 3])) == 2


@pytest.mark.parametrize("count", [5, "hilo2", [1, 2, 3], [0.5] * 10])
def test_what_is_no_counting_system_is_refused(count):
    with pytest.raises(OnesuitError, match="ten whole numbers"):
        count_name(count)
