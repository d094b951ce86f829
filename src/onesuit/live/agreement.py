"""Advice under the likeliest dealer. It is exact only if the other likely dealers agree."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from onesuit.agents.advice import Advice, advice_from
from onesuit.agents.base import Agent
from onesuit.blackjack.charts import SeatCharts
from onesuit.blackjack.observation import Observation
from onesuit.document import Document
from onesuit.errors import OnesuitError
from onesuit.live.game.guess import SURE, LikelyDealer, rivals
from onesuit.solver.solve import Solution, solve
from onesuit.transcript.table import observe

GUESS = "This rests on a guess at how the dealer shuffles."


class CheckedAdvice(NamedTuple):
    """Advice, and how far the likely dealers agree on it."""

    advice: Advice  # If it is a guess, it is not `exact`, and its note says so.
    is_guess: bool = False
    action_in_doubt: bool = False  # By a shuffle that has happened, which the user may have seen.

    def noted_in(self, why: Document) -> Document:
        """An explanation of this advice, which says so too if it rests on a guess."""
        return replace(why, lead=f"{why.lead} {GUESS}") if self.is_guess else why


def checked_advice(
    dealers: Sequence[LikelyDealer], rounds: int, agent: Agent, later_seats: SeatCharts
) -> CheckedAdvice:
    """The agent's advice, held against the dealers after the first."""
    seen = observe(dealers[0].log.state, rounds)
    advice = advice_from(agent, seen, later_seats)
    if not seen.counted:  # It is an estimate for a fresh deck, whoever deals.
        return CheckedAdvice(advice)
    others = [(observe(log.state, rounds), probability) for log, probability in rivals(dealers)]
    if _values_agree(seen, others, later_seats):
        return CheckedAdvice(advice)
    guess = replace(advice, exact=False, note=f"{GUESS} {advice.note}".strip())
    return CheckedAdvice(guess, True, _action_in_doubt(seen, others, agent, advice.action))


def _values_agree(
    seen: Observation, others: Sequence[tuple[Observation, float]], later_seats: SeatCharts
) -> bool:
    """Whether dealers with `SURE` of the probability give the same values as the first.

    A sum takes time, so dealers who would draw other cards are simply taken to differ.
    """
    mine = solve(seen, later_seats)
    against = 0.0
    to_solve = []
    for other, probability in others:
        refills_alike = other.deck == seen.deck and other.rules.reshuffle == seen.rules.reshuffle
        if not _same_pile(seen, other) or (mine.met_reshuffle and not refills_alike):
            against += probability
        elif mine.met_reshuffle:
            to_solve.append((other, probability))
    unsolved = sum(probability for _, probability in to_solve)
    for other, probability in to_solve:
        if against > 1 - SURE or against + unsolved <= 1 - SURE:
            break
        unsolved -= probability
        if not _same_values(mine, other, later_seats):
            against += probability
    return against <= 1 - SURE


def _action_in_doubt(
    seen: Observation, others: Sequence[tuple[Observation, float]], agent: Agent, action: str
) -> bool:
    """Whether likely dealers, who have shuffled other cards, call for another action."""
    actions: dict[tuple[int, int], str] = {}  # By pile, under the likeliest dealer who has it.
    against = 0.0
    for other, probability in others:
        if _same_pile(seen, other) or probability < (1 - SURE) / len(others):
            continue
        pile = other.deck.left, other.deck.unseen
        if pile not in actions:
            actions[pile] = agent.choose(other).action
        against += probability * (actions[pile] != action)
    return against > 1 - SURE


def _same_pile(seen: Observation, other: Observation) -> bool:
    same_cards = (seen.deck.left, seen.deck.unseen) == (other.deck.left, other.deck.unseen)
    return same_cards and seen.belief == other.belief


def _same_values(mine: Solution, other: Observation, later_seats: SeatCharts) -> bool:
    try:
        values = solve(other, later_seats).values
    except OnesuitError:  # Too many cards were missed for this dealer's sum.
        return False
    return all(
        math.isclose(value.points, values[action].points, abs_tol=1e-9)
        for action, value in mine.values.items()
    )
