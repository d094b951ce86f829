"""Small sums from real positions, which the program can check. These are about the cards."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeAlias

from onesuit.agents.opponents import Opponents
from onesuit.blackjack.cards import card_name, gather, size, spread
from onesuit.blackjack.charts import ALL_BASIC
from onesuit.blackjack.counting import running_count, true_count
from onesuit.blackjack.features import TRUE_COUNT
from onesuit.blackjack.hands import BEST_TOTAL, DEALER_STANDS, add_card, hand_name, is_bust, outcome
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.rules import CLASS_ROUNDS, house_of
from onesuit.errors import OnesuitError
from onesuit.explain.decisions import Seating, positions
from onesuit.explain.wording import (
    count_title,
    counted_cards,
    fraction,
    signed,
    situation,
    tags_in_words,
    weighted_sum,
)
from onesuit.learning.hyperparameters import Hyperparameters
from onesuit.solver.solve import solve

_GAMES_TO_CHOOSE_FROM = 10**9
_GAMES_AT_MY_TABLE = 5
_GAMES_ALONE = 100
_FEW_SAFE_CARDS = 16  # From this hard total on, the sum for a hit is short.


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
        working = f"The tags are {tags_in_words(hyper)}. These cards' sum to {running - start:+d}."
        if start:
            question += f" Your count starts at {start:+d}."
            working += f" From {start:+d}, that makes {running:+d}."
        if hyper.feature_set == TRUE_COUNT:
            true = true_count(unseen, hyper.tags)
            yield Calculation(
                f"{question} That leaves {size(unseen)} unseen. What is the {count_title(hyper)} "
                "true count, as a whole number? A half rounds up.",
                true,
                f"{working} Then {running:+d} × 52 / {size(unseen)} rounds to {true:+d}.",
            )
        else:
            asked = f"{question} What is the {count_title(hyper)} running count?"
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
                known = f"The unseen cards are {counted_cards(cards)}, and one is the hole card"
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
