"""The exact solver: average over the cards that can come, and take the best of my own choices.

A card is a number from 1 (an ace) to 10. A *world* says where every card is, the hole card
too. I cannot know which world is the true one, so I hold a *belief*: a chance for each.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial, reduce
from typing import NamedTuple

from onesuit.blackjack.charts import ALL_BASIC, SeatCharts
from onesuit.blackjack.layouts import chart_action, layouts
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.rules import Rules
from onesuit.errors import OnesuitError

Cards = tuple[int, ...]  # Always sorted, so that equal piles share one entry in a cache.
Policy = Callable[[int, bool, bool], str]  # From a total, soft and may double to an action.
SUIT = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)
BUST = 22
MAX_POSITIONS = 500_000


class Hand(NamedTuple):
    total: int = 0
    soft: bool = False  # Whether an ace counts 11 in the total.


class Seat(NamedTuple):
    """One that plays after me, by a fixed chart."""

    hand: Hand
    lying: Cards  # In front of it. A refill may take these; the hand keeps its total.
    policy: Policy


class World(NamedTuple):
    rules: Rules
    pile: Cards
    hole: int  # 0 if no card is face down.
    dealer: Hand  # The face-up cards.
    discards: Cards
    finished: Cards  # In front of the seats whose turn is over.
    playing: Cards  # In front of the seat whose turn it is.
    waiting: tuple[Seat, ...]


Belief = frozenset[tuple[World, float]]


def action_values(observation: Observation, charts: SeatCharts | None = None) -> dict[str, float]:
    """The expected points of each legal action. By default later seats play `basic`."""
    belief = first_belief(observation, charts or ALL_BASIC)
    hand = reduce(add, observation.cards, Hand())
    try:
        values = {"stand": stand(belief, hand), "hit": hit(belief, hand)}
        if observation.can_double:
            values["double"] = double(belief, hand)
        return values
    finally:
        for function in (best, seat_plays, dealer_plays):
            function.cache_clear()


def stand(belief: Belief, hand: Hand) -> float:
    if hand.total >= BUST:
        return -1.0
    if dealer_plays.cache_info().currsize + seat_plays.cache_info().currsize > MAX_POSITIONS:
        raise OnesuitError("This sum is too large for the textbook solver. Use the agent exact.")
    return sum(
        weight * chance * points(hand.total, dealer)
        for world, weight in belief
        for dealer, chance in turn_ends(world, hand).items()
    )


def hit(belief: Belief, hand: Hand) -> float:
    cards = my_card(belief, hand, "hit")
    return sum(chance * best(after, add(hand, card)) for card, chance, after in cards)


def double(belief: Belief, hand: Hand) -> float:
    cards = my_card(belief, hand, "double")
    return 2 * sum(chance * stand(after, add(hand, card)) for card, chance, after in cards)


@cache
def best(belief: Belief, hand: Hand) -> float:
    """The Bellman equation. The maximum is over whole beliefs, as I cannot see the world."""
    return -1.0 if hand.total >= BUST else max(stand(belief, hand), hit(belief, hand))


def my_card(belief: Belief, hand: Hand, action: str) -> Iterator[tuple[int, float, Belief]]:
    """Each card that I can draw, its chance, and the belief once I see it: Bayes' rule."""
    joint: dict[int, dict[World, float]] = defaultdict(lambda: defaultdict(float))
    for world, weight in belief:
        for card, chance, after in seat_draws(world, hand, action):
            joint[card][after] += weight * chance
    for card, worlds in joint.items():
        chance = sum(worlds.values())
        # Rounded, so that the same cards in another order give the same belief.
        yield card, chance, frozenset((w, round(p / chance, 13)) for w, p in worlds.items())


def seat_draws(world: World, hand: Hand, action: str) -> Iterator[tuple[int, float, World]]:
    """Like `draw`, for the seat on turn. Some dealers then replace an empty pile at once."""
    for card, chance, drawn in draw(world):
        after = drawn._replace(playing=join(drawn.playing, (card,)))
        if action == "double" or add(hand, card).total >= BUST:
            after = put_aside(after, add(hand, card))
        if world.rules.shuffle_when == "empty" and not after.pile:
            after = reuse(after) or after
        yield card, chance, after


def put_aside(world: World, hand: Hand) -> World:
    """The cards of a seat whose turn is over join the discards or the finished hands."""
    if world.rules.clear_busts and hand.total >= BUST:
        return world._replace(discards=join(world.discards, world.playing), playing=())
    if world.rules.shortfall == "finished":
        return world._replace(finished=join(world.finished, world.playing), playing=())
    return world


