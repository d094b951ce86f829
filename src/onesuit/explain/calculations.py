"""The quiz's small sums, from real positions: about the cards, and about a learner's update."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import TypeAlias

from onesuit.agents.opponents import Opponents
from onesuit.blackjack.cards import RANKS, card_name, gather, size, spread
from onesuit.blackjack.charts import ALL_BASIC
from onesuit.blackjack.counting import running_count, true_count
from onesuit.blackjack.features import TRUE_COUNT
from onesuit.blackjack.hands import BEST_TOTAL, DEALER_STANDS, add_card, hand_name, is_bust, outcome
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import HIT, STAND
from onesuit.blackjack.rules import CLASS_ROUNDS, house_of
from onesuit.errors import OnesuitError
from onesuit.explain.decisions import Seating, positions
from onesuit.explain.wording import (
    a_card,
    count_title,
    counted_cards,
    fraction,
    signed,
    situation,
    tags_in_words,
    weighted_sum,
)
from onesuit.learning.hyperparameters import Hyperparameters
from onesuit.learning.learner import Learner
from onesuit.learning.linear.model import Linear, terms_of
from onesuit.learning.update_rules.base import Experience, update
from onesuit.solver.solve import solve
from onesuit.transcript.wording import signed as signed_whole

_GAMES_TO_CHOOSE_FROM = 10**9
_GAMES_AT_MY_TABLE = 5
_GAMES_ALONE = 100
_FEW_SAFE_CARDS = 16  # From this hard total on, the sum for a hit is short.
_ALPHA = 0.5
_EPSILON = 0.2
_STEP = 0.2
_CAN_BUST = 12  # From this hard total on.
_MADE_UP = (-0.2, -0.6)  # Values for a state whose own are equal, as in an untrained learner.
_MADE_UP_WEIGHT = 0.1
_THREE_DECIMALS = 0.00051


@dataclass(frozen=True)
class Calculation:
    question: str
    answer: float
    working: str
    tolerance: float = 0.0051  # Two decimals are enough.

    def is_right(self, reply: str) -> bool:
        """A reply may be a decimal, a fraction or a percentage."""
        text = "".join(reply.replace(",", ".").replace("−", "-").split())
        try:
            if len(text) > 20 or "e" in text.lower():
                raise ValueError(text)
            number = Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        except (ValueError, ZeroDivisionError):
            raise OnesuitError("Give a number, such as -0.25, 3/8 or 40%.") from None
        return abs(number - self.answer) <= self.tolerance


# From one game's decisions, in order, to the sums that are worth doing.
Maker: TypeAlias = Callable[[Sequence[Observation]], Iterator[Calculation]]


def calculation(make: Maker, seating: Seating, may_double: bool, rng: random.Random) -> Calculation:
    """From a random game at my table. If that keeps giving none, from a game alone."""
    seating = replace(seating, opponents=Opponents(), rounds=CLASS_ROUNDS)
    alone = replace(seating, rules=replace(seating.rules, seats=1), seat=1)
    for table in [seating] * _GAMES_AT_MY_TABLE + [alone] * _GAMES_ALONE:
        game = positions(table, rng.randrange(_GAMES_TO_CHOOSE_FROM), may_double)
        if made := next(make(game), None):
            return made
    raise OnesuitError("No position came up that makes a sum for the quiz. Try another seed.")


def counts(hyper: Hyperparameters, game: Sequence[Observation]) -> Iterator[Calculation]:
    """The learner's own count."""
    title = count_title(hyper.count)
    for seen in game[1:]:
        deck = house_of(seen.rules).deck
        unseen = seen.deck.unseen
        start = running_count(deck, hyper.tags)
        running = running_count(unseen, hyper.tags)
        if unseen in (0, deck) or (running == start and seen is not game[-1]):
            continue
        question = (
            f"These cards of the current deck have been seen: {counted_cards(deck - unseen)}."
        )
        added = signed_whole(running - start)
        working = f"The tags are {tags_in_words(hyper)}. These cards' sum to {added}."
        if start:
            question += f" Your count starts at {signed_whole(start)}."
            working += f" From {signed_whole(start)}, that makes {signed_whole(running)}."
        if hyper.feature_set == TRUE_COUNT:
            true = true_count(unseen, hyper.tags)
            yield Calculation(
                f"{question} That leaves {size(unseen)} unseen. What is the {title} true count, "
                "as a whole number? A half rounds up.",
                true,
                f"{working} Then {signed_whole(running)} × 52 / {size(unseen)} "
                f"rounds to {signed_whole(true)}.",
            )
        else:
            asked = f"{question} What is the {title} running count?"
            yield Calculation(asked, running, working)


