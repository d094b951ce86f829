import csv
import json
import random
from itertools import permutations

import pytest
from brute_force import BruteForce
from helpers import DATA, HOLE_IS_TEN, table_after

from onesuit import NoDecisionError, OnesuitError, Rules, Table, advise
from onesuit.agents.loading import load_agent
from onesuit.explain.solver_reasons import expected_grade, explain_grade
from onesuit.game.cards import ONE_SUIT, RANKS, card_name, copies
from onesuit.game.charts import ALL_BASIC
from onesuit.game.deal import DEALS, HOLES
from onesuit.game.rules import SHORTFALLS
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


@pytest.mark.parametrize("key", ["ev_basic", "ev_mixed"])
def test_every_reference_dealer(key):
    rows = [json.loads(line) for line in (DATA / "dealers.jsonl").read_text().splitlines()]
    assert len(rows) == 120
    for row in rows:
        opponents = row["opponents"] if key == "ev_mixed" else "basic"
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


RARE_WORDS = ["shuffle", "shuffle", "next", "gather=1", "gather=3", "gather=dealer", "gather=all"]


def messy_position(seed, messy=True, seats=(1, 2, 3, 4, 4, 5, 5)):
    """A decision late in a short one-suit game with missed cards, burns and early shuffles."""
    rng = random.Random(seed)
    rules = Rules(
        seats=rng.choice(seats),
        reshuffle=rng.choice(["discards", "discards", "fresh"]),
        cut=rng.choice([0, 0, 0, 3]),
        hit_soft_17=rng.random() < 0.3,
        deal=rng.choice(DEALS),
        dealer_first=rng.random() < 0.5,
        hole=rng.choice(HOLES),
        shortfall=rng.choice(SHORTFALLS),
        clear_busts=rng.random() < 0.5,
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
        if decisions <= 0 and seen.total >= 12 and not seen.soft and rules.seats - seen.seat <= 1:
            return table


@pytest.mark.parametrize("seed", range(120))
def test_it_agrees_with_brute_force(seed):
    table = messy_position(seed)
    opponents = random.Random(seed).choices(["basic", "dealer"], k=table.rules.seats)
    brute, advice = BruteForce(table, opponents), advise(table, opponents)
    assert advice.exact
    assert advice.ev == pytest.approx(brute.values(brute.points), abs=1e-9), table.transcript


@pytest.mark.parametrize("seed", range(25))
def test_the_last_rounds_grade_agrees_with_brute_force(seed):
    table, rng = messy_position(seed, messy=False, seats=(2, 3, 4)), random.Random(seed)
    for seat in range(1, table.rules.seats + 1):
        table.enter(f"score{seat}={0 if seat == table.observe().seat else rng.randrange(8, 18)}")
    brute, solution = BruteForce(table, ["basic"] * 5), solve(table.observe(), ALL_BASIC, 0.0)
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


def test_opponents_are_listed_for_every_seat_or_for_the_others():
    table = table_after("T 2 A 9 6 T 7", seats=3)
    mixed = advise(table, ["basic", "dealer"])
    assert mixed == advise(table, ["no such agent", "basic", "dealer"])
    assert mixed.ev != advise(table, ["dealer", "basic"]).ev
    with pytest.raises(OnesuitError, match="4 opponents"):
        advise(table, ["basic"] * 4)


def test_a_grade_that_was_estimated_is_not_called_exact():
    scores = "round=20 score2=10 score3=9 score4=11 score5=10"
    table = table_after(f"{scores} T 9 3 8 T 7 4 3 2 4 5", suits=4)
    advice, agent = advise(table, agent="grade"), load_agent("grade", table.rules)
    assert not advice.exact
    assert "grade's chances are an estimate" in advice.note
    assert "summed card by card" not in explain_grade(agent, table.observe()).as_text(999)
