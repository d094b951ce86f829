import csv
import json
import random
from itertools import permutations

import pytest
from brute_force import BruteForce
from helpers import DATA, HOLE_IS_TEN, table_after

from onesuit import NoDecisionError, OnesuitError, Rules, Table, advise
from onesuit.explain.solver_reasons import expected_grade
from onesuit.game.cards import ONE_SUIT, RANKS, card_name, copies
from onesuit.game.charts import CHARTS
from onesuit.solver.solve import solve


def test_every_reference_hand():
    rows = list(csv.DictReader((DATA / "hands.csv").read_text().splitlines()))
    assert len(rows) == 140
    for row in rows:
        soft_17 = row["hit_soft_17"].lower() in ("1", "true")
        rules = Rules(seats=1, suits=int(row["suits"]), hit_soft_17=soft_17)
        advice = advise(Table.from_position(rules, row["hand"], row["up"], row["seen"]))
        expected = {a: float(row[a]) for a in ("stand", "hit", "double") if row[a]}
        assert advice.exact
        assert advice.ev == pytest.approx(expected, abs=1e-9), row


@pytest.mark.parametrize(("opponents", "key"), [("dealer", "ev"), ("basic", "ev_basic")])
def test_every_reference_position(opponents, key):
    rows = [json.loads(line) for line in (DATA / "positions.jsonl").read_text().splitlines()]
    assert len(rows) == 120
    for row in rows:
        advice = advise(table_after(row["transcript"], **row["rules"]), opponents)
        assert (advice.exact, advice.pile) == (True, row["pile"])
        assert advice.ev == pytest.approx(row[key], abs=1e-9), row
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


def messy_position(seed, messy=True, seats=(1, 2, 3, 3, 4, 5)):
    """A decision late in a short one-suit game with missed cards, burns and early shuffles."""
    rng = random.Random(seed)
    rules = Rules(
        seats=rng.choice(seats),
        reshuffle=rng.choice(["discards", "discards", "fresh"]),
        cut=rng.choice([0, 0, 0, 3]),
        hit_soft_17=rng.random() < 0.3,
    )
    table, missed, decisions = Table(rules, rounds=1), 0, rng.randrange(2, 14)
    while True:
        words = [*"A23456789TTTT", *"s" * 9, "d"]
        if messy:
            words += ["shuffle", "next"] * (rng.random() < 0.2) + ["?", "burn"] * (missed < 3)
        word = rng.choice(words)
        try:
            table.enter(word)
            missed += word in ("?", "burn")
            seen = table.observe()
        except OnesuitError:
            continue
        decisions -= 1
        if decisions <= 0 and seen.total >= 12 and not seen.soft and rules.seats - seen.seat <= 1:
            return table


@pytest.mark.parametrize("seed", range(60))
def test_it_agrees_with_brute_force(seed):
    table, opponents = messy_position(seed), ("basic", "dealer")[seed % 2]
    brute, advice = BruteForce(table, opponents), advise(table, opponents)
    assert advice.exact
    assert advice.ev == pytest.approx(brute.values(brute.points), abs=1e-9), table.transcript


@pytest.mark.parametrize("seed", range(25))
def test_the_last_rounds_grade_agrees_with_brute_force(seed):
    table, rng = messy_position(seed, messy=False, seats=(2, 3, 4)), random.Random(seed)
    for seat in range(1, table.rules.seats + 1):
        table.enter(f"score{seat}={0 if seat == table.observe().seat else rng.randrange(8, 18)}")
    brute, solution = BruteForce(table, "basic"), solve(table.observe(), CHARTS["basic"], 0.0)
    grades = {action: expected_grade(value) for action, value in solution.values.items()}
    assert solution.exact
    assert grades == pytest.approx(brute.values(brute.grade), abs=1e-6), table.transcript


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


def test_it_gambles_when_behind_and_not_when_level():
    position = "T T 9 T 9 s"  # Seat 1 stands on 20, and I hold 19 against a 9.
    level = table_after(f"round=20 {position}", seats=2, suits=4)
    behind = table_after(f"round=20 score1=11 {position}", seats=2, suits=4)
    assert advise(level, agent="grade").action == "stand"
    advice = advise(behind, agent="grade")
    assert advice.action != "stand"
    assert "11 behind in the last round" in advice.note


def test_nothing_to_decide_is_an_error():
    with pytest.raises(NoDecisionError, match="Seat 1, first card"):
        advise(Table())
