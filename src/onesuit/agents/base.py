"""What every agent can do."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from onesuit.game.observation import Observation
from onesuit.game.round import ACTIONS
from onesuit.simulation.players import OUTSIDE, Player


class Choice(NamedTuple):
    action: str
    note: str = ""  # What the user should know about it.
    exact: bool = True  # False if it rests on a sum that was cut short.


class Agent(ABC):
    name: str
    method: str  # Which kind of explanation, report and quiz fits it.

    @abstractmethod
    def choose(self, seen: Observation) -> Choice:
        """A legal action."""

    def in_seat(self, seat: int) -> "Agent":
        """The agent that really plays in this seat, ready to choose."""
        return self

    def player(self, seat: int) -> Player:
        """The agent in a simulated seat, from 1. Unless it is compiled, the game asks `choose`."""
        return Player(OUTSIDE, act=lambda seen: ACTIONS.index(self.choose(seen).action))
