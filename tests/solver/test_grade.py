import json
import math
import re
from collections import Counter
from dataclasses import replace
from functools import cache, reduce
from statistics import NormalDist

import numpy as np
import pytest

from onesuit import NoDecisionError, Rules, Table, advise
from onesuit.agents.loading import load_agent
from onesuit.blackjack.charts import ALL_BASIC, CHARTS
from onesuit.blackjack.layouts import chart_action
from onesuit.explain.grade_reasons import expected_grade, explain_grade
from onesuit.explain.solver_reasons import explain_exact
from onesuit.solver.solve import solve
from onesuit.textbook import expectimax as book
from tests.support.forecasts import forecast
from tests.support.helpers import DATA, simulated, table_after


def decisions(rules, seed):
    table = Table(rules)
    for word in simulated(rules, seed)[0].transcript.split():
        table.enter(word)
        try:
            yield table.observe()
        except NoDecisionError:
            continue


def test_the_last_rounds_grade_agrees_with_brute_force():
    rows = [json.loads(line) for line in (DATA / "last-round.jsonl").read_text().splitlines()]
    assert len(rows) == 60
    for row in rows:
        table = Table(Rules(**row["rules"]), rounds=1)
        table.enter(row["transcript"])
        solution = solve(table.observe(), ALL_BASIC, 0.0)
        grades = {action: expected_grade(value) for action, value in solution.values.items()}
        assert solution.exact
        assert grades == pytest.approx(row["grade"], abs=1e-6), row


def plain_goals(seen, edge):
    """docs/solver.md's approximation on the textbook's sums, with a fine grid for quadrature."""
    mine, spread = seen.seat - 1, 0.9 * math.sqrt(seen.rounds_left)
    grid = np.linspace(-6, 6, 49)
    density = np.exp(-(grid**2) / 2) / np.exp(-(grid**2) / 2).sum()

    def result(hand, stake, dealer):
        return stake * (-1 if hand.total > 21 else book.points(hand.total, dealer))

    @cache
    def endless(hand, first):
        action = "stand"
        if hand.total <= 21:
            action = chart_action(CHARTS["basic"], seen.up_card, *hand, first)
        if action == "stand":
            return {(hand, 1): 1.0}
        ends = Counter()
        for bigger in (book.add(hand, card) for card in book.SUIT):
            onward = endless(bigger, False) if action == "hit" else {(bigger, 2): 1.0}
            ends.update({end: chance / 13 for end, chance in onward.items()})
        return ends

    @cache
    def stays_within(room):
        return np.array([NormalDist().cdf((room + 0.5) / spread + mine) for mine in grid])

    @cache
    def goal(points, dealer):
        grade = 15 + 0.001 * points
        for widest in (10, 15):
            together = density
            for seat in set(range(seen.rules.seats)) - {mine}:
                hand = reduce(book.add, seen.hands[seat], book.Hand())
                ends = endless(hand, True) if seat > mine else {(hand, seen.stakes[seat]): 1.0}
                room = widest + seen.scores[mine] + points - seen.scores[seat]
                together = together * sum(
                    chance * stays_within(room - result(*end, dealer) + edge * seen.rounds_left)
                    for end, chance in ends.items()
                )
            grade += 5 * together.sum()
        return grade

    def stop(belief, hand, stake):
        return sum(
            weight * chance * goal(result(hand, stake, dealer), dealer)
            for world, weight in belief
            for dealer, chance in book.turn_ends(world, hand).items()
        )

    def take(belief, hand, then, action="hit"):
        cards = book.my_card(belief, hand, action)
        return sum(p * then(after, book.add(hand, card)) for card, p, after in cards)

    @cache
    def best(belief, hand):
        return max(stop(belief, hand, 1), take(belief, hand, best) if hand.total <= 21 else 0)

    start = book.first_belief(seen, ALL_BASIC), reduce(book.add, seen.cards, book.Hand())
    goals = {"stand": stop(*start, 1), "hit": take(*start, best)}
    if seen.can_double:
        goals["double"] = take(*start, lambda belief, hand: stop(belief, hand, 2), "double")
    return goals


