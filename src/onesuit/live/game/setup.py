"""What the user has said about a game from its first card: its rules, seat, length and agents."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

from onesuit.blackjack.rules import CLASS_ROUNDS, HABITS, OPTIONS, Rules, check_rounds, check_seat
from onesuit.files.settings import ADDED_LATER, KEEPS_CASE

UNKNOWN = "unknown"  # As the setting of a habit that the user has not stated.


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

    def stating(self, habit: str, value: Any) -> "Setup":
        """With the user's word on one of the dealer's habits."""
        known = tuple(name for name in HABITS if name == habit or name in self.known)
        return replace(self, rules=replace(self.rules, **{habit: value}), known=known)

    def opponents_at(self, seats: int) -> tuple[str, ...]:
        """For a table that may have grown or shrunk since they were named."""
        listed = (self.opponents + ("basic",) * seats)[:seats]
        return self.opponents if len(self.opponents) == 1 else listed


def without_guess(rules: Rules, known: Collection[str]) -> Rules:
    """`rules` with the default for each habit that is not `known`."""
    return replace(rules, **{name: OPTIONS[name].default for name in HABITS if name not in known})
