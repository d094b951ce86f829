"""What the page may send. Ranges are checked where each rule lives, not here."""

from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Literal, dataclass_transform

from onesuit.live.commands import Command
from onesuit.live.game.setup import Setup, answered
from onesuit.live.practice.script import fresh_seed
from onesuit.live.storage.catalogue import Category


class Limits:
    """What the laptop's server holds a value to, in pydantic's words. The site has no pydantic."""

    def __init__(self, **limits: object) -> None:
        self._limits = limits

    def __get_pydantic_core_schema__(self, kind: type, schema_of: Any) -> Any:
        return schema_of(kind) | self._limits


Word = Annotated[str, Limits(max_length=1000)]
Number = Annotated[int, Limits(ge=-(10**18), le=10**18)]


@dataclass_transform(kw_only_default=True)
class Form:
    """The body of a request. Each subclass becomes a dataclass."""

    __pydantic_config__: ClassVar = {"extra": "forbid", "strict": True}

    def __init_subclass__(cls) -> None:
        dataclass(kw_only=True)(cls)

    @classmethod
    def __get_pydantic_core_schema__(cls, kind: type, schema_of: Any) -> Any:
        """Make only its fields strict, so that it can still be made from a dictionary."""
        schema = schema_of(kind)
        schema_of.resolve_ref_schema(schema)["strict"] = False
        return schema


class TableForm(Form):
    answers: dict[Word, Word] = field(default_factory=dict)  # To Home's `fields`.

    def over(self, setup: Setup) -> Setup:
        return answered(setup, self.answers)


class NewGame(TableForm):
    agent: Word = "grade"


class DealtTable(TableForm):
    """A table at which the program deals."""

    seed: Number | None = None

    def seed_or_fresh(self) -> int:
        return fresh_seed() if self.seed is None else self.seed


class NewRehearsal(NewGame, DealtTable):
    pace: float = 1.5
    unknown_habits: bool = False


class NewPractice(DealtTable):
    agents: Annotated[list[Word], Limits(min_length=1, max_length=5)]
    watch: bool = False


class NewQuiz(NewGame, DealtTable):
    drill: bool = False


class ChangeRequest(Form):
    __pydantic_config__: ClassVar = {"extra": "forbid"}  # A command is no `Form`, so not strict.

    request: Annotated[str, Limits(pattern=r"^[a-z0-9]{1,24}$")]  # The same in a retry.
    revision: Number  # Of the game that the user was looking at.
    change: Command = field(metadata={"discriminator": "kind"})


class Pause(Form):
    paused: bool


class Deletion(Form):
    category: Category
    name: Word
    deleted: bool


class Move(Form):
    move: Literal["step", "skip", "stand", "hit", "double"]
    at: Number  # How far the page has seen the game. A repeated move is then ignored.


class QuizReply(Form):
    at: Number | None = None  # How many are marked. A reply to an earlier question is refused.
    text: Annotated[str, Limits(max_length=10_000)]


class Mark(Form):
    right: bool
    at: Number  # How many were marked before. A repeated mark is then ignored.
