"""The set-up's questions, as fields that each screen lays out in its own way."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

from onesuit.blackjack.deal import DEALER, DEALS, HOLE, HOLES, MAX_SEATS, deal_order
from onesuit.errors import OnesuitError
from onesuit.files.settings import as_pairs, from_pairs, pairs_of
from onesuit.live.storage.saved_game import HABITS, Setup
from onesuit.transcript.meanings import DEAL_WORDS

ORDER = "order"  # The field that stands for the three rules in `_ORDER_RULES`.
ORDER_LEGEND = "Each number is a card to that seat. U is the up-card, and # the hole card."
UNKNOWN = "unknown"  # As the answer about one of the dealer's habits.
CUT_QUESTION = "Is everything shuffled before a deal when few cards are left? Below how many?"

_ORDER_RULES = ("deal", "dealer-first", "hole")
_SEATS = {n: str(n) for n in range(1, MAX_SEATS + 1)}
_NO_YES = {False: "no", True: "yes"}
_PLAIN = ("seats", "seat", "suits")

# Each question, and its answers in words.
QUESTIONS: dict[str, tuple[str, Mapping[Any, str]]] = {
    "seats": ("How many players sit at the table?", _SEATS),
    "seat": ("Which seat is mine? Seat 1 plays first.", _SEATS),
    "suits": (
        "How many cards are in the deck?",
        {1: "13, one suit", 2: "26", 3: "39", 4: "52, a pack", 8: "2 packs", 24: "6 packs"},
    ),
    "reshuffle": (
        "What replaces an empty pile?",
        {"discards": "the discards", "fresh": "a whole new deck, always"},
    ),
    "shortfall": (
        "And if there are no discards?",
        {
            "new-deck": "a second deck",
            "finished": "the finished hands",
            "face-up": "every face-up card",
        },
    ),
    "clear_busts": ("Is a bust hand taken away at once?", _NO_YES),
    "hit_soft_17": ("Does the dealer draw on soft 17, such as A and 6?", _NO_YES),
    "deal": (
        "How are the cards dealt?",
        DEAL_WORDS,
    ),
}


@dataclass(frozen=True)
class Choice:
    value: str
    text: str
    pictures: list[str] = field(default_factory=list)  # A deal's order, for 1 to 5 seats.


@dataclass(frozen=True)
class Field:
    """Without `choices` it is typed. A `rare` one stays behind "more"."""

    name: str
    label: str
    value: str = ""
    choices: list[Choice] = field(default_factory=list)
    rare: bool = False


def table_fields(setup: Setup) -> list[Field]:
    pairs = pairs_of(as_pairs(setup))
    fields = []
    for name, (label, answers) in QUESTIONS.items():
        key = name.replace("_", "-")
        choices = [
            Choice(_NO_YES[v] if isinstance(v, bool) else str(v), text)
            for v, text in answers.items()
        ]
        if pairs[key] not in [choice.value for choice in choices]:
            choices.append(Choice(pairs[key], f"{pairs[key]} suits"))
        if name in HABITS:
            choices.insert(0, Choice(UNKNOWN, "I do not know yet"))
        value = UNKNOWN if name in HABITS and name not in setup.known else pairs[key]
        if key not in _ORDER_RULES:
            fields.append(Field(key, label, value, choices, rare=name not in _PLAIN))
    fields.insert(len(_PLAIN), order_field(setup))
    cut = Field("cut", f"{CUT_QUESTION} 0 is never.", pairs["cut"], rare=True)
    return [*fields, cut, Field("rounds", "How many rounds?", pairs["rounds"], rare=True)]


def order_field(setup: Setup) -> Field:
    choices = [
        Choice(
            f"{deal} {_NO_YES[first]} {hole}",
            order_words(deal, first, hole),
            [_picture(n, deal, first, hole) for n in _SEATS],
        )
        for deal, hole, first in product(DEALS, HOLES, (False, True))
    ]
    now = " ".join(map(pairs_of(as_pairs(setup.rules)).__getitem__, _ORDER_RULES))
    return Field(ORDER, "In which order are the cards dealt?", now, choices)


def order_words(deal: str, dealer_first: bool, hole: str) -> str:
    holes = {"second": "", "first": ", hole card first", "late": ", no hole card"}
    return (
        f"{QUESTIONS['deal'][1][deal]}, dealer {'first' if dealer_first else 'last'}{holes[hole]}"
    )


def answered(setup: Setup, values: Mapping[str, str]) -> Setup:
    """`setup` with these answers to `table_fields`."""
    given = {name: value.strip().lower() for name, value in values.items()}
    if stray := set(given) - {each.name for each in table_fields(setup)}:
        raise OnesuitError(f"The table has no setting called {min(stray)[:40]!r}.")
    if ORDER in given:
        given |= dict(zip(_ORDER_RULES, given.pop(ORDER).split(), strict=False))
    for name in {"cut", "rounds"} & set(given):
        given[name] = str(whole_number(given[name], f"The {name}"))
    habits = {name: given.get(name.replace("_", "-")) for name in HABITS}
    known = [
        name for name, said in habits.items() if (said != UNKNOWN if said else name in setup.known)
    ]
    stated = {name: value for name, value in given.items() if value != UNKNOWN}
    new = replace(from_pairs(setup, pairs_of(as_pairs(setup)) | stated), known=tuple(known))
    if new.seat > new.rules.seats:
        raise OnesuitError(f"A table of {new.rules.seats} has no seat {new.seat}.")
    return new


def agent_title(name: str) -> str:
    """A file is known by its name, not by its path."""
    return name if name.startswith("q-learning/") else name.replace("\\", "/").rpartition("/")[2]


def whole_number(text: str, what: str) -> int:
    plain = text.strip().replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,6}", plain):
        raise OnesuitError(f"{what} must be a whole number, not {text[:20]!r}.")
    return int(plain)


def _picture(seats: int, deal: str, dealer_first: bool, hole: str) -> str:
    order = deal_order(seats, deal, dealer_first, hole)
    return " ".join({DEALER: "U", HOLE: "#"}.get(place, str(place + 1)) for place in order)
