"""Where a key goes: in, to wait, or to the card, empty place or seat that the user points at."""

from dataclasses import replace

from onesuit.blackjack.cards import UNKNOWN_CARD
from onesuit.blackjack.round import DEALING
from onesuit.blackjack.rules import check_seat
from onesuit.errors import IllegalActionError, OnesuitError, TranscriptError
from onesuit.live.game.game import Game
from onesuit.transcript import wording
from onesuit.transcript.log import Log, Slot
from onesuit.transcript.tokens import BLANK, PLAYS, STAND_KEY, Kind, Token


class GameOverError(IllegalActionError):
    """A key was pressed after the last round."""


def with_cards_placed(game: Game) -> Game:
    """Move the waiting cards to their places, in a deal that is keyed seat by seat."""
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
    played = (at for at in this_round if log.tokens[at].kind in PLAYS)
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
    """Raise the refusal of a key that waits, or else return the game."""
    if refusal := why_waiting(game):
        raise refusal
    return game


def _with_cursor(game: Game) -> Game:
    """Move the cursor to the next empty place, hand by hand, and then round to the first."""
    empty = sorted(blanks(game))
    cursor = None
    if empty:
        onward = [place for place in empty if game.cursor and place >= game.cursor]
        cursor = (onward or empty)[0]
    elif BLANK in game.waiting or (game.waiting and game.state.round.phase == DEALING):
        cursor = game.cursor  # A correction has held up the deal itself.
    return game if cursor == game.cursor else replace(game, cursor=cursor)


def shown_round(log: Log) -> range:
    """The tokens of the round on the felt. Between rounds, that is the last one."""
    if log.state.between_rounds and log.state.last:
        return range(log.round_starts[-2], log.round_starts[-1])
    return range(log.round_starts[-1], len(log.tokens))


def cards_of(log: Log, owner: int) -> list[int]:
    """The index of each card of a hand on the felt."""
    own = (at for at in shown_round(log) if log.spots[at].owner == owner)
    return [at for at in own if log.tokens[at].kind == Kind.CARD]


def stand_of(log: Log, owner: int) -> int | None:
    own = (at for at in shown_round(log) if log.spots[at].owner == owner)
    return next((at for at in own if log.tokens[at] == STAND_KEY), None)


def rest_of_deal(log: Log) -> list[Slot]:
    """List the places that this deal has yet to fill, in its order."""
    state = log.state
    deal = state.deal
    if state.round.phase != DEALING:
        return []
    round = state.rounds_played + 1
    slots = [Slot(round, owner, deal[:at].count(owner)) for at, owner in enumerate(deal)]
    return slots[sum(map(len, state.hands)) :]


def swap(game: Game, first: int, second: int) -> Game:
    """Let two cards change places."""
    keys = game.keys
    low, high = sorted((first, second))
    if not 0 <= low < high < len(keys) or {keys[low].kind, keys[high].kind} != {Kind.CARD}:
        raise OnesuitError("Point at two different cards to swap them.")
    return game.edited(low, 1, [keys[high]]).edited(high, 1, [keys[low]])


def fill(game: Game, owner: int, slot: int, card: Token) -> Game:
    """Put a card in a hand. If that place of the deal has its card, the empty one is meant."""
    if card.kind != Kind.CARD:
        raise OnesuitError(f"An empty place takes a card, not {wording.key_name(card)}.")
    log = game.log
    stand = stand_of(log, owner)
    if stand is not None and slot == log.spots[stand].slot:
        return game.edited(stand, 0, [card])
    to_deal = rest_of_deal(log)
    empty = [place for place in (*blanks(game), *to_deal) if place.owner == owner]
    if not empty or slot not in (0, 1):
        cards = cards_of(log, owner)
        if 0 <= slot < len(cards) and log.tokens[cards[slot]].number == UNKNOWN_CARD:
            return game.edited(cards[slot], 1, [card])
        raise OnesuitError("That hand has no such empty place. Point at a card to change it.")
    place = min(empty, key=lambda each: each.slot != slot)
    if place not in to_deal:
        return _filled(game, blanks(game)[place], place, card)
    if place == to_deal[0]:
        return game.edited(len(log.tokens), 0, [card])
    if game.waiting:
        raise OnesuitError(f"First undo or drop what waits: {wording.key_names(game.waiting)}.")
    opened = raise_if_waiting(game.appended(*[BLANK] * len(to_deal)))
    return _filled(opened, len(log.tokens) + to_deal.index(place), place, card)


def give_turn(game: Game, seat: int) -> Game:
    """Put a seat on turn, by adding the stands before it or removing those since its own turn."""
    log = game.log
    state = game.state
    check_seat(state.rules, seat)
    if state.round.phase == DEALING or seat - 1 not in state.playing:
        raise OnesuitError(f"Seat {seat} cannot be on turn until it is in a deal that is keyed.")
    if seat - 1 == state.due:
        raise OnesuitError(f"Seat {seat} is on turn already.")
    if seat - 1 > state.due:
        state.copy().apply(STAND_KEY)  # It says why, if nobody can stand now.
        stands = [STAND_KEY for other in state.playing if state.due <= other < seat - 1]
        return game.edited(len(log.tokens), 0, stands)
    stand = stand_of(log, seat - 1)
    if stand is None or set(log.tokens[stand:]) != {STAND_KEY}:
        raise OnesuitError(
            f"Cards were keyed since seat {seat}'s turn. Point at the one that is wrong."
        )
    return game.edited(stand, len(log.tokens) - stand)


def _filled(game: Game, index: int, place: Slot, card: Token) -> Game:
    """Fill an empty place, or raise if the card cannot be there."""
    after = with_cards_placed(replace(game.edited(index, 1, [card]), cursor=place))
    return raise_if_waiting(after) if len(after.waiting) > len(game.waiting) else after
