"""What the user says about a game before its first card, and the questions that ask for it."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

from onesuit.blackjack.deal import DEALER, HOLE, deal_order
from onesuit.blackjack.rules import (
    CLASS_ROUNDS,
    HABITS,
    OPTIONS,
    Rules,
    check_rounds,
    check_seat,
    options_on,
)
from onesuit.errors import OnesuitError
from onesuit.files.settings import (
    ADDED_LATER,
    KEEPS_CASE,
    as_pairs,
    from_pairs,
    pairs_of,
    spelled_setting,
)

UNKNOWN = "unknown"  # As the setting of a habit that the user has not stated.
ORDER = "order"  # The field that stands for the rules in `_ORDER_RULES`.
ORDER_LEGEND = "Each number is a card to that seat. U is the up-card, and # the hole card."

_ORDER_RULES = options_on("order")
_ORDER_KEYS = [name.replace("_", "-") for name in _ORDER_RULES]
_SEATS = OPTIONS["seats"].values
_PLAIN = ("seats", "seat", "suits", ORDER)  # These come first, and the others are rare.


@dataclass(frozen=True, kw_only=True)
class Setup:
    """All that a saved game holds besides its keys."""

    rules: Rules = field(default_factory=Rules)
    seat: int = 1
    rounds: int = CLASS_ROUNDS
    agent: str = field(default="grade", metadata=KEEPS_CASE)
    opponents: tuple[str, ...] = ("basic",)  # One for all, or one for each seat.
    # The dealer's habits that the user has stated. A game works out the others from its cards.
    known: tuple[str, ...] = field(default=(), metadata=ADDED_LATER)
    agent_digest: str = field(default="", metadata=ADDED_LATER)  # Of an agent that is a file.

    def __post_init__(self) -> None:
        check_seat(Rules(), self.seat)  # A token may still add seats.
        check_rounds(self.rounds)

    @classmethod
    def from_settings(cls, settings: Mapping[str, str]) -> "Setup":
        """Read what `settings` gives. A habit that is left out is not stated."""
        keys = {name: name.replace("_", "-") for name in HABITS}
        known = [name for name in HABITS if settings.get(keys[name], UNKNOWN).lower() != UNKNOWN]
        usual = pairs_of(as_pairs(Rules()))
        defaults = {keys[name]: usual[keys[name]] for name in HABITS if name not in known}
        return replace(from_pairs(cls(), {**settings, **defaults}), known=tuple(known))

    @property
    def settings(self) -> dict[str, str]:
        """Each setting as a file or a form spells it. A guess at the dealer is never among them."""
        parts = (pair.partition("=") for pair in as_pairs(replace(self, known=())))
        unknown = {name.replace("_", "-"): UNKNOWN for name in HABITS if name not in self.known}
        return {name: value for name, _, value in parts if value} | unknown

    def stated(self, name: str) -> Any:
        """A rule's value, or None for a habit that the user has not stated."""
        return None if name in HABITS and name not in self.known else getattr(self.rules, name)

    def stating(self, habit: str, value: Any) -> "Setup":
        """Return the set-up with the user's word on one of the dealer's habits."""
        known = tuple(name for name in HABITS if name == habit or name in self.known)
        return replace(self, rules=replace(self.rules, **{habit: value}), known=known)

    def opponents_at(self, seats: int) -> tuple[str, ...]:
        """List the opponents for a table that may have grown or shrunk since they were named."""
        listed = (self.opponents + ("basic",) * seats)[:seats]
        return self.opponents if len(self.opponents) == 1 else listed


def without_guess(rules: Rules, known: Collection[str]) -> Rules:
    """`rules` with the default for each habit that is not `known`."""
    return replace(rules, **{name: OPTIONS[name].default for name in HABITS if name not in known})


@dataclass(frozen=True)
class Choice:
    value: str
    text: str
    pictures: list[str] = field(default_factory=list)  # A deal's order, for 1 to 5 seats.


@dataclass(frozen=True)
class Field:
    """One question of a form. Without `choices` it is typed. A `rare` one stays behind "more"."""

    name: str
    label: str
    value: str = ""
    choices: list[Choice] = field(default_factory=list)
    rare: bool = False


def table_fields(setup: Setup) -> list[Field]:
    """Every question of the set-up, with `setup`'s answers."""
    seats = [Choice(str(seat), str(seat)) for seat in _SEATS]
    fields = [
        *(_rule_field(setup, name) for name in OPTIONS if name not in _ORDER_RULES),
        Field("seat", "Which seat is mine? Seat 1 plays first.", str(setup.seat), seats),
        order_field(setup),
        Field("rounds", "How many rounds?", str(setup.rounds)),
    ]
    by_name = {each.name: each for each in fields}
    plain = [by_name.pop(name) for name in _PLAIN]
    return plain + [replace(each, rare=True) for each in by_name.values()]


def _rule_field(setup: Setup, name: str) -> Field:
    option = OPTIONS[name]
    value = getattr(setup.rules, name)
    offered = dict.fromkeys([*option.offered, value]) if option.offered else {}
    choices = [Choice(spelled_setting(each), option.words(each).answer) for each in offered]
    if name in HABITS:
        choices.insert(0, Choice(UNKNOWN, "I do not know yet"))
    key = name.replace("_", "-")
    return Field(key, option.question, setup.settings[key], choices)


def order_field(setup: Setup) -> Field:
    choices = [
        Choice(
            " ".join(map(spelled_setting, order)),
            order_words(*order),
            [_picture(seats, *order) for seats in _SEATS],
        )
        for order in product(*(OPTIONS[name].values for name in _ORDER_RULES))
    ]
    now = " ".join(spelled_setting(getattr(setup.rules, name)) for name in _ORDER_RULES)
    return Field(ORDER, "In which order are the cards dealt?", now, choices)


def order_words(*order: str | bool) -> str:
    """The deal's order, from a value for each of its options."""
    settings = zip(_ORDER_RULES, order, strict=True)
    answers = (OPTIONS[name].words(value).answer for name, value in settings)
    return ", ".join(answer for answer in answers if answer)


def answered(setup: Setup, values: Mapping[str, str]) -> Setup:
    """Return `setup` with these answers to `table_fields`."""
    fields = {each.name: each for each in table_fields(setup)}
    settings = setup.settings
    for name, typed in values.items():
        value = typed.strip().lower()
        if name not in fields:
            raise OnesuitError(f"The table has no setting called {name[:40]!r}.")
        if name == ORDER:
            settings.update(zip(_ORDER_KEYS, value.split(), strict=False))
        elif fields[name].choices:
            settings[name] = value
        else:
            settings[name] = str(whole_number(value, f"The {name}"))
    new = Setup.from_settings(settings)
    if new.seat > new.rules.seats:
        raise OnesuitError(f"A table of {new.rules.seats} has no seat {new.seat}.")
    return new


def agent_title(name: str) -> str:
    """A file's name without its folder, or the title of a game's copy of a run."""
    if name.startswith("q-learning/"):
        return name
    return re.sub(r"^.*[/\\]|\.[0-9a-f]{12}\.csv$", "", name)


def whole_number(text: str, what: str) -> int:
    plain = text.strip().replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,6}", plain):
        raise OnesuitError(f"{what} must be a whole number, not {text[:20]!r}.")
    return int(plain)


def _picture(seats: int, deal: str, dealer_first: bool, hole: str) -> str:
    order = deal_order(seats, deal, dealer_first, hole)
    return " ".join({DEALER: "U", HOLE: "#"}.get(place, str(place + 1)) for place in order)
