import csv
import json
import random
from itertools import permutations

import pytest

from onesuit import NoDecisionError, OnesuitError, Rules, Table, advise
from onesuit.agents.loading import load_opponents
from onesuit.blackjack.cards import ONE_SUIT, RANKS, card_name, copies
from onesuit.blackjack.charts import ALL_BASIC, CHARTS
from onesuit.blackjack.deal import DEALS, HOLES
from onesuit.blackjack.rules import SHORTFALLS
from onesuit.solver.engines import search_compiled, search_plain
from onesuit.solver.solve import solve
from onesuit.textbook import action_values
from tests.support.helpers import DATA, HOLE_IS_TEN, table_after


def advise_both_ways(table, opponents="basic"):
    """Plain and compiled code agree to the last bit, and so does all the working behind Why?."""
    seen = table.observe()
    charts = load_opponents(opponents, table.rules, seen.seat).charts
    assert solve(seen, charts, None, search_plain) == solve(seen, charts, None, search_compiled)
    return advise(table, opponents)


def test_every_reference_hand():
    rows = list(csv.DictReader((DATA / "hands.csv").read_text().splitlines()))
    assert len(rows) == 140
    for row in rows:
        soft_17 = row["hit_soft_17"].lower() in ("1", "true")
        rules = Rules(seats=1, suits=int(row["suits"]), hit_soft_17=soft_17)
        advice = advise_both_ways(Table.from_position(rules, row["hand"], row["up"], row["seen"]))
        expected = {a: float(row[a]) for a in ("stand", "hit", "double") if row[a]}
        assert advice.exact
        assert advice.ev == pytest.approx(expected, abs=1e-9), row


@pytest.mark.parametrize(
    ("name", "opponents", "key"),
    [
        ("positions", "dealer", "ev"),
        ("positions", "basic", "ev_basic"),
        ("dealers", "basic", "ev_basic"),
        ("dealers", None, "ev_mixed"),
        ("at-once", "basic", "ev_basic"),
        ("at-once", None, "ev_mixed"),
        ("missed", None, "ev"),
    ],
)
def test_every_reference_position(name, opponents, key):
    rows = [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text().splitlines()]
    assert len(rows) >= 60
    for row in rows:
        table = table_after(row["transcript"], **row["rules"])
        advice = advise_both_ways(table, opponents or row["opponents"])
        assert advice.exact
        assert advice.ev == pytest.approx(row[key], abs=1e-9), row
        if name != "missed":
            assert advice.pile == row["pile"]
            assert advice.hole == pytest.approx(row["hole"], abs=1e-9), row


@pytest.mark.parametrize(("suits", "expected"), [(1, 0.003186936520), (4, -0.027371346405)])
def test_the_first_round_of_a_full_deck(suits, expected):
    total = 0.0
    for first, second, up in ((a, b, c) for a in RANKS for b in RANKS for c in RANKS if a <= b):
        chance, dealt = 1 + (first != second), []
        for card in (first, second, up):
            chance *= (suits * copies(ONE_SUIT, card) - dealt.count(card)) / (
                13 * suits - len(dealt)
            )
            dealt.append(card)
        if chance > 0:
            table = table_after(" ".join(map(card_name, (first, up, second))), seats=1, suits=suits)
            total += chance * max(advise(table).ev.values())
    assert total == pytest.approx(expected, abs=1e-9)


RARE_WORDS = ["shuffle", "shuffle", "next", "gather=1", "gather=3", "gather=dealer", "gather=all"]


