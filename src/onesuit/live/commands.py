"""All that a screen can ask of a game. `carry_out` is a pure function from one game to the next.

A seat counts from 1, and a token's `index` from 0.
"""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from onesuit.blackjack.deal import DEALER
from onesuit.blackjack.rules import check_seat
from onesuit.errors import OnesuitError
from onesuit.live.game import keying, menu, statements
from onesuit.live.game.game import Game
from onesuit.live.parsing import is_saved_game
from onesuit.transcript.tokens import Kind, Token, parse, parse_token

DEALER_SEAT = 0  # As `Fill.seat`.


class _Command:
    __pydantic_config__: ClassVar = {"extra": "forbid"}  # The routes read these from JSON.


@dataclass(frozen=True)
class Key(_Command):
    """One key, after all the others. If it is refused, it waits."""

    text: str
    kind: Literal["key"] = "key"


@dataclass(frozen=True)
class Enter(_Command):
    """A stretch of transcript, typed or pasted."""

    text: str
    kind: Literal["enter"] = "enter"


@dataclass(frozen=True)
class Edit(_Command):
    """At `index`, take out `remove` tokens and put in `text`."""

    index: int
    remove: int
    text: str
    kind: Literal["edit"] = "edit"


@dataclass(frozen=True)
class Swap(_Command):
    """Two cards change places."""

    first: int
    second: int
    kind: Literal["swap"] = "swap"


@dataclass(frozen=True)
class Fill(_Command):
    """Put a card in one of `HandView.open`."""

    seat: int
    slot: int
    text: str
    kind: Literal["fill"] = "fill"

    @property
    def owner(self) -> int:
        return DEALER if self.seat == DEALER_SEAT else self.seat - 1


@dataclass(frozen=True)
class Turn(_Command):
    """This seat is on turn."""

    seat: int
    kind: Literal["turn"] = "turn"


@dataclass(frozen=True)
class Score(_Command):
    """This is the seat's true total."""

    seat: int
    score: int
    kind: Literal["score"] = "score"


@dataclass(frozen=True)
class Step(_Command):
    kind: Literal["undo", "redo"]


@dataclass(frozen=True)
class Answer(_Command):
    """Take one of the options of `GameView.trouble` or, without one, of `GameView.question`."""

    number: int
    card: str | None = None
    place: int = 0
    kind: Literal["answer"] = "answer"


@dataclass(frozen=True)
class Submit(_Command):
    """One of the menu's items, with the values of its fields as they were typed."""

    item: str
    values: dict[str, str] = field(default_factory=dict)
    kind: Literal["menu"] = "menu"


Command = Key | Enter | Edit | Swap | Fill | Turn | Score | Step | Answer | Submit


def carry_out(game: Game, command: Command, agents: menu.AgentOffer) -> Game:
    """The game after any command but a `Step` or an `Answer`, which need its `History`."""
    match command:
        case Key(text):
            return game.appended(parse_token(text))
        case Enter(text):
            tokens = pasted(text)
            if len(tokens) == 1 and tokens[0].kind == Kind.ONLY:
                return statements.key_only(game, tokens[0].number or None)
            return game.appended(*tokens)
        case Edit(index, remove, text):
            return game.edited(index, remove, parse(text))
        case Swap(first, second):
            return keying.swap(game, first, second)
        case Fill(seat, slot, text):
            if seat != DEALER_SEAT:
                check_seat(game.state.rules, seat)
            return keying.fill(game, command.owner, slot, parse_token(text))
        case Turn(seat):
            return keying.give_turn(game, seat)
        case Score(seat, score):
            return statements.set_scores(game, {seat: score})
        case Submit(item, values):
            return menu.submit(game, item, values, agents)
    return game


def is_keying(game: Game, command: Command) -> bool:
    """Whether a command only tells the game what happens next, and corrects nothing."""
    if isinstance(command, Enter):
        return all(token.kind != Kind.ONLY for token in pasted(command.text)[:1])
    if isinstance(command, Fill):
        empty = (*keying.blanks(game), *keying.rest_of_deal(game.log))
        is_dealt = command.slot < 2 and not game.waiting
        return is_dealt and any(place.owner == command.owner for place in empty)
    return isinstance(command, Key)


def pasted(text: str) -> list[Token]:
    """Read typed or pasted tokens. A whole saved game is refused."""
    if is_saved_game(text):
        raise OnesuitError("That is a saved game, with rules of its own. Open it with --file.")
    return parse(text)