def busts(game: Sequence[Observation]) -> Iterator[Calculation]:
    for seen in game:
        hand = seen.position.hand
        cards = seen.position.drawable
        busting = gather(card for card in spread(cards) if is_bust(add_card(hand, card)))
        bad = size(busting)
        unseen = size(cards)
        if 0 < bad < unseen and seen.pile > 0:
            if seen.position.known_hole:
                known = f"The hole card is known, and the pile's cards are {counted_cards(cards)}"
            elif seen.hole_odds:
                known = f"The unseen cards are {counted_cards(cards)}. One is the hole card"
            else:
                known = f"The unseen cards are {counted_cards(cards)}"
            yield Calculation(
                f"You hold {hand_name(hand)}. {known}. What is the chance that one hit busts you?",
                bad / unseen,
                f"Each of those cards is equally likely to come next. You bust on "
                f"{counted_cards(busting)}, so the chance is {bad}/{unseen} = {bad / unseen:.3f}.",
            )


def stands(game: Sequence[Observation]) -> Iterator[Calculation]:
    for seen in game:
        if seen.total < DEALER_STANDS:
            continue
        totals = enumerate(solve(seen, ALL_BASIC).dealer_totals, DEALER_STANDS)
        ends = {total: chance for total, chance in totals if chance > 0}
        terms = [(chance, outcome(seen.position.hand, total)) for total, chance in ends.items()]
        if len({result for _, result in terms}) < 2:
            continue
        listed = ", ".join(
            f"{total if total <= BEST_TOTAL else 'bust'} ({fraction(p)})"
            for total, p in ends.items()
        )
        yield Calculation(
            f"You have {situation(seen)}. If you stand, these are the dealer's endings, each with "
            f"its chance: {listed}. What is standing worth, in expected points?",
            sum(chance * result for chance, result in terms),
            weighted_sum("stand", terms),
        )


def hits(game: Sequence[Observation]) -> Iterator[Calculation]:
    """One step of expectimax."""
    for seen in game:
        if seen.soft or not _FEW_SAFE_CARDS <= seen.total < BEST_TOTAL:
            continue
        solution = solve(seen, ALL_BASIC)
        worth = {card: round(value, 2) for card, value in solution.after_card["hit"].items()}
        safe = [card for card in worth if not is_bust(add_card(seen.position.hand, card))]
        if not 0 < len(safe) < len(worth):
            continue
        listed = "; ".join(
            f"{card_name(card)} has chance {fraction(solution.next_card[card])}, and is then "
            f"worth {signed(worth[card], 2)}"
            for card in safe
        )
        terms = [(solution.next_card[card], worth[card]) for card in worth]
        yield Calculation(
            f"You have {situation(seen)}, and hit. With best play afterwards, {listed}. Any other "
            "card busts you. What is hitting worth, in expected points?",
            sum(chance * value for chance, value in terms),
            weighted_sum("hit", terms),
        )


ABOUT_THE_CARDS: dict[str, Maker] = {"bust": busts, "value": stands, "hit": hits}


class _SafeHit:
    """A hit and the decision after it, where either action could lose the round."""

    def __init__(self, learner: Learner, before: Observation, after: Observation) -> None:
        assert learner.rule is not None
        self.learner = learner
        self.rule = learner.rule
        self.before = before
        self.step = step = _experience(learner, after)
        self.value = _short(learner.read(before).values[HIT])
        self.target = learner.rule.target(step)
        self.outcome = (
            f"You hit, draw {a_card(after.cards[-1])} and have {hand_name(after.position.hand)}, "
            f"where Q(stand) = {step.next_values[STAND]} and Q(hit) = {step.next_values[HIT]}."
        )


