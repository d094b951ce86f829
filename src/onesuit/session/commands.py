"""All that a screen can ask of a live game. `LiveGame.do` carries a command out.

A seat counts from 1, and a token's `index` from 0.
"""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

DEALER_SEAT = 0  # As `Fill.seat`.


class _Command:
    __pydantic_config__: ClassVar = {"extra": "forbid"}  # The routes read these from JSON.


@dataclass(frozen=True)
class Key(_Command):
    """One key, after all the others. If it is refused, the next key takes its place.

    A `blind` key was pressed before the screen could show a refusal. It waits behind the
    refused one, so that nothing is lost or reordered.
    """

    text: str
    blind: bool = False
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
