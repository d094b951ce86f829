"""The rules that tables differ on."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

from onesuit.blackjack.cards import CARDS_IN_A_SUIT, ONE_SUIT, Cards
from onesuit.blackjack.deal import DEALS, HOLES, LONGEST_DEAL, MAX_SEATS, deal_order
from onesuit.compiling import Fixed
from onesuit.errors import OnesuitError, require_choice, require_range
from onesuit.files.settings import ADDED_LATER

MAX_SUITS = 32
MAX_ROUNDS = 1000
CLASS_ROUNDS = 20
RESHUFFLES = ("discards", "fresh")
SHORTFALLS = ("new-deck", "finished", "face-up")
SWITCHES = ("hit_soft_17", "dealer_first", "clear_busts")
PACK = 4  # Suits.


@dataclass(frozen=True)
class House:
    """`Rules` as plain numbers, which compiled code can read."""

    seats: int
    deck: Cards
    deck_size: int
    reuses_discards: bool
    shortfall: int  # Its place in `SHORTFALLS`.
    clears_busts: bool
    cut: int
    deal: Annotated[tuple[int, ...], Fixed(LONGEST_DEAL)]  # The place that each card goes to.
    deal_length: int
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
        dealer_first: Whether the dealer's cards come before the seats' in the deal.
        hole: Which of the dealer's cards is face down: the "second" or the "first". With
            "late" none is: the second is drawn after the last seat's turn.
        shortfall: What follows when there is no pile and no discard: a "new-deck", the
            "finished" seats' cards, or every "face-up" card.
        clear_busts: Whether a bust hand joins the discards at once.
    """

    seats: int = MAX_SEATS
    suits: int = 1
    reshuffle: str = "discards"
    cut: int = 0
    deal: str = "round-robin"
    hit_soft_17: bool = False
    dealer_first: bool = field(default=False, metadata=ADDED_LATER)
    hole: str = field(default="second", metadata=ADDED_LATER)
    shortfall: str = field(default="new-deck", metadata=ADDED_LATER)
    clear_busts: bool = field(default=False, metadata=ADDED_LATER)

    def __post_init__(self) -> None:
        require_range("seats", self.seats, 1, MAX_SEATS)
        require_range("suits", self.suits, 1, MAX_SUITS)
        require_choice("reshuffle", self.reshuffle, RESHUFFLES)
        require_range("cut", self.cut, 0, CARDS_IN_A_SUIT * self.suits)
        require_choice("deal", self.deal, DEALS)
        require_choice("hole", self.hole, HOLES)
        require_choice("shortfall", self.shortfall, SHORTFALLS)
        for name in SWITCHES:
            if (value := getattr(self, name)) not in (False, True):
                raise OnesuitError(f"{name} must be True or False, not {value!r}.")

    def __str__(self) -> str:
        basics = [
            "1 seat" if self.seats == 1 else f"{self.seats} seats",
            f"{CARDS_IN_A_SUIT * self.suits} cards",
            "discards reshuffled" if self.reshuffle == "discards" else "a fresh deck when empty",
        ]
        habits = {
            "then the finished hands": self.shortfall == "finished",
            "then every face-up card": self.shortfall == "face-up",
            "bust hands cleared at once": self.clear_busts,
            f"cut at {self.cut}": self.cut > 0,
            "dealt in pairs": self.deal == "pairs",
            "dealer first": self.dealer_first,
            "hole card first": self.hole == "first",
            "no hole card": self.hole == "late",
            "dealer hits soft 17": self.hit_soft_17,
        }
        return ", ".join(basics + [habit for habit, holds in habits.items() if holds])

    @cached_property
    def _house(self) -> House:
        deal = deal_order(self.seats, self.deal, self.dealer_first, self.hole)
        return House(
            seats=int(self.seats),
            deck=ONE_SUIT * int(self.suits),
            deck_size=CARDS_IN_A_SUIT * int(self.suits),
            reuses_discards=self.reshuffle == "discards",
            shortfall=SHORTFALLS.index(self.shortfall),
            clears_busts=bool(self.clear_busts),
            cut=int(self.cut),
            deal=deal + (0,) * (LONGEST_DEAL - len(deal)),
            deal_length=len(deal),
            hit_soft_17=bool(self.hit_soft_17),
        )


def house_of(rules: Rules) -> House:
    return rules._house


def check_seat(rules: Rules, seat: int) -> None:
    require_range("seat", seat, 1, rules.seats)


def check_rules(rules: object) -> None:
    """The library's functions take the rules by position, where another argument can land."""
    if not isinstance(rules, Rules | None):
        raise OnesuitError(
            f"rules must be a Rules, such as Rules(seats=3), not {rules!r:.60}. "
            "Several agents go in one list, and every other argument goes by its name."
        )


def check_rounds(rounds: int) -> None:
    require_range("rounds", rounds, 1, MAX_ROUNDS)