def with_update(
    make: Callable[[_SafeHit], Calculation | None], learner: Learner
) -> dict[str, Maker]:
    """A learner's sums: its own update, which `make` words, and two about the cards."""

    def updates(game: Sequence[Observation]) -> Iterator[Calculation]:
        for before, after in pairwise(game):
            if len(after.cards) > 2 and not after.soft and after.total >= _CAN_BUST:
                yield from filter(None, [make(_SafeHit(learner, before, after))])

    return {"update-sum": updates, "bust": busts, "value": stands}


def table_update(hit: _SafeHit) -> Calculation:
    new = update(hit.value, hit.target, _ALPHA)
    sentences = [
        f"Suppose that with {situation(hit.before)}, Q(hit) = {hit.value}.",
        hit.outcome,
        hit.rule.givens(hit.step),
        f"With α = {_ALPHA} and γ = {hit.step.gamma:g}, what is that Q(hit) after one "
        f"{hit.rule.title} update?",
    ]
    return Calculation(
        " ".join(filter(None, sentences)),
        new,
        f"The target is {hit.rule.formula}, which is {hit.target:.4g}. "
        f"New Q = {hit.value} + {_ALPHA} × ({hit.target:.4g} − ({hit.value})) = {new:.4g}.",
    )


def weight_update(hit: _SafeHit) -> Calculation | None:
    terms = terms_of(hit.before)
    card = max(RANKS, key=lambda rank: abs(terms[rank]))
    term = _short(terms[card])
    weight = _MADE_UP_WEIGHT
    which = "one term"  # The user's own features and weights may be in any order.
    if isinstance(hit.learner, Linear):
        weight = _short(hit.learner.weights_at(hit.learner.state(hit.before))[HIT][card])
        which = f"the rank {card_name(card)}"
    error = hit.target - hit.value
    new = weight + _STEP * error * term
    if abs(new - weight) < 10 * _THREE_DECIMALS:  # The old weight would pass for the answer.
        return None
    return Calculation(
        f"Suppose that with {situation(hit.before)}, Q(hit) = w · x = {hit.value}. In that sum, "
        f"{which} has the weight {weight} and the feature x = {term}. "
        f"{hit.outcome} With a step of {_STEP} and γ = {hit.step.gamma:g}, what is that "
        "weight after one semi-gradient update, to three decimals?",
        new,
        f"The target is {hit.rule.formula}, which is {hit.target:.4g}, so the TD error is "
        f"{hit.target:.4g} − ({hit.value}) = {error:.4g}. New weight = {weight} + {_STEP} × "
        f"({error:.4g}) × ({term}) = {new:.4f}. The row's other weights move too, "
        "each by its own feature.",
        _THREE_DECIMALS,
    )


def network_error(hit: _SafeHit) -> Calculation:
    """A network has no update to do on paper, but its loss is made of these."""
    standing, hitting = hit.step.other_values
    error = hit.target - hit.value
    return Calculation(
        f"Suppose that with {situation(hit.before)}, the network has Q(hit) = {hit.value}. "
        f"{hit.outcome} There the target network has {standing} for standing and {hitting} for "
        f"hitting. With γ = {hit.step.gamma:g}, what is this step's TD error?",
        error,
        "The network picks the next action, and the target network values it, so the target "
        f"is {hit.target:.4g}. The TD error is {hit.target:.4g} − ({hit.value}) = {error:.4g}.",
    )


def _experience(learner: Learner, after: Observation) -> Experience:
    """It then explores by the worse action, and loses. That gives each rule another target."""
    values = [_short(value) for value in learner.read(after).values]
    if values[STAND] == values[HIT]:
        values = list(_MADE_UP)
    worse = values.index(min(values))
    return Experience(
        gamma=learner.hyperparameters.gamma,
        epsilon=_EPSILON,
        next_values=values,
        next_action=worse,
        other_values=[_short(values[STAND] - 0.1), _short(values[HIT] + 0.1)],
        later_values=[values[worse]],
        final_reward=-1.0,
    )


def _short(value: float) -> float:
    return round(value, 2) + 0.0  # The sum turns -0.0 into 0.0.
