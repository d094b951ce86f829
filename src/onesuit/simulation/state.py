"""A simulated game: it draws cards from `HiddenCards` and feeds them to the rules."""

from typing import Annotated, Any

from onesuit.blackjack import pile as piles
from onesuit.blackjack.cards import UNKNOWN_CARD, spread
from onesuit.blackjack.counting import without_hole
from onesuit.blackjack.deal import DEALER, MAX_SEATS
from onesuit.blackjack.features import Position
from onesuit.blackjack.hands import BEST_TOTAL, hard_total
from onesuit.blackjack.pile import Pile
from onesuit.blackjack.round import (
    DEALING,
    DOUBLED_STAKE,
    HIT,
    OVER,
    STAND,
    Round,
    choose,
    give_card,
    give_hole,
    hole_is_next,
    points,
    receiver,
    start_round,
)
from onesuit.blackjack.rules import House, Rules, house_of
from onesuit.compiling import Fixed, allocate_many, blank, fill, jitable, separate, uint64
from onesuit.simulation.chance import RandomGenerator, Seed, child_seed, random_below
from onesuit.simulation.hidden_cards import HiddenCards, bring_new_deck, draw, move_to_discards
from onesuit.simulation.policies import HIDDEN

# The columns of `GameState.counts`: a seat's losses, draws, wins and doubles.
LOSSES, DRAWS, WINS, DOUBLES = range(4)

NO_CHAIR = -1

ACTION_EVENTS = 11  # An event is a card, or this plus an action.
MOST_EVENTS = (DEALER + 1) * (BEST_TOTAL + 2)


class Seen:
    """All that a policy may look at."""

    house: House
    this_round: Round
    pile: Pile
    deduced_hole: int  # The hole card, once the pile that it came from has run out.
    hole_of_this_deck: bool
    rounds_left: int
    scores: Annotated[list[int], Fixed(MAX_SEATS)]


class GameState:
    seen: Seen
    rng: RandomGenerator  # For policies that act at random.
    rounds: int
    chair: int  # The seat, from 1, of a learner or an environment's agent, or `NO_CHAIR`.
    table: int  # Its place among the tables that `take_chair` draws from.
    counts: Annotated[Any, Fixed((MAX_SEATS, DOUBLES + 1))]
    event_count: int
    events: Annotated[list[int], Fixed(MOST_EVENTS, "int8")]  # This round's, all public.
    hidden: HiddenCards
    scratch: Annotated[Any, Fixed((2, HIDDEN), "float32")]  # For policies that have weights.


def new_game(rules: Rules, rounds: int) -> GameState:
    """A game for plain Python to play."""
    game = blank(GameState)
    game.seen.house = house_of(rules)
    _set_up(game, rules, rounds)
    return game


def new_games(rules: Rules, rounds: int, count: int = 1) -> list[GameState]:
    """Games for compiled code to play."""
    games = allocate_many(GameState, count)
    for game in games:
        fill(game.seen.house, house_of(rules))
        _set_up(game, rules, rounds)
    return games


def _set_up(game: GameState, rules: Rules, rounds: int) -> None:
    deck = spread(house_of(rules).deck)
    game.hidden.in_order[: len(deck)] = deck
    game.rounds = rounds
    game.chair = NO_CHAIR
    game.seen.this_round.phase = OVER


@jitable
def position_of(seen: Seen) -> Position:
    round = seen.this_round
    unseen = seen.pile.unseen
    hole = seen.deduced_hole
    if _hole_in_pool(seen):
        hole = piles.deduce_hole(unseen)
    drawable = without_hole(unseen, hole, seen.hole_of_this_deck)
    return Position(
        round.hands[round.turn],
        round.first_action,
        up_card(seen),
        unseen,
        hole,
        drawable,
        round.hole_is_down,
    )


@jitable
def _hole_in_pool(seen: Seen) -> bool:
    return seen.this_round.hole_is_down & (seen.deduced_hole == UNKNOWN_CARD)


@jitable
def up_card(seen: Seen) -> int:
    return hard_total(seen.this_round.hands[DEALER])


@jitable
def begin_game(game: GameState, root: Seed, number: int) -> None:
    game.hidden.seed = child_seed(root, number)
    game.hidden.decks_used = 0
    game.rng.state = child_seed(game.hidden.seed, 0)
    game.seen.rounds_left = game.rounds
    for seat in range(MAX_SEATS):
        game.seen.scores[seat] = 0
    reshuffle(game, True)