def test_before_the_last_round_it_chooses_as_a_plain_version_does():
    agent, departures = load_agent("grade", Rules(seats=3)), 0
    early = [seen for seen in decisions(Rules(seats=3), 3) if seen.rounds_left]
    for number, seen in enumerate(early):
        leads = [(5 * number + 7 * seat) % 16 for seat in range(3)]
        scores = tuple(0 if at + 1 == seen.seat else lead for at, lead in enumerate(leads))
        seen = replace(seen, scores=scores)
        goals, solution = plain_goals(seen, agent.edge), agent.solution(seen)
        found = {action: 15 + value.goal for action, value in solution.values.items()}
        assert found == pytest.approx(goals, abs=0.01)  # Seven nodes against 49.
        assert goals[solution.action] == pytest.approx(max(goals.values()), abs=1e-4)
        departures += solution.action != solve(seen, ALL_BASIC).action
    assert departures >= 5


def test_its_stated_chance_of_the_top_grade_is_what_play_for_points_earns():
    """The approximation takes later rounds to be played for points. Gambling then beats it."""
    stated, earned = forecast("exact", 4, 9, 2000, 0)
    assert 0.5 < earned < 0.9
    assert stated == pytest.approx(earned, abs=0.03)  # Three standard errors.
    stated, earned = forecast("grade", 4, 9, 2000, 0)
    assert stated < earned < stated + 0.08


def test_it_gambles_when_behind_and_not_when_level():
    position = "T T 9 T 9 s"  # Seat 1 stands on 20, and I hold 19 against a 9.
    level = table_after(f"round=20 score1=0 score2=0 {position}", seats=2, suits=4)
    behind = table_after(f"round=20 score1=11 score2=0 {position}", seats=2, suits=4)
    assert advise(level, agent="grade").action == "stand"
    advice = advise(behind, agent="grade")
    assert advice.note.startswith("For points alone, stand. Double lifts the chance of the top ")


@pytest.mark.parametrize(
    "before",
    ["round=20 score1=11", "score1=11 ? T 9 T 9 s s T", "score1=11 only=2 T 9 9 s T only=all"],
)
def test_with_a_score_that_nobody_gave_it_plays_for_points_and_says_so(before):
    table = Table(Rules(seats=2, suits=4), rounds=20 if "round" in before else 2)
    table.enter(before)
    given = Table(table.rules, rounds=table._rounds)
    given.enter(f"{before} score1=11 score2=0")
    for each in (table, given):
        each.enter("T T 9 T 9 s")
    advice = advise(table, agent="grade")
    assert (advice.action, advise(given, agent="grade").action) == ("stand", "double")
    assert advice.note.endswith("A score is not known, so I play for points.")


def test_a_grade_that_was_estimated_is_not_called_exact():
    scores = "round=20 score1=0 score2=10 score3=9 score4=11 score5=10"
    table = table_after(f"{scores} T 9 3 8 T 7 4 3 2 4 5", suits=4)
    advice, agent = advise(table, agent="grade"), load_agent("grade", table.rules)
    assert not advice.exact
    assert "grade's chances are an estimate" in advice.note
    assert "summed card by card" not in explain_grade(agent, table.observe()).as_text(999)


def test_why_names_the_runner_up_and_what_really_decides():
    agent, kinds = load_agent("grade", Rules()), Counter()
    for seen in (seen for seed in (0, 1) for seen in decisions(Rules(), seed)):
        document, choice = explain_grade(agent, seen), agent.choose(seen)
        rows = {row[0][:3]: row[-2:] for row in document.sections[0].table[1:]}
        best, second = re.findall(r"\b(sta|hit|dou)\w+ing\b", document.lead)[:2]
        assert best == choice.action[:3] != second
        grade, points = (float(a) - float(b) for a, b in zip(rows[best], rows[second], strict=True))
        if "points decide" in document.lead:
            kinds["points"] += 1
            assert points >= 0
            assert abs(grade) <= 0.001 * points + 0.0011
        elif "the same points" in document.lead:
            kinds["order"] += 1
            assert grade == points == 0
        else:
            kinds["grade"] += 1
            assert grade > 0
        assert len(choice.note) <= 100
    assert len(kinds) == 3


def test_why_says_when_points_are_tied():
    table = Table.from_position(Rules(seats=1), "T 6", "T", seen="A 2 3 4 5 7 8 9")
    lead = explain_exact(table.observe(), ALL_BASIC).lead
    assert "both earn -1.00 points on average; where two actions are equal I stand" in lead
