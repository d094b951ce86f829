"""What the table can ask, and the answers that it offers. Each answer is one undoable edit."""

from dataclasses import dataclass, replace
from typing import Literal

from onesuit.errors import OnesuitError, require_range
from onesuit.session.session import Session
from onesuit.table.repairs import Place, Repair
from onesuit.table.saved_game import Setup
from onesuit.table.tokens import Kind, Token

Topic = Literal["refusal", "stand", "rules", "habit"]


@dataclass(frozen=True)
class OtherSetup:
    """The game is replayed from its first card under this set-up."""

    text: str
    setup: Setup
    asks_card: bool = False
    places: tuple[Place, ...] = ()


Option = Repair | OtherSetup


@dataclass(frozen=True)
class Question:
    topic: Topic
    text: str
    options: list[Option]
    turned_away: Token | None = None  # A refused key, which goes in with the answer.

    def answer(
        self, session: Session, number: int, card: Token | None, place: int, request: str
    ) -> Option:
        if not 0 <= number < len(self.options):
            raise OnesuitError("That answer is not on offer.")
        option, last = self.options[number], [self.turned_away] if self.turned_away else []
        if isinstance(option, OtherSetup):
            session.append(last, request, option.setup)
            return option
        if option.asks_card and (card is None or card.kind != Kind.CARD):
            raise OnesuitError("That mend needs a card.")
        require_range("place", place, 0, max(0, len(option.places) - 1))
        repair = replace(option, index=option.places[place].at) if option.places else option
        insert = [card] if card and repair.asks_card else list(repair.insert)
        later = session.keyed[repair.index :]
        session.edit(repair.index, len(later), insert + [*later, *last][repair.remove :], request)
        return option
