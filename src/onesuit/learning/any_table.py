"""The tables that `--any-table` draws from. Each is as likely as any other."""

from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any

from onesuit.blackjack.deal import DEALS, HOLES, MAX_SEATS
from onesuit.blackjack.rules import SHORTFALLS, SWITCHES, Rules

# Each list holds the answers to one question about a table, as fields of `Rules`.
_QUESTIONS: list[list[dict[str, Any]]] = [
    [{"seats": seats} for seats in range(1, MAX_SEATS + 1)],
    [
        {"reshuffle": "fresh", "shortfall": SHORTFALLS[0]},  # It never falls short.
        *({"reshuffle": "discards", "shortfall": shortfall} for shortfall in SHORTFALLS),
    ],
    [{"deal": deal} for deal in DEALS],
    [{"hole": hole} for hole in HOLES],
    *([{name: False}, {name: True}] for name in SWITCHES),
]
TABLE_COUNT = len(list(product(*_QUESTIONS)))


@cache
def every_table(rules: Rules) -> tuple[Rules, ...]:
    """With this deck and its cut: every number of seats, under every mix of the dealer's habits."""
    tables = []
    for answers in product(*_QUESTIONS):
        fields = {name: value for answer in answers for name, value in answer.items()}
        tables.append(replace(rules, **fields))
    return tuple(tables)
