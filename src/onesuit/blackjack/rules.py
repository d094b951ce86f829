"""The rules that tables differ on.

Each field of `Rules` is one row of the table of options. The command line, the set-up form, the
transcript's tokens, stored files, the guess at the dealer and `--any-table` all follow from it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from onesuit.blackjack.cards import CARDS_IN_A_SUIT, ONE_SUIT, Cards
from onesuit.blackjack.deal import DEAL_ORDERS, LONGEST_DEAL, MAX_SEATS, deal_order
from onesuit.compiling import Fixed
from onesuit.errors import OnesuitError, require_choice, require_range
from onesuit.files.settings import ADDED_LATER

MAX_SUITS = 32
MAX_ROUNDS = 1000
CLASS_ROUNDS = 20
PACK = 4  # Suits.

Setting = TypeVar("Setting", int, str, bool)
# A "habit" shows only during play, so the table can work it out. The "order" of the deal is asked
# as one question. `--any-table` draws every option but those of the "deck".
Topic = Literal["seats", "deck", "habit", "order", "play"]


class Words(NamedTuple):
    """One setting of an option, in a student's words."""

    answer: str  # To the option's question.
    clause: str  # For a sentence.
    label: str = ""  # For the list of a table's rules, if it is worth a mention there.


class RuleOption(NamedTuple):
    """What there is to know about a field of `Rules`, apart from how the game obeys it."""

    topic: Topic
    question: str
    default: Any
    values: Sequence[Any]  # A range, if it is a number.
    words: Callable[[Any], Words]
    offered: Sequence[Any]  # The values that a form lists. With none, it is typed.
    help: str  # For the command line.

    def check(self, name: str, value: object) -> None:
        """Refuse a value that the option cannot take."""
        if isinstance(self.values, range):
            require_range(name, value, self.values[0], self.values[-1])
        elif isinstance(self.default, str):
            require_choice(name, value, tuple(self.values))
        elif value not in self.values:
            raise OnesuitError(f"{name} must be True or False, not {value!r}.")


def _number(option: RuleOption) -> int:
    """A field that holds a whole number."""
    return field(default=int(option.default), metadata={"option": option})


def _choice(
    topic: Topic, question: str, words: Mapping[Setting, Words], *, in_every_file: bool = False
) -> Setting:
    """A field with these settings. The first is the default, also for a file that lacks it."""
    values = tuple(words)
    option = RuleOption(topic, question, values[0], values, words.__getitem__, values, question)
    stored = {} if in_every_file else ADDED_LATER
    return field(default=values[0], metadata={"option": option, **stored})


def _seats_in_words(seats: int) -> Words:
    if seats == 1:
        return Words("1", "1 seat plays", "1 seat")
    return Words(str(seats), f"{seats} seats play", f"{seats} seats")


def _suits_in_words(suits: int) -> Words:
    cards = CARDS_IN_A_SUIT * suits
    names = {1: "13, one suit", PACK: "52, a pack", 2 * PACK: "2 packs", 6 * PACK: "6 packs"}
    return Words(names.get(suits, str(cards)), f"the deck has {cards} cards", f"{cards} cards")


def _cut_in_words(cut: int) -> Words:
    if cut == 0:
        return Words("never", "the pile is dealt to its end")
    clause = f"everything is shuffled once fewer than {cut} cards are left"
    return Words(str(cut), clause, f"cut at {cut}")


