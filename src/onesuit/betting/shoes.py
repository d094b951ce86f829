"""One player's shoes, played down to the cut card at a bet of one.

A bet changes neither the cards nor the play. So each round is played once, and every bettor is
then handed the same record of it.
"""

from typing import Any, NamedTuple

import numpy as np

from onesuit.blackjack.counting import Tags, true_count
from onesuit.blackjack.deal import DEALER
from onesuit.blackjack.hands import BEST_TOTAL, add_card, total
from onesuit.blackjack.round import OVER, STAND, Round, points
from onesuit.blackjack.rules import Rules, house_of
from onesuit.compiling import allocate, jitable, kernel
from onesuit.simulation.chance import Seed
from onesuit.simulation.lineup import PackedLineup, pack_lineup, play_seats, search_for
from onesuit.simulation.onlooker import Onlooker
from onesuit.simulation.policies import Policy
from onesuit.simulation.state import GameState, act, begin_game, begin_round, end_round, new_games
from onesuit.solver.search import Search

# What a two-card 21 wins. At 1:1 it is an ordinary 21, as in the class game.
NATURALS = {"3:2": 1.5, "6:5": 1.2, "1:1": 1.0}

_NO_ACTION = -1
_FEWEST_CARDS = 4  # In a round.


class Rounds(NamedTuple):
    """The rounds of some whole shoes. Each field is an array with an entry for each round."""

    unseen: Any  # Before the deal: all that a bettor may know.
    true_counts: Any  # Of those unseen cards.
    points: Any  # What a bet of one then won.
    shoes: Any  # Which of these shoes it was in, from 0.


class _Loop:
    """What the compiled loop keeps while an agent decides in Python."""

    root: Seed
    tags: int
    natural_pays: float
    next_shoe: int
    shoes: int  # This and the next two are of the latest call.
    played: int
    wanted: int
    in_a_shoe: bool
    top: int  # The place of the next card, before the deal.
    my_natural: bool
    dealers_natural: bool


@jitable
def _deal(game: GameState, loop: _Loop) -> None:
    round = game.seen.this_round
    loop.top = game.hidden.top
    begin_round(game)
    if loop.natural_pays > 1:
        loop.my_natural = total(round.hands[0]) == BEST_TOTAL
        # Only the payout reads this: nobody peeks.
        loop.dealers_natural = total(add_card(round.hands[DEALER], game.hidden.hole)) == BEST_TOTAL
    if loop.my_natural:
        act(game, STAND)


@jitable
def _payout(round: Round, loop: _Loop) -> float:
    if loop.my_natural and loop.dealers_natural:
        return 0.0
    if loop.my_natural:
        return loop.natural_pays
    if loop.dealers_natural:
        return -float(round.stakes[0])
    return float(points(round, 0))


@kernel
def _play(
    game: GameState,
    seats: PackedLineup,
    search: Search | None,
    loop: _Loop,
    out: Rounds,
    action: int,
) -> bool:
    """Play until an agent must decide in Python, which returns True, or `out` has enough."""
    if action != _NO_ACTION:
        act(game, action)
    while loop.in_a_shoe or loop.played < loop.wanted:
        if not loop.in_a_shoe:
            begin_game(game, loop.root, loop.next_shoe + loop.shoes)
            loop.in_a_shoe = True
        if game.seen.this_round.phase == OVER:
            out.unseen[loop.played] = game.seen.pile.unseen
            out.true_counts[loop.played] = true_count(game.seen.pile.unseen, loop.tags)
            out.shoes[loop.played] = loop.shoes
            _deal(game, loop)
        if play_seats(game, seats, search):
            return True
        end_round(game)
        out.points[loop.played] = _payout(game.seen.this_round, loop)
        loop.played += 1
        # Any shuffle ends the shoe: at the cut card, or because the pile ran out in this round.
        if game.hidden.top <= loop.top:
            loop.in_a_shoe = False
            loop.shoes += 1
    return False


class Shoes:
    """An endless run of shoes. A shoe's cards follow from `root` and its number alone."""

    def __init__(self, rules: Rules, natural: str, policy: Policy, tags: Tags, root: Seed) -> None:
        self._longest_shoe = house_of(rules).deck_size // _FEWEST_CARDS + 1  # In rounds.
        self._games = new_games(rules, self._longest_shoe)
        self._onlooker = Onlooker([rules], self._games)
        self._lineup = [policy]
        self._seats = pack_lineup(self._lineup)
        self._loop = allocate(_Loop)
        self._loop.root = root
        self._loop.tags = tags
        self._loop.natural_pays = NATURALS[natural]

    def play(self, at_least: int) -> Rounds:
        """The next whole shoes: as few as hold this many rounds."""
        loop = self._loop
        loop.next_shoe += loop.shoes
        loop.shoes = loop.played = 0
        loop.wanted = at_least
        room = at_least + self._longest_shoe
        out = Rounds(*(np.empty(room, kind) for kind in (np.int64, np.int64, float, np.int64)))
        search = search_for(self._lineup)
        action = _NO_ACTION
        while _play(self._games[0], self._seats, search, loop, out, action):
            action = self._onlooker.ask(self._lineup)
        return Rounds(*(column[: loop.played] for column in out))
