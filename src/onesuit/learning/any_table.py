"""The tables that `--any-table` draws from. Each is as likely as any other."""

from dataclasses import replace
from functools import cache
from itertools import product

from onesuit.blackjack.rules import OPTIONS, Rules

_DRAWN = {name: option.values for name, option in OPTIONS.items() if option.topic != "deck"}
_MIXES = [dict(zip(_DRAWN, values, strict=True)) for values in product(*_DRAWN.values())]
# A fresh deck never falls short, so it counts as a fourth shortfall and not as half of all tables.
_TABLES = [mix for mix in _MIXES if mix["reshuffle"] != "fresh" or mix["shortfall"] == "new-deck"]


@cache
def every_table(rules: Rules) -> tuple[Rules, ...]:
    """With this deck and its cut: every number of seats, under every mix of the other options."""
    return tuple(replace(rules, **table) for table in _TABLES)
