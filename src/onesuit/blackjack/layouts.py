"""An observation spelled out: every way that the hidden cards could lie, as plain tuples."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from onesuit.blackjack.cards import Cards, one, size, spread
from onesuit.blackjack.charts import Chart, cell
from onesuit.blackjack.deal import MAX_SEATS
from onesuit.blackjack.hands import SOFT
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.pile import seen_discards
from onesuit.blackjack.round import ACTIONS
from onesuit.blackjack.rules import house_of
from onesuit.errors import OnesuitError

MAX_LAYOUTS = 5000

_TOO_MANY = "Too many cards were dealt unseen to list each way that they could lie."


class Layout(NamedTuple):
    """Where every card is. The pile's cards are sorted: their order is left to chance."""

    pile: tuple[int, ...]
    hole: int  # 0 if none is face down.
    discards: tuple[int, ...]
    lying: tuple[tuple[int, ...], ...]  # By seat: the current deck's cards in front of it.
    hands: tuple[tuple[int, ...], ...]  # By seat. A later seat's includes any missed card.


def layouts(seen: Observation) -> dict[Layout, float]:
    """The chance of each layout that fits all that was seen."""
    deck = seen.deck
    seats = range(len(seen.hands))
    belief = seen.belief.pinning(deck.unseen, seen.belief.pooled, range(seen.seat, MAX_SEATS))
    if seen.belief.complete and not belief.complete:
        raise OnesuitError(_TOO_MANY)
    chances: dict[Layout, float] = defaultdict(float)
    for world, weight in belief.worlds.items():
        pool = world.pool(deck.unseen)
        lying = tuple(_plain(deck.face_up[seat] + world.lying[seat]) for seat in seats)
        hands = tuple((*filter(None, seen.hands[at]), *spread(world.held[at])) for at in seats)
        discards = seen_discards(deck, house_of(seen.rules)) + world.discarded
        for pile, chance in _piles(pool, deck.left).items():
            layout = Layout(_plain(pile), world.hole, _plain(discards + pool - pile), lying, hands)
            chances[layout] += weight * chance
        if len(chances) > MAX_LAYOUTS:
            raise OnesuitError(_TOO_MANY)
    return dict(chances)


def chart_action(chart: Chart, up_card: int, total: int, soft: bool, first_action: bool) -> str:
    """A chart's cell, for a hand in plain numbers."""
    return ACTIONS[chart[cell(total + SOFT * soft, first_action, up_card)]]


def _piles(pool: Cards, left: int) -> Mapping[Cards, float]:
    """The chance of each pile of `left` cards, if the rest of the pool was discarded unseen."""
    piles = {pool: 1.0}
    for count in range(size(pool), left, -1):
        smaller: dict[Cards, float] = defaultdict(float)
        for pile, chance in piles.items():
            for card, copies in Counter(spread(pile)).items():
                smaller[pile - one(card)] += chance * copies / count
        if len(piles := smaller) > MAX_LAYOUTS:
            raise OnesuitError(_TOO_MANY)
    return piles


def _plain(cards: Cards) -> tuple[int, ...]:
    return tuple(spread(cards))
