"""What the table can ask. Each answer is the game that it leads to."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from onesuit.errors import OnesuitError, require_range
from onesuit.live.game.game import Game
from onesuit.transcript.tokens import Kind, Token, parse_token

Topic = Literal["refusal", "stand", "rules", "habit", "dealer"]

FIRST_SHOWN = 4  # Answers to a refusal. The others are behind "More".


class Outcome(NamedTuple):
    game: Game
    place: str = ""  # What the user picks it by, where an option has several.
    card_at: int | None = None  # The index of a card, or a burn, that the user is to name.


@dataclass(frozen=True)
class Option:
    """One answer to a question. To a refusal, it is a mend."""

    text: str
    outcomes: tuple[Outcome, ...]
    place_question: str = "Where does the screen first differ from the table?"
    is_guess: bool = False  # It is what the table takes if nobody answers.
    is_undo: bool = False

    @classmethod
    def leading_to(cls, game: Game, text: str, is_guess: bool = False) -> "Option":
        return cls(text, (Outcome(game),), is_guess=is_guess)

    @property
    def asks_card(self) -> bool:
        return self.outcomes[0].card_at is not None

    @property
    def places(self) -> list[str]:
        return [outcome.place for outcome in self.outcomes if outcome.place]

    def taken(self, place: int, card: Token | None) -> Game:
        require_range("place", place, 0, len(self.outcomes) - 1)
        game, _, at = self.outcomes[place]
        if at is None:
            return game
        if card is None or card.kind != Kind.CARD:
            raise OnesuitError("That mend needs a card.")
        is_burned = game.keys[at].kind == Kind.BURN
        return game.edited(at, 1, [parse_token(f"burn={card.text}") if is_burned else card])


@dataclass(frozen=True)
class Question:
    topic: Topic
    text: str
    options: tuple[Option, ...]

    def offering(self, option: Option, at: int) -> "Question":
        """Put this option in that place, instead of any that leads to the same game."""
        others = [other for other in self.options if other.outcomes != option.outcomes]
        return replace(self, options=(*others[:at], option, *others[at:]))

    def option(self, number: int) -> Option:
        if not 0 <= number < len(self.options):
            raise OnesuitError("That answer is not on offer.")
        return self.options[number]
