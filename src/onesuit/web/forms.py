"""What the page may send. Ranges are checked where each rule lives, not here."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from onesuit.game.rules import CLASS_ROUNDS, Rules

Word = Annotated[str, Field(max_length=1000)]
Number = Annotated[int, Field(ge=-(10**18), le=10**18)]


class Form(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class TableForm(Form):
    seats: Number = Rules.seats
    suits: Number = Rules.suits
    reshuffle: Word = Rules.reshuffle
    cut: Number = Rules.cut
    deal: Word = Rules.deal
    hit_soft_17: bool = Rules.hit_soft_17
    dealer_first: bool = Rules.dealer_first
    hole: Word = Rules.hole
    shortfall: Word = Rules.shortfall
    clear_busts: bool = Rules.clear_busts
    seat: Number = 1
    rounds: Number = CLASS_ROUNDS

    def rules(self) -> Rules:
        return Rules(**self.model_dump(include=set(Rules.__dataclass_fields__)))


class NewGame(TableForm):
    agent: Word = "grade"


class NewRehearsal(NewGame):
    pace: float = 1.5
    seed: Number | None = None


class NewPractice(TableForm):
    agents: Annotated[list[Word], Field(min_length=1, max_length=5)]
    watch: bool = False
    seed: Number | None = None


class NewQuiz(NewGame):
    drill: bool = False
    seed: Number | None = None


class Enter(Form):
    kind: Literal["enter"]
    text: str


class Edit(Form):
    kind: Literal["edit"]
    index: Number
    remove: Number
    text: Word


class Step(Form):
    kind: Literal["undo", "redo"]


class Mend(Form):
    kind: Literal["mend"]
    number: Number
    refused: Word | None = None  # The key that was turned away. None means the waiting one.
    card: Word | None = None
    place: Number = 0


class Correct(Form):
    kind: Literal["table"]
    table: TableForm
    from_start: bool


class Resynchronise(Form):
    kind: Literal["resynchronise"]
    round: Number
    scores: Annotated[list[Number], Field(max_length=5)]


class SwitchAgent(Form):
    kind: Literal["agent"]
    agent: Word


Change = Enter | Edit | Step | Mend | Correct | Resynchronise | SwitchAgent


class ChangeRequest(Form):
    request: Annotated[str, Field(pattern=r"^[a-z0-9]{1,24}$")]  # The same in a retry.
    revision: Number  # Of the game that the user was looking at.
    change: Annotated[Change, Field(discriminator="kind")]


class Move(Form):
    move: Literal["step", "skip", "stand", "hit", "double"]
    at: Number  # How far the page has seen the game. A repeated move is then ignored.


class Reply(Form):
    text: Annotated[str, Field(max_length=10_000)]


class Mark(Form):
    right: bool
    at: Number  # How many were marked before. A repeated mark is then ignored.
