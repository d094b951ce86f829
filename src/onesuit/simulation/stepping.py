"""A compiled game that is played step by step from Python."""

from collections import deque
from collections.abc import Iterable, Sequence

from onesuit.blackjack.round import OVER
from onesuit.blackjack.rules import Rules
from onesuit.compiling import kernel
from onesuit.errors import AgentError
from onesuit.simulation.chance import Seed
from onesuit.simulation.dealing import NO_ACTION, Dealer
from onesuit.simulation.lineup import PackedLineup, pack_lineup, play_seats, search_for
from onesuit.simulation.onlooker import Onlooker
from onesuit.simulation.policies import Policy
from onesuit.simulation.state import GameState, act, begin_game, begin_round, end_round, new_games
from onesuit.solver.search import Search


@kernel
def _begin(game: GameState, root: Seed, number: int) -> None:
    begin_game(game, root, number)
    game.seen.this_round.phase = OVER


@kernel
def _advance(
    games: list[GameState], seats: PackedLineup, search: Search | None, action: int, on: bool
) -> bool:
    """Whether an outside policy must act. With `on`, it plays on past a round's end."""
    game = games[0]
    if action != NO_ACTION:
        act(game, action)
    while True:
        if game.seen.this_round.phase == OVER:
            begin_round(game)
        if play_seats(game, seats, search):
            return True
        end_round(game)
        if not on or game.seen.rounds_left == 0:
            return False


class SteppedGame(Dealer):
    """A `Dealer` whose seats play by these policies. It stops only for the outside ones."""

    def __init__(self, rules: Rules, policies: Sequence[Policy], rounds: int) -> None:
        super().__init__(rules, rounds)
        self._policies = policies
        self._seats = pack_lineup(policies)
        self.onlooker = Onlooker(rules, self._games)

    def play(self, root: Seed, number: int) -> list[int]:
        """A whole game at speed, of which the log is told nothing. Returns the outside actions."""
        _begin(self.record, root, number)
        search = search_for(self._policies)
        actions = [NO_ACTION]
        try:
            while _advance(self._games, self._seats, search, actions[-1], True):
                actions.append(self.onlooker.ask(self._policies))
        except AgentError as error:
            self.replay(root, number, actions[1:])
            so_far = "\n".join(self.log.lines())
            error.args = (f"{error}\nThe game so far ({self._rules}):\n{so_far}",)
            raise
        return actions[1:]

    def replay(self, root: Seed, number: int, actions: Iterable[int]) -> None:
        """Tell the log of a game, as far as these outside actions take it."""
        self.begin(root, number)
        left = deque(actions)
        while left if self.turn is not None else self.record.seen.rounds_left:
            if self.turn is None:
                self.deal()
            else:
                self.act(left.popleft())
        self.tell()

    def _new_games(self) -> list[GameState]:
        return new_games(self._rules, self._rounds)

    def _begin(self, root: Seed, number: int) -> None:
        _begin(self.record, root, number)

    def _advance(self, action: int) -> None:
        _advance(self._games, self._seats, search_for(self._policies), action, False)
