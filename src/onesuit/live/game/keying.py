"""Keys as they come: each goes in or waits, and in a deal keyed seat by seat finds its place."""

from dataclasses import replace

from onesuit.blackjack.round import DEALING
from onesuit.errors import IllegalActionError, TranscriptError
from onesuit.live.game.game import Game
from onesuit.live.questions.doubts import ROUNDS
from onesuit.transcript.log import Slot, spot_in
from onesuit.transcript.tokens import BLANK, Kind


class GameOverError(IllegalActionError):
    """A key was pressed after the last round."""


def with_cards_placed(game: Game) -> Game:
    """In a deal that is keyed seat by seat, the cards that wait go to their places."""
    while True:
        game = _with_cursor(game)
        placed = with_next_card_placed(game)
        if len(placed.waiting) >= len(game.waiting):
            return game
        game = placed


def with_next_card_placed(game: Game) -> Game:
    """The game with its first waiting key where that is meant to go, whether it fits or not."""
    index = blanks(game).get(game.cursor) if game.cursor else None
    if index is None or not game.waiting or game.waiting[0].kind != Kind.CARD:
        return game
    card = game.waiting[0]
    if card == BLANK:  # It would fill nothing.
        return game
    return game.edited(len(game.log.tokens), 1).edited(index, 1, [card])


def blanks(game: Game) -> dict[Slot, int]:
    """The index of each place of the deal that is still to be keyed, until someone acts."""
    log = game.log
    this_round = range(log.round_starts[-1], len(log.tokens))
    played = (at for at in this_round if log.tokens[at].kind in (Kind.CARD, Kind.ACTION))
    if log.state.round.phase == DEALING or any(log.spots[at].phase != DEALING for at in played):
        return {}
    return {log.spots[at].place: at for at in this_round if log.tokens[at] == BLANK}


def why_waiting(game: Game) -> TranscriptError | None:
    """Why the first waiting key cannot go in, if one waits."""
    if not game.waiting:
        return None
    if game.is_over and game.waiting[0].kind in (Kind.CARD, Kind.ACTION, Kind.NEXT):
        return GameOverError("The game is over, and its result stands.")
    refused = with_next_card_placed(game).log.refused
    return refused[1] if refused else IllegalActionError("The deal has an empty place.")


def raise_if_waiting(game: Game) -> Game:
    """The game itself. If a key waits, its refusal is raised."""
    if refusal := why_waiting(game):
        raise refusal
    return game


def advised_to_hit(game: Game) -> Game:
    """Remember that the table has advised the hit that is due, so as never to doubt it."""
    place = spot_in(game.state).place
    recent = (each for each in game.advised if each.round > place.round - ROUNDS and each != place)
    return replace(game, advised=(*recent, place))


def _with_cursor(game: Game) -> Game:
    """The cursor goes on to the next empty place, hand by hand, and then round to the first."""
    empty = sorted(blanks(game))
    cursor = None
    if empty:
        onward = [place for place in empty if game.cursor and place >= game.cursor]
        cursor = (onward or empty)[0]
    elif BLANK in game.waiting or (game.waiting and game.state.round.phase == DEALING):
        cursor = game.cursor  # A correction has held up the deal itself.
    return game if cursor == game.cursor else replace(game, cursor=cursor)
