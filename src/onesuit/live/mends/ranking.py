"""Every explanation of keys that make no sense, ranked: a slip, or a wrong setting."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from onesuit.blackjack.deal import DEALS, HOLES, MAX_SEATS
from onesuit.blackjack.rules import Rules
from onesuit.errors import ImpossibleCardError
from onesuit.live.game import habits
from onesuit.live.game.fields import order_words
from onesuit.live.game.value import Game
from onesuit.live.mends.plausibility import Budget, chance_of_choice
from onesuit.live.mends.question import Option, Outcome
from onesuit.live.mends.repairs import suggest_repairs
from onesuit.transcript.log import Log
from onesuit.transcript.meanings import other_rules_in_words, rule_in_words
from onesuit.transcript.state import State
from onesuit.transcript.tokens import Kind, Token

_EARLY = 120  # Tokens. Wrong seats or a wrong order cannot stay unnoticed for longer.
_TABLES_WORK = 5000
_SETTINGS_KEPT = 2
# How common each wrong setting is, on the scale of the slips in `repairs`.
_WRONG_HABIT = 60.0
_WRONG_SEATS = 15.0
_WRONG_ORDER = 0.3

Weighed = tuple[float, Option]


def ranked_mends(game: Game, log: Log, coming: Sequence[Token], budget: Budget) -> list[Weighed]:
    """Those that let in `coming` after `log`, which is the game's start. The likeliest is first."""
    settings = list(_other_tables(game, log, coming))
    if log.refused and isinstance(log.refused[1], ImpossibleCardError):
        settings += _other_habits(game, coming)
    settings.sort(key=lambda pair: -pair[0])
    repairs = suggest_repairs(log, coming, budget)
    slips = [(weight, Option.of_repair(game, repair)) for weight, repair in repairs]
    return sorted(slips + settings[:_SETTINGS_KEPT], key=lambda pair: -pair[0])


def _other_habits(game: Game, coming: Sequence[Token]) -> Iterator[Weighed]:
    """An answer about a shuffle may be the slip too, so these do without the answers."""
    setup = game.setup
    bare = replace(game, keys=tuple(key for key in game.keys if key.kind != Kind.REFILL))
    keys = [key for key in (*game.log.tokens, *coming) if key.kind != Kind.REFILL]
    choice = chance_of_choice(game.state, coming[0])
    offered: list[set[str]] = []
    for other in sorted(habits.replays(game, keys), key=lambda log: -habits.odds(game, log)):
        changed = habits.differences(setup.rules, other.rules)
        if other.rules.suits != setup.rules.suits:
            changed.add("suits")
        if any(changed > fewer for fewer in offered):  # A likelier mend changes less.
            continue
        offered.append(changed)
        wrong = other_rules_in_words(setup.rules, other.rules) or "an answer about a shuffle"
        mended = replace(bare, setup=habits.switched(setup, other.rules))
        weight = _WRONG_HABIT * habits.odds(game, other) * choice
        yield weight, Option.leading_to(mended, f"Wrong setting: {wrong}")


def _other_tables(game: Game, log: Log, coming: Sequence[Token]) -> Iterator[Weighed]:
    rules = game.setup.rules
    budget = Budget(_TABLES_WORK)
    if len(log.tokens) > _EARLY or not (keyed := budget.chance_of(State.start(rules), log.tokens)):
        return

    def odds(other: Rules) -> float:
        if other == rules:
            return 0.0
        return budget.chance_of(State.start(other), [*log.tokens, *coming]) / keyed

    by_seats = {seats: odds(replace(rules, seats=seats)) for seats in range(1, MAX_SEATS + 1)}
    if fits := [seats for seats in by_seats if by_seats[seats]]:
        yield _WRONG_SEATS * sum(by_seats.values()), _other_seats(game, fits)
    for deal, hole, first in product(DEALS, HOLES, (False, True)):
        other = replace(rules, deal=deal, dealer_first=first, hole=hole)
        if chance := odds(other):
            text = f"Wrong setting: the deal is {order_words(deal, first, hole)}"
            changes = (deal != rules.deal) + (hole != rules.hole) + (first != rules.dealer_first)
            yield _WRONG_ORDER**changes * chance, Option.leading_to(game.set_up(rules=other), text)


def _other_seats(game: Game, fits: list[int]) -> Option:
    """In the first deal the keys fit several tables, but the student can count the players."""
    setup = game.setup
    outcomes = []
    for seats in fits:
        text = rule_in_words("seats", seats)
        if setup.seat > seats:
            text += f", and I am in seat {seats}"
        mended = game.set_up(rules=replace(setup.rules, seats=seats), seat=min(setup.seat, seats))
        outcomes.append(Outcome(mended, text))
    if len(outcomes) == 1:
        return Option.leading_to(mended, f"Wrong setting: {text}")
    return Option("Wrong setting: the number of seats", tuple(outcomes), "How many play?")
