"""A game with its past and its undone future. It too is an immutable value."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from onesuit.errors import OnesuitError
from onesuit.files.settings import pairs_of
from onesuit.live import commands
from onesuit.live.game import keying
from onesuit.live.game.changes import described, described_keying
from onesuit.live.game.menu import AgentOffer
from onesuit.live.game.settings import settings_of, with_settings
from onesuit.live.game.value import Game
from onesuit.live.mends.asking import question_of
from onesuit.live.mends.question import FIRST_SHOWN, Option, Outcome, Question
from onesuit.transcript.tokens import common_length, parse, spelled


class Patch(NamedTuple):
    """The way from one game to another, as plain data that a file can hold."""

    length: int  # How many keys the first has.
    at: int
    remove: int
    insert: str
    settings: list[str]  # Those that differ, as name=value.

    @classmethod
    def between(cls, game: Game, other: Game) -> "Patch":
        at = common_length(game.keys, other.keys)
        tail = common_length(game.keys[at:][::-1], other.keys[at:][::-1])
        old, new = settings_of(game), settings_of(other)
        changed = (name for name in old | new if old.get(name) != new.get(name))
        settings = [f"{name}={new.get(name, '')}" for name in changed]
        insert = spelled(other.keys[at : len(other.keys) - tail])
        return cls(len(game.keys), at, len(game.keys) - tail - at, insert, settings)

    def applied(self, game: Game) -> Game:
        edited = game.edited(self.at, self.remove, parse(self.insert))
        return with_settings(edited, settings_of(game) | pairs_of(self.settings))


@dataclass(frozen=True)
class History:
    """`past` leaves out the ordinary keys, as taking one back needs no record."""

    game: Game
    past: tuple[Patch, ...] = ()
    future: tuple[Patch, ...] = ()
    said: str = ""  # What the latest step did.

    @property
    def question(self) -> Question | None:
        """After a correction that made keys wait, Undo is among the first mends."""
        question = question_of(self.game)
        if question is None or not (self.game.waiting and self._latest):
            return question
        earlier = self._latest.applied(self.game)
        was_keying = self.game.keys[: len(earlier.log.tokens)] == tuple(earlier.log.tokens)
        if was_keying and len(self.game.log.tokens) >= len(earlier.log.tokens):
            return question
        options = list(question.options)
        undo = Option("Undo that correction", (Outcome(earlier),), is_undo=True)
        options.insert(FIRST_SHOWN - 1, undo)
        return replace(question, options=tuple(options))

    def after(
        self, command: commands.Command, agents: AgentOffer, advised_hit: bool = False
    ) -> "History":
        if isinstance(command, commands.Step):
            return self._undone() if command.kind == "undo" else self._redone()
        if isinstance(command, commands.Answer) and self.question:
            if self.question.option(command.number).is_undo:
                return self._undone()
            # The game's own question has no Undo, so the options after it are numbered one lower.
            if any(option.is_undo for option in self.question.options[: command.number]):
                command = replace(command, number=command.number - 1)
        is_keying = commands.is_keying(self.game, command)
        game = keying.advised_to_hit(self.game) if advised_hit and is_keying else self.game
        return self.leading_to(commands.carry_out(game, command, agents), is_keying)

    def leading_to(self, game: Game, is_keying: bool = False) -> "History":
        if game == self.game:
            return replace(self, said="Nothing was changed.")
        said = (described_keying if is_keying else described)(self.game, game)
        return History(game, self._past_of(game), (), said)

    @property
    def _latest(self) -> Patch | None:
        """The way back from the latest step, unless that was an ordinary key."""
        if self.past and self.past[-1].length == len(self.game.keys):
            return self.past[-1]
        return None

    def _past_of(self, game: Game) -> tuple[Patch, ...]:
        if game.keys and replace(game, keys=game.keys[:-1]) == self.game:
            return self.past
        return (*self.past, Patch.between(game, self.game))

    def _undone(self) -> "History":
        if self._latest:
            game = self._latest.applied(self.game)
            past = self.past[:-1]
        elif self.game.keys:
            game = keying.settled(replace(self.game, keys=self.game.keys[:-1]))
            past = self.past
        else:
            raise OnesuitError("There is nothing to undo.")
        future = (*self.future, Patch.between(game, self.game))
        return History(game, past, future, f"Undo: {described(self.game, game, undoing=True)}")

    def _redone(self) -> "History":
        if not self.future:
            raise OnesuitError("There is nothing to redo.")
        game = self.future[-1].applied(self.game)
        said = f"Redo: {described(self.game, game)}"
        return History(game, self._past_of(game), self.future[:-1], said)
