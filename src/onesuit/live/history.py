"""A game with its past and its undone future. It too is an immutable value."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from onesuit.errors import OnesuitError
from onesuit.files.settings import as_pairs, from_pairs, pairs_of
from onesuit.live import commands
from onesuit.live.game import keying
from onesuit.live.game.changes import described, described_keying
from onesuit.live.game.game import Game
from onesuit.live.game.menu import AgentOffer
from onesuit.live.game.setup import Setup
from onesuit.live.questions.asking import follow_up_of, question_of
from onesuit.live.questions.doubts import advised_to_hit
from onesuit.live.questions.question import FIRST_SHOWN, Option, Outcome, Question
from onesuit.transcript.log import Slot
from onesuit.transcript.tokens import common_length, parse, parse_token, spelled
from onesuit.transcript.wording import key_name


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
    """A game with its steps to undo and redo. An ordinary key is undone without a record."""

    game: Game
    past: tuple[Patch, ...] = ()
    future: tuple[Patch, ...] = ()
    said: str = ""  # What the latest step did.

    @property
    def question(self) -> Question | None:
        """The game's own question, with the answers that follow from the latest step."""
        question = question_of(self.game)
        earlier = self._before_correction()
        if earlier is None:
            return self._with_undo_first(question) if question else None
        undo = Option("Undo that correction", (Outcome(earlier),), is_undo=True)
        follow_up = None if self._only_reverses(earlier) else follow_up_of(earlier, self.game)
        if question is None or not self.game.waiting:
            return follow_up.offering(undo, 1) if follow_up else question
        if follow_up:
            question = question.offering(follow_up.options[0], 0)
        return question.offering(undo, FIRST_SHOWN - 1)

    def after(
        self, command: commands.Command, agents: AgentOffer, advised_hit: bool = False
    ) -> "History":
        if isinstance(command, commands.Step):
            return self._undone() if command.kind == "undo" else self._redone()
        if isinstance(command, commands.Answer):
            return self._answered(command)
        is_keying = commands.is_keying(self.game, command)
        game = advised_to_hit(self.game) if advised_hit and is_keying else self.game
        return self.leading_to(commands.carry_out(game, command, agents), is_keying)

    def leading_to(self, edited: Game, is_keying: bool = False) -> "History":
        """The history with one more step."""
        game = keying.with_cards_placed(edited)
        if game == self.game:
            return replace(self, said="Nothing was changed.")
        said = described_keying(self.game, game) if is_keying else described(self.game, edited)
        return History(game, self._past_of(game), (), said)

    def _answered(self, answer: commands.Answer) -> "History":
        if (question := self.question) is None:
            raise OnesuitError("There is nothing to answer.")
        option = question.option(answer.number)
        if option.is_undo:
            return self._undone()
        card = parse_token(answer.card) if answer.card else None
        return self.leading_to(option.taken(answer.place, card))

    def _with_undo_first(self, question: Question) -> Question:
        """Offer Undo first if the refused key was pressed last, as it may simply be a typo."""
        game = self.game
        if len(game.waiting) != 1:
            return question
        without = game.edited(len(game.log.tokens), 1)
        # A paste, or an answer, is not to be taken back whole.
        is_undo = self._latest is None or self._latest.applied(game).keys == without.keys
        text = f"Undo that {key_name(game.waiting[0])}"
        return question.offering(Option(text, (Outcome(without),), is_undo=is_undo), 0)

    def _before_correction(self) -> Game | None:
        """The game before the latest step, if that changed what had gone in."""
        if self._latest is None:
            return None
        earlier = self._latest.applied(self.game)
        entered = earlier.log.tokens
        return None if self.game.log.tokens[: len(entered)] == entered else earlier

    def _only_reverses(self, earlier: Game) -> bool:
        """Whether the latest correction has restored the keys that the one before it changed."""
        if len(self.past) < 2 or self.past[-2].length != len(earlier.keys):
            return False
        return self.past[-2].applied(earlier).keys == self.game.keys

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
            game = keying.with_cards_placed(replace(self.game, keys=self.game.keys[:-1]))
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


def settings_of(game: Game) -> dict[str, str]:
    return pairs_of(as_pairs(game.setup)) | marks_of(game)


def with_settings(game: Game, settings: Mapping[str, str]) -> Game:
    given = {name: value for name, value in settings.items() if value}
    return with_marks(replace(game, setup=from_pairs(Setup(), given)), given)


def marks_of(game: Game) -> dict[str, str]:
    """What is neither a key nor part of the set-up."""
    return {
        "cursor": _written(game.cursor) if game.cursor else "",
        "advised": "/".join(map(_written, game.advised)),
        "keeps-rules": "yes" if game.keeps_rules else "",
    }


def with_marks(game: Game, marks: Mapping[str, str]) -> Game:
    cursor = next(iter(_slots(marks.get("cursor", ""))), None)
    advised = _slots(marks.get("advised", ""))
    return replace(game, cursor=cursor, advised=advised, keeps_rules=bool(marks.get("keeps-rules")))


def _written(slot: Slot) -> str:
    return "-".join(map(str, slot))


def _slots(text: str) -> tuple[Slot, ...]:
    found = re.findall(r"([0-9]{1,6})-([0-9])-([0-9]{1,2})", text)
    return tuple(Slot(*map(int, numbers)) for numbers in found)