def random_position(seed, messy):
    """A decision in a short one-suit game. A messy one has missed cards, burns and shuffles."""
    rng = random.Random(seed)
    rules = Rules(
        seats=rng.choice([1, 2, 3, 4, 4, 5, 5]),
        reshuffle=rng.choice(["discards", "discards", "fresh"]),
        cut=rng.choice([0, 0, 0, 3]),
        hit_soft_17=rng.random() < 0.3,
        deal=rng.choice(DEALS),
        dealer_first=rng.random() < 0.5,
        hole=rng.choice(HOLES),
        shortfall=rng.choice(SHORTFALLS),
        clear_busts=rng.random() < 0.5,
        shuffle_when="empty" if seed % 2 else "needed",
    )
    table, missed, decisions = Table(rules, rounds=1), 0, rng.randrange(2, 14)
    while True:
        words = [*"A23456789TTTT", *"s" * 9, "d"]
        if messy:
            words += [rng.choice(RARE_WORDS)] * (rng.random() < 0.4) + ["?", "burn"] * (missed < 3)
        word = rng.choice(words)
        try:
            table.enter(word)
            missed += word in ("?", "burn")
            seen = table.observe()
        except OnesuitError:
            continue
        decisions -= 1
        if decisions <= 0 and (not messy or (seen.total >= 12 and not seen.soft)):
            return table


@pytest.mark.parametrize("messy", [False, True])
@pytest.mark.parametrize("seed", range(1000, 1040))
def test_it_agrees_with_the_textbook(seed, messy):
    table = random_position(seed, messy)
    opponents = random.Random(seed).choices(["basic", "dealer"], k=table.rules.seats)
    expected = action_values(table.observe(), tuple(CHARTS[name] for name in opponents))
    advice = advise(table, opponents)
    assert advice.exact
    assert advice.ev == pytest.approx(expected, abs=1e-9), table.transcript


def test_a_solution_keeps_its_working_when_another_search_has_run():
    first = solve(table_after(HOLE_IS_TEN).observe(), ALL_BASIC)
    solve(table_after("T 9 6", seats=1, suits=4).observe(), ALL_BASIC)
    assert first.dealer_totals == [0, 0, 1, 0, 0, 0]
    assert first.next_card == pytest.approx({card: (1 + 3 * (card == 10)) / 13 for card in RANKS})


def test_a_known_hole_card_makes_standing_a_sure_win():
    advice = advise(table_after(HOLE_IS_TEN))
    assert (advice.action, advice.ev["stand"], advice.hole, advice.pile) == (
        "stand",
        1,
        {"T": 1},
        0,
    )


def test_between_equal_values_stand_comes_first():
    advice = advise(Table.from_position(Rules(seats=1), "T 6", "T", seen="A 2 3 4 5 7 8 9"))
    assert advice.ev["stand"] == advice.ev["hit"] == -1
    assert advice.action == "stand"


def test_the_order_of_my_cards_changes_nothing():
    hands = (" ".join(cards) for cards in permutations("A42"))
    answers = {advise(Table.from_position(Rules(suits=4), hand, "9")).ev["hit"] for hand in hands}
    assert len(answers) == 1


def test_a_sum_past_the_budget_is_marked_close_and_repeatable():
    table = table_after("burn " * 34 + "T ? ? ? ? 9 9 ? ? ? ?", suits=4)
    advice = advise(table)
    # Cards that nobody saw say nothing, so the value is near that of a fresh deck.
    fresh = advise(Table.from_position(Rules(suits=4), "T 9", "9"))
    assert advice.ev == pytest.approx(fresh.ev, abs=0.005)
    assert not advice.exact
    assert "estimate" in advice.note
    assert advice == advise(table)
    assert advice.action == "stand"


def test_nothing_to_decide_is_an_error():
    with pytest.raises(NoDecisionError, match="Seat 1, first card"):
        advise(Table())


def test_opponents_are_listed_for_every_seat_or_for_the_others():
    table = table_after("T 2 A 9 6 T 7", seats=3)
    mixed = advise(table, ["basic", "dealer"])
    assert mixed == advise(table, ["no such agent", "basic", "dealer"])
    assert mixed.ev != advise(table, ["dealer", "basic"]).ev
    with pytest.raises(OnesuitError, match="4 opponents"):
        advise(table, ["basic"] * 4)
