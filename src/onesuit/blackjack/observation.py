"""What an agent is told. It has no field for the hole card or for the pile's order."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from math import ceil

from onesuit.blackjack.belief import Belief
from onesuit.blackjack.cards import CARDS_IN_A_SUIT, ONE_SUIT, RANKS, UNKNOWN_CARD, copies, gather
from onesuit.blackjack.charts import CHARTS, Chart, cell
from onesuit.blackjack.counting import running_count, without_hole
from onesuit.blackjack.deal import DEALER, HOLE
from onesuit.blackjack.features import Position
from onesuit.blackjack.hands import Hand, hand_of, is_soft, total
from onesuit.blackjack.pile import Pile
from onesuit.blackjack.round import ACTIONS, legal_actions
from onesuit.blackjack.rules import PACK, Rules, house_of

_CARDS_A_HAND = 3


@dataclass(frozen=True)
class Observation:
    """The table as the seat whose turn it is can know it.

    A card is a number from 1 (an ace) to 10, or 0 if it was missed. Get one from
    `Table.observe`: the constructor is not public.

    Attributes:
        rules: The table's rules. While the count is lost, the deck may be a bigger stand-in.
        seat: The seat that must act, from 1.
        hands: Every seat's cards, seat 1 first. A seat that sits out has none.
        stakes: Every seat's bet: 1, or 2 after a double.
        up_card: The dealer's face-up card.
        scores: Every seat's score before this round.
        rounds_left: How many rounds follow this one.
        deck: Where the current deck's cards are, as anyone watching can tally them.
        belief: The chance of each way that the cards dealt unseen could be.
        counted: False while the count is lost. The deck is then taken to be fresh.
        others_keyed: False where the other seats' cards are not entered.
        scores_known: False where some seat's score lacks a round that nobody gave.
        may_double: False in a game of only hit and stand.

    `deck`, `belief` and `position` are in the packed forms that the solver and the learners
    read, which may change. The other members give the same knowledge as plain numbers.
    """

    rules: Rules
    seat: int
    hands: tuple[tuple[int, ...], ...]
    stakes: tuple[int, ...]
    up_card: int
    scores: tuple[int, ...]
    rounds_left: int
    deck: Pile = field(default_factory=Pile, repr=False)
    belief: Belief = field(default_factory=Belief, repr=False)
    counted: bool = field(default=True, repr=False)
    others_keyed: bool = field(default=True, repr=False)
    scores_known: bool = field(default=True, repr=False)
    may_double: bool = field(default=True, repr=False)

    @property
    def cards(self) -> tuple[int, ...]:
        """My own cards."""
        return self.hands[self.seat - 1]

    @property
    def total(self) -> int:
        """My best total."""
        return total(self._hand)

    @property
    def soft(self) -> bool:
        """Whether an ace counts 11 in my total."""
        return is_soft(self._hand)

    @property
    def first_action(self) -> bool:
        """Whether I have yet to take a card."""
        return len(self.cards) == 2

    @property
    def can_double(self) -> bool:
        """Whether this is my first action, in a game that has doubling."""
        return self.first_action and self.may_double

    @property
    def legal_actions(self) -> tuple[str, ...]:
        """Of "stand", "hit" and "double", those that are allowed now."""
        return ACTIONS[: legal_actions(self.can_double)]

    @property
    def pile(self) -> int:
        """How many cards are left to draw, without the hole card."""
        return self.deck.left

    @property
    def unseen(self) -> dict[int, int]:
        """For each card, how many of the current deck's copies have not been seen."""
        return {card: copies(self.deck.unseen, card) for card in RANKS}

    @property
    def running_count(self) -> int:
        """The Hi-Lo count of the current deck's seen cards."""
        return running_count(self.deck.unseen)

    @cached_property
    def hole_odds(self) -> dict[int, float]:
        """The chance of each card that the hole card can be, by counting. Empty if it is late."""
        return self.belief.hole_odds(self.deck.unseen)

    @cached_property
    def position(self) -> Position:
        """What the learners' features are made from."""
        known_hole = next(iter(self.hole_odds)) if len(self.hole_odds) == 1 else UNKNOWN_CARD
        world = next(iter(self.belief.worlds))
        unseen = self.deck.unseen
        among_them = world.hole == UNKNOWN_CARD or world.lying[HOLE] > 0
        drawable = without_hole(unseen, known_hole, among_them)
        has_hole = self.rules.hole != "late"
        return Position(
            self._hand, self.first_action, self.up_card, unseen, known_hole, drawable, has_hole
        )

    @cached_property
    def _hand(self) -> Hand:
        return hand_of(self.cards)


def by_chart(seen: Observation, chart: Chart = CHARTS["basic"]) -> str:
    """The action in the chart's cell."""
    return ACTIONS[chart[cell(hand_of(seen.cards), seen.can_double, seen.up_card)]]


def without_count(seen: Observation) -> Observation:
    """This round's cards as if they were the first out of the deck, for an estimate.

    Where a round is likely to span two decks, a seen card says less about the next. A
    bigger deck stands in for that.
    """
    rules = seen.rules
    visible = [seen.up_card, *filter(None, chain(*seen.hands))]
    crowded = _CARDS_A_HAND * (rules.seats + 1) > house_of(rules).deck_size
    suits = max(rules.suits, PACK) if crowded or rules.reshuffle == "fresh" else rules.suits
    needed = (ceil(visible.count(card) / copies(ONE_SUIT, card)) for card in visible)
    suits = max(suits, *needed, len(visible) // CARDS_IN_A_SUIT + 1)
    rules = replace(rules, suits=suits, cut=0)
    hidden = () if rules.hole == "late" else (HOLE,)
    seats = [gather(filter(None, cards)) for cards in seen.hands]
    pile = Pile(
        left=house_of(rules).deck_size - len(visible) - len(hidden),
        on_table=len(visible) + len(hidden),
        unseen=house_of(rules).deck - gather(visible),
        face_up=[*seats, *[0] * (DEALER - len(seats)), gather([seen.up_card])],
    )
    hands = tuple(() if UNKNOWN_CARD in cards else cards for cards in seen.hands)
    belief = Belief(pooled=hidden)
    return replace(seen, rules=rules, hands=hands, deck=pile, belief=belief, counted=False)
