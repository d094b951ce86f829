"""Which rules is the dealer playing by? Each candidate is weighed by the chance of the cards."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from onesuit.game.cards import CARDS_IN_A_SUIT
from onesuit.game.rules import PACK, SHORTFALLS, Rules
from onesuit.table.log import Log
from onesuit.table.table import Table
from onesuit.table.tokens import Token, parse

_NEVER_SHORT = 3  # Suits. Six hands cannot hold this many cards.


def likely_rules(transcript: str, rules: Rules | None = None) -> list[tuple[Rules, float]]:
    """The rules that may lie behind a transcript, each with its probability, likeliest first.

    It varies the deck (one suit, a pack, and as given), `reshuffle`, `shortfall` and
    `clear_busts`. Settings that would deal alike are one candidate, and each candidate starts
    equally likely. If no candidate allows the transcript, the refusal under `rules` is raised.

    >>> likely_rules("5 5 5", Rules(seats=2))[0][0].suits
    4
    """
    evidence = Evidence(rules or Rules())
    if isinstance(transcript, str):
        evidence.follow(parse(transcript))
    if not (isinstance(transcript, str) and evidence.logs):
        Table(rules).enter(transcript)
    found = evidence.probabilities()
    weighed = [(candidate, found.get(candidate, 0.0)) for candidate in evidence.candidates]
    return sorted(weighed, key=lambda pair: -round(pair[1], 12))  # Between equals, as given.


def candidates(rules: Rules) -> list[Rules]:
    """`rules` first. A setting that cannot matter stays as it is in `rules`."""
    found = [rules]
    for suits in dict.fromkeys([rules.suits, 1, PACK]):
        cards, every_round = CARDS_IN_A_SUIT * suits, rules.cut == CARDS_IN_A_SUIT * rules.suits
        deck = replace(rules, suits=suits, cut=cards if every_round else min(rules.cut, cards))
        shortfalls = SHORTFALLS if suits < _NEVER_SHORT else [rules.shortfall]
        found += [
            replace(deck, reshuffle="discards", shortfall=shortfall, clear_busts=clears)
            for clears, shortfall in product((False, True), shortfalls)
        ]
        found.append(replace(deck, reshuffle="fresh"))
    return list(dict.fromkeys(found))


class Evidence:
    """The candidates' replays, which follow a game as it grows or is edited."""

    def __init__(self, rules: Rules) -> None:
        self.candidates = candidates(rules)
        self.logs: dict[Rules, Log] = {}  # Of the candidates that allow every token.
        self._replays = {candidate: Log(candidate) for candidate in self.candidates}
        self._tokens: list[Token] = []

    def follow(self, tokens: Sequence[Token], budget: float = math.inf) -> None:
        """A candidate whose replay takes more than `budget` of work is left out."""
        pairs = enumerate(zip(tokens, self._tokens, strict=False))
        same = next((at for at, (a, b) in pairs if a != b), min(len(tokens), len(self._tokens)))
        self._tokens = list(tokens)
        for log in self._replays.values():
            if len(log.tokens) >= same:  # If not, the token that stopped it is still there.
                log.cut(same)
                log.take_while_possible(tokens[same:], budget)
        self.logs = {r: log for r, log in self._replays.items() if len(log.tokens) == len(tokens)}

    def probabilities(self) -> dict[Rules, float]:
        best = max((log.log_chance for log in self.logs.values()), default=0.0)
        weights = {rules: math.exp(log.log_chance - best) for rules, log in self.logs.items()}
        return {rules: weight / sum(weights.values()) for rules, weight in weights.items()}