@jitable
def take_chair(game: GameState, houses: list[House], seat: int) -> None:
    """Draw this game's table, and sit down. `seat` is from 1, or 0 to draw that too."""
    if len(houses) > 1:
        game.table = random_below(game.rng, len(houses))
        game.seen.house = houses[game.table]
    game.chair = seat if seat else 1 + random_below(game.rng, game.seen.house.seats)


@jitable
def is_chairs_turn(game: GameState) -> bool:
    return game.seen.this_round.turn + 1 == game.chair


@jitable
def begin_round(game: GameState) -> None:
    """Deal, up to the first decision."""
    seen = game.seen
    start_round(seen.this_round, seen.house.seats)
    seen.rounds_left -= 1
    game.event_count = 0
    seen.deduced_hole = UNKNOWN_CARD
    while seen.this_round.phase == DEALING:
        card = _take(game)
        if hole_is_next(seen.this_round, seen.house):
            game.hidden.hole = card
            seen.hole_of_this_deck = True
            give_hole(seen.this_round, seen.house)
        else:
            _lay_face_up(game, card)
    _look_at_pile(game)


@jitable
def act(game: GameState, action: int) -> None:
    """The seat on turn takes a legal action, and gets its card."""
    choose(game.seen.this_round, action)
    game.events[uint64(game.event_count)] = ACTION_EVENTS + action
    game.event_count += action != HIT
    if action != STAND:
        seat = game.seen.this_round.turn
        _lay_face_up(game, _take(game))
        if piles.is_cleared(game.seen.house, game.seen.this_round.hands[seat]):
            _discard_hand(game, seat)
        _look_at_pile(game)


@jitable
def end_round(game: GameState) -> None:
    """The dealer plays, and the round is scored."""
    seen = game.seen
    if seen.this_round.hole_is_down:
        if seen.hole_of_this_deck:
            piles.see_card(seen.pile, game.hidden.hole, DEALER)
        _show(game, game.hidden.hole)
    while seen.this_round.phase != OVER:
        _lay_face_up(game, _take(game))
    for seat in range(seen.house.seats):
        result = points(seen.this_round, seat)
        seen.scores[seat] += result
        game.counts[seat][uint64(DRAWS + int(result > 0) - int(result < 0))] += 1
        game.counts[seat][DOUBLES] += seen.this_round.stakes[seat] == DOUBLED_STAKE
    piles.clear_table(seen.pile)
    if piles.is_past_cut(seen.pile, seen.house):
        reshuffle(game, True)


@jitable
def reshuffle(game: GameState, whole_deck: bool) -> None:
    seen = game.seen
    if whole_deck:
        bring_new_deck(game.hidden, seen.house)
        seen.hole_of_this_deck = False
    piles.reshuffle(seen.pile, seen.house, whole_deck)


@jitable
def _take(game: GameState) -> int:
    seen = game.seen
    if seen.pile.left == 0:
        _refill(game)
    card = draw(game.hidden, seen.house, seen.pile)
    piles.take_card(seen.pile)
    return card


@jitable
def _look_at_pile(game: GameState) -> None:
    """After the deal and each seat's card, some dealers replace an empty pile at once."""
    seen = game.seen
    if seen.house.shuffles_when_empty and seen.pile.left == 0:
        _refill_early(game)


@separate
def _refill_early(game: GameState) -> None:
    if piles.refills_at_once(game.seen.house, _next_source(game.seen)):
        _refill(game)


@jitable
def _next_source(seen: Seen) -> int:
    has_finished = piles.face_up_cards(seen.pile, seen.this_round.turn) > 0
    return piles.next_pile(seen.house, seen.pile.discards > 0, has_finished)


@jitable
def _refill(game: GameState) -> None:
    seen = game.seen
    if _hole_in_pool(seen):
        seen.deduced_hole = piles.deduce_hole(seen.pile.unseen)
    source = _next_source(seen)
    for place in range(piles.places_taken(source, seen.this_round.turn)):
        _discard_hand(game, place)
    reshuffle(game, source == piles.NEW_DECK)


@jitable
def _discard_hand(game: GameState, place: int) -> None:
    seen = game.seen
    move_to_discards(game.hidden, seen.house, seen.pile, seen.pile.face_up[place])
    piles.discard_hand(seen.pile, place, 0)


@jitable
def _lay_face_up(game: GameState, card: int) -> None:
    piles.see_card(game.seen.pile, card, receiver(game.seen.this_round, game.seen.house))
    _show(game, card)


@jitable
def _show(game: GameState, card: int) -> None:
    give_card(game.seen.this_round, game.seen.house, card)
    game.events[uint64(game.event_count)] = card
    game.event_count += 1