def turn_ends(world: World, hand: Hand) -> dict[int, float]:
    """The chance of each total that the dealer ends on, once this hand is done."""
    world = put_aside(world, hand)
    # No hand takes 30 points. In a pile that cannot run out, the dealer's cards are as random
    # after the later seats' draws as before them, so those seats can be skipped.
    if not world.waiting or sum(world.pile) > 30 * (len(world.waiting) + 1):
        dealer = add(world.dealer, world.hole) if world.hole else world.dealer
        return dealer_plays(world._replace(dealer=dealer, hole=0, playing=(), waiting=()))
    seat, waiting = world.waiting[0], world.waiting[1:]
    world = world._replace(playing=seat.lying, waiting=waiting)
    return seat_plays(world, seat.hand, seat.policy, True)


@cache
def seat_plays(world: World, hand: Hand, policy: Policy, first: bool) -> dict[int, float]:
    action = "stand" if hand.total >= BUST else policy(hand.total, hand.soft, first)
    if action == "stand":
        return turn_ends(world, hand)
    branches = []
    for card, chance, after in seat_draws(world, hand, action):
        bigger = add(hand, card)
        hits = action == "hit"
        ends = seat_plays(after, bigger, policy, False) if hits else turn_ends(after, bigger)
        branches.append((chance, ends))
    return average(branches)


@cache
def dealer_plays(world: World) -> dict[int, float]:
    hand = world.dealer
    if hand.total >= 17 and not (hand == Hand(17, soft=True) and world.rules.hit_soft_17):
        return {min(hand.total, BUST): 1.0}
    branches = [(p, after._replace(dealer=add(hand, card))) for card, p, after in draw(world)]
    return average([(chance, dealer_plays(after)) for chance, after in branches])


def draw(world: World) -> Iterator[tuple[int, float, World]]:
    """Each card that can come next, its chance, and the world without it."""
    world = world if world.pile else reuse(world) or whole_deck(world)
    for card, copies in Counter(world.pile).items():
        yield card, copies / len(world.pile), world._replace(pile=without(world.pile, card))


def reuse(world: World) -> World | None:
    """The discards or else the finished hands become the pile, if the rules allow and any exist."""
    if world.rules.reshuffle == "fresh":
        return None
    if world.discards:
        return world._replace(pile=world.discards, discards=())
    if world.rules.shortfall == "finished" and world.finished:
        return world._replace(pile=world.finished, finished=())
    return None


def whole_deck(world: World) -> World:
    deck = join(SUIT * world.rules.suits)
    if world.rules.reshuffle == "discards" and world.rules.shortfall != "new-deck" and world.hole:
        deck = without(deck, world.hole)  # Every face-up card: the deck, but for that one.
    waiting = tuple(seat._replace(lying=()) for seat in world.waiting)
    return world._replace(pile=deck, discards=(), finished=(), playing=(), waiting=waiting)


def first_belief(seen: Observation, charts: SeatCharts) -> Belief:
    policies = [partial(chart_action, chart, seen.up_card) for chart in charts]
    worlds: dict[World, float] = defaultdict(float)
    for (pile, hole, discards, lying, hands), chance in layouts(seen).items():
        later = [at for at in range(seen.seat, len(hands)) if hands[at]]
        waiting = tuple(Seat(reduce(add, hands[n], Hand()), lying[n], policies[n]) for n in later)
        table = discards, join(*lying[: seen.seat - 1]), lying[seen.seat - 1], waiting
        worlds[World(seen.rules, pile, hole, add(Hand(), seen.up_card), *table)] += chance
    return frozenset(worlds.items())


def points(mine: int, dealers: int) -> int:
    return 1 if dealers == BUST or mine > dealers else 0 if mine == dealers else -1


def add(hand: Hand, card: int) -> Hand:
    hard = hand.total - 10 * hand.soft + card
    soft = (hand.soft or card == 1) and hard + 10 <= 21
    return Hand(hard + 10 * soft, soft)


def average(branches: list[tuple[float, dict[int, float]]]) -> dict[int, float]:
    totals: dict[int, float] = defaultdict(float)
    for chance, ends in branches:
        for total, share in ends.items():
            totals[total] += chance * share
    return totals


def join(*groups: Cards) -> Cards:
    return tuple(sorted(sum(groups, ())))


def without(cards: Cards, card: int) -> Cards:
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]
