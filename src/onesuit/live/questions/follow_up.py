"""What a corrected card calls for next. A correction itself never adds or removes another key."""

from collections.abc import Sequence

from onesuit.blackjack.round import CHOICE, DEALING
from onesuit.live.game.alignment import aligned
from onesuit.live.game.game import Game
from onesuit.live.questions.question import Option, Question
from onesuit.transcript.log import Spot, spot_in
from onesuit.transcript.tokens import STAND_KEY, Kind, Token
from onesuit.transcript.wording import key_name, who


def follow_up_of(before: Game, after: Game) -> Question | None:
    """A Stand too many or too few, if the correction changed whether a seat's turn has ended."""
    was_a_mend = bool(before.waiting) and not after.waiting
    if was_a_mend or before.setup != after.setup or _not_cards(before) != _not_cards(after):
        return None
    if (moved := _first_moved(before, after)) is None:
        return None
    at, was, now = moved
    key = after.keys[at]
    if now.phase == DEALING and now.round == was.round:  # The deal lacks a card, which comes first.
        return None
    if key == STAND_KEY and now.hand > was.hand:
        text = f"{who(was.owner).capitalize()}'s turn now ends before its Stand."
        option = Option.leading_to(after.edited(at, 1), "Remove that Stand")
    elif now.phase == CHOICE and now.hand < was.hand:
        seat = who(now.owner)
        text = f"The turn of {seat} now goes on, so the next {key_name(key)} has moved to it."
        option = Option.leading_to(after.edited(at, 0, [STAND_KEY]), f"Add a Stand for {seat}")
    else:
        return None
    return Question("stand", text, (option,))


def _first_moved(before: Game, after: Game) -> tuple[int, Spot, Spot] | None:
    """The first key that is now another hand's: its new index, and where it fell then and now."""
    spots = [*after.log.spots, spot_in(after.state)]  # The last is for a refused key.
    for old, new in aligned(before.keys, after.keys):
        if old is None or new is None or old >= len(before.log.spots) or new >= len(spots):
            continue
        if before.keys[old] == after.keys[new] and before.log.spots[old].hand != spots[new].hand:
            return new, before.log.spots[old], spots[new]
    return None


def _not_cards(game: Game) -> Sequence[Token]:
    return [key for key in game.keys if key.kind != Kind.CARD]
