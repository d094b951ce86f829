"""What the routes send, apart from the views of `live`. OpenAPI describes them all."""

from dataclasses import dataclass
from typing import Literal

from onesuit.live.game.fields import Choice, Field
from onesuit.live.storage.catalogue import Listed
from onesuit.live.views.controls import Correction, TargetKind
from onesuit.live.views.game import GameView


@dataclass(frozen=True)
class Home:
    open: str | None  # The game that the server was started with.
    games: list[Listed]  # At the table.
    others: list[Listed]  # Rehearsals, practice games and orals.
    usual: dict[str, int | str | bool]
    agent_choices: list[Choice]
    fields: list[Field]  # The set-up's. Their answers go in a form's `answers`.
    order_legend: str
    table_keys: dict[str, str]
    play_keys: dict[str, str]
    corrections: dict[TargetKind, list[Correction]]


@dataclass(frozen=True)
class Preparation:
    notice: str  # What a slow request for play, the quiz or Learn is waiting for. It may be empty.


@dataclass(frozen=True, kw_only=True)
class Done(GameView):
    outcome: Literal["done"]


@dataclass(frozen=True, kw_only=True)
class NotDone(GameView):
    """Nothing has changed."""

    outcome: Literal["refused", "stale"]
    error: str


@dataclass(frozen=True)
class SavedFile:
    text: str


@dataclass(frozen=True)
class Problem:
    """The answer with any status but 200."""

    error: str


@dataclass(frozen=True)
class ModelAnswer:
    right: bool | None  # None where only the student can tell.
    answer: str
    points: list[str]


@dataclass(frozen=True)
class Miss:
    question: str
    answer: str


@dataclass(frozen=True)
class QuizView:
    name: str
    at: int  # How many questions are marked.
    position: str | None
    question: str | None
    is_calculation: bool
    summary: str | None  # Only at the end.
    reply: str | None  # These two are there once the question is answered, until it is marked.
    revealed: ModelAnswer | None
    misses: list[Miss]
    unsaved: str
