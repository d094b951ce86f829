"""Which rules is the dealer playing by? Each candidate is weighed by the chance of the cards."""

import math
from dataclasses import replace
from functools import lru_cache
from itertools import product

from onesuit.blackjack.cards import CARDS_IN_A_SUIT
from onesuit.blackjack.rules import HABITS, OPTIONS, PACK, Rules
from onesuit.transcript.log import Log
from onesuit.transcript.table import Table
from onesuit.transcript.tokens import parse

_NEVER_SHORT = 3  # Suits. Six hands cannot hold this many cards.


def likely_rules(transcript: str, rules: Rules | None = None) -> list[tuple[Rules, float]]:
    """The rules that may lie behind a transcript, each with its probability, likeliest first.

    It varies the deck (one suit, a pack, and as given), `reshuffle`, `shortfall`, `clear_busts`
    and `shuffle_when`. Settings that would deal alike are one candidate, and each candidate starts
    equally likely. If no candidate allows the transcript, the refusal under `rules` is raised.

    >>> likely_rules("5 5 5", Rules(seats=2))[0][0].suits
    4
    """
    rules = rules or Rules()
    tokens = parse(transcript) if isinstance(transcript, str) else None
    logs = [] if tokens is None else [Log(other).following(tokens) for other in candidates(rules)]
    if all(log.refused for log in logs):
        Table(rules).enter(transcript)
    best = max(log.log_chance for log in logs if not log.refused)
    weights = {log.rules: 0.0 if log.refused else math.exp(log.log_chance - best) for log in logs}
    weighed = [(other, weight / sum(weights.values())) for other, weight in weights.items()]
    return sorted(weighed, key=lambda pair: -round(pair[1], 12))  # Between equals, as given.


@lru_cache
def candidates(rules: Rules) -> tuple[Rules, ...]:
    """Every dealer with each deck that is likely at a class's table, `rules` first."""
    found: list[Rules] = []
    for suits in dict.fromkeys([rules.suits, 1, PACK]):
        cards = CARDS_IN_A_SUIT * suits
        every_round = rules.cut == CARDS_IN_A_SUIT * rules.suits
        deck = replace(rules, suits=suits, cut=cards if every_round else min(rules.cut, cards))
        found += dealers(deck)
    return tuple(found)


@lru_cache
def dealers(rules: Rules) -> tuple[Rules, ...]:
    """`rules` under each distinct mix of the dealer's habits, as given first.

    A habit that cannot matter stays as it is in `rules`. So one suit has thirteen dealers, and a
    deck that never falls short has five.
    """
    ways = {name: OPTIONS[name].values for name in reversed(HABITS)}
    ways["reshuffle"] = ["discards"]
    if rules.suits >= _NEVER_SHORT:
        ways["shortfall"] = [rules.shortfall]
    mixes = (dict(zip(ways, values, strict=True)) for values in product(*ways.values()))
    reusing = [replace(rules, **mix) for mix in mixes]
    return tuple(dict.fromkeys([rules, *reusing, replace(rules, reshuffle="fresh")]))