@dataclass(frozen=True)
class House:
    """`Rules` as plain numbers, which compiled code can read."""

    seats: int
    deck: Cards
    deck_size: int
    reuses_discards: bool
    shortfall: int  # Its place in `SHORTFALLS`.
    clears_busts: bool
    shuffles_when_empty: bool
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
        shuffle_when: Whether the dealer shuffles when a card is "needed", or as soon as the
            pile is "empty".
    """

    seats: int = _number(
        RuleOption(
            "seats",
            "How many players sit at the table?",
            default=MAX_SEATS,
            values=range(1, MAX_SEATS + 1),
            words=_seats_in_words,
            offered=range(1, MAX_SEATS + 1),
            help=f"Players, 1 to {MAX_SEATS}.",
        )
    )
    suits: int = _number(
        RuleOption(
            "deck",
            "How many cards are in the deck?",
            default=1,
            values=range(1, MAX_SUITS + 1),
            words=_suits_in_words,
            offered=(1, 2, 3, PACK, 2 * PACK, 6 * PACK),
            help=f"The deck is 13 × this, 1 to {MAX_SUITS}.",
        )
    )
    reshuffle: str = _choice(
        "habit",
        "What replaces an empty pile?",
        {
            "discards": Words(
                "the discards", "an empty pile is replaced by the discards", "discards reshuffled"
            ),
            "fresh": Words(
                "a whole new deck, always",
                "an empty pile is replaced by a new deck",
                "a fresh deck when empty",
            ),
        },
        in_every_file=True,
    )
    cut: int = _number(
        RuleOption(
            "deck",
            "Is everything shuffled before a deal when few cards are left? Below how many? "
            "0 is never.",
            default=0,
            values=range(CARDS_IN_A_SUIT * MAX_SUITS + 1),
            words=_cut_in_words,
            offered=(),
            help="Shuffle all before a deal if fewer are left.",
        )
    )
    deal: str = _choice(
        "order",
        "How are the cards dealt?",
        {
            name: Words(way.words, f"cards are dealt {way.words}", way.label)
            for name, way in DEAL_ORDERS.items()
        },
        in_every_file=True,
    )
    hit_soft_17: bool = _choice(
        "play",
        "Does the dealer draw on soft 17, such as A and 6?",
        {
            False: Words("no", "the dealer stands on soft 17"),
            True: Words("yes", "the dealer draws on soft 17", "dealer hits soft 17"),
        },
        in_every_file=True,
    )
    dealer_first: bool = _choice(
        "order",
        "Are the dealer's cards dealt first?",
        {
            False: Words("dealer last", "the dealer's cards come last"),
            True: Words("dealer first", "the dealer's cards come first", "dealer first"),
        },
    )
    hole: str = _choice(
        "order",
        "Which of the dealer's cards is face down? A late one is drawn after the seats.",
        {
            "second": Words("", "the dealer's second card is face down"),
            "first": Words(
                "hole card first", "the dealer's first card is face down", "hole card first"
            ),
            "late": Words("no hole card", "there is no hole card", "no hole card"),
        },
    )
    shortfall: str = _choice(
        "habit",
        "What is shuffled if there are no discards?",
        {
            "new-deck": Words("a second deck", "with no discards, the dealer shuffles a new deck"),
            "finished": Words(
                "the finished hands",
                "with no discards, the dealer shuffles the finished hands",
                "then the finished hands",
            ),
            "face-up": Words(
                "every face-up card",
                "with no discards, the dealer shuffles all face-up cards",
                "then every face-up card",
            ),
        },
    )
    clear_busts: bool = _choice(
        "habit",
        "Is a bust hand taken away at once?",
        {
            False: Words("no", "bust hands stay on the table"),
            True: Words("yes", "bust hands are cleared at once", "bust hands cleared at once"),
        },
    )
    shuffle_when: str = _choice(
        "habit",
        "When is an empty pile replaced?",
        {
            "needed": Words("when a card is needed", "the dealer shuffles when a card is needed"),
            "empty": Words(
                "at once", "the dealer shuffles as soon as the pile is empty", "shuffled at once"
            ),
        },
    )

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            if name == "cut":  # Its limit is this deck's size.
                require_range(name, self.cut, 0, CARDS_IN_A_SUIT * self.suits)
            option.check(name, getattr(self, name))

    def __str__(self) -> str:
        labels = (option.words(getattr(self, name)).label for name, option in OPTIONS.items())
        return ", ".join(label for label in labels if label)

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
            shuffles_when_empty=self.shuffle_when == "empty",
            cut=int(self.cut),
            deal=deal + (0,) * (LONGEST_DEAL - len(deal)),
            deal_length=len(deal),
            hit_soft_17=bool(self.hit_soft_17),
        )


OPTIONS: dict[str, RuleOption] = {rule.name: rule.metadata["option"] for rule in fields(Rules)}


def options_on(topic: Topic) -> tuple[str, ...]:
    """The names of the options with this topic."""
    return tuple(name for name, option in OPTIONS.items() if option.topic == topic)


HABITS = options_on("habit")
SHORTFALLS = tuple(OPTIONS["shortfall"].values)


def house_of(rules: Rules) -> House:
    return rules._house


def check_seat(rules: Rules, seat: int) -> None:
    require_range("seat", seat, 1, rules.seats)


def check_rules(rules: object) -> None:
    """Refuse another argument that has landed in the place of the rules."""
    if not isinstance(rules, Rules | None):
        raise OnesuitError(
            f"rules must be a Rules, such as Rules(seats=3), not {rules!r:.60}. "
            "Several agents go in one list, and every other argument goes by its name."
        )


def check_rounds(rounds: int) -> None:
    require_range("rounds", rounds, 1, MAX_ROUNDS)
