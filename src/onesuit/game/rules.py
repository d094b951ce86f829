"""The rules that tables differ on."""

from dataclasses import dataclass
from functools import cached_property

from onesuit.errors import OnesuitError, require_choice, require_range
from onesuit.game.cards import CARDS_IN_A_SUIT, ONE_SUIT, Cards

MAX_SEATS = 5
MAX_SUITS = 32
MAX_ROUNDS = 1000
CLASS_ROUNDS = 20
RESHUFFLES = ("discards", "fresh")
DEALS = ("round-robin", "pairs")


@dataclass(frozen=True)
class House:
    """`Rules` as plain numbers, which compiled code can read."""

    seats: int
    deck: Cards
    deck_size: int
    reuses_discards: bool
    cut: int
    deals_pairs: bool
    hit_soft_17: bool


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One table's rules. The defaults are the class game.

    Attributes:
        seats: The players at the table, 1 to 5.
        suits: The deck is 13 times this many cards, 1 to 32.
        reshuffle: What an empty pile is replaced by: "discards" or a "fresh" deck.
        cut: Before a deal, a pile of fewer cards than this has the whole deck shuffled.
        deal: "round-robin" gives each seat one card at a time, "pairs" two.
        hit_soft_17: Whether the dealer draws on soft 17.
    """

    seats: int = MAX_SEATS
    suits: int = 1
    reshuffle: str = "discards"
    cut: int = 0
    deal: str = "round-robin"
    hit_soft_17: bool = False

    def __post_init__(self) -> None:
        require_range("seats", self.seats, 1, MAX_SEATS)
        require_range("suits", self.suits, 1, MAX_SUITS)
        require_choice("reshuffle", self.reshuffle, RESHUFFLES)
        require_range("cut", self.cut, 0, CARDS_IN_A_SUIT * self.suits)
        require_choice("deal", self.deal, DEALS)
        if self.hit_soft_17 not in (False, True):
            raise OnesuitError(f"hit_soft_17 must be True or False, not {self.hit_soft_17!r}.")

    def __str__(self) -> str:
        parts = [
            f"{self.seats} seat{'s' * (self.seats > 1)}",
            f"{CARDS_IN_A_SUIT * self.suits} cards",
            "discards reshuffled" if self.reshuffle == "discards" else "a fresh deck when empty",
            f"cut at {self.cut}" * (self.cut > 0),
            "dealt in pairs" * (self.deal == "pairs"),
            "dealer hits soft 17" * self.hit_soft_17,
        ]
        return ", ".join(filter(None, parts))

    @cached_property
    def _house(self) -> House:
        return House(
            seats=int(self.seats),
            deck=ONE_SUIT * int(self.suits),
            deck_size=CARDS_IN_A_SUIT * int(self.suits),
            reuses_discards=self.reshuffle == "discards",
            cut=int(self.cut),
            deals_pairs=self.deal == "pairs",
            hit_soft_17=bool(self.hit_soft_17),
        )


def house_of(rules: Rules) -> House:
    return rules._house


def check_seat(rules: Rules, seat: int) -> None:
    require_range("seat", seat, 1, rules.seats)


def check_rounds(rounds: int) -> None:
    require_range("rounds", rounds, 1, MAX_ROUNDS)
