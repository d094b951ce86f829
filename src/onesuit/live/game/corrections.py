"""Corrections to the table itself: its rules, its seats and its scores."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Literal

from onesuit.blackjack.deal import DEALER
from onesuit.blackjack.rules import HABITS, Rules, check_seat
from onesuit.errors import OnesuitError
from onesuit.files.settings import as_pairs
from onesuit.live.game.value import Game
from onesuit.live.storage.saved_game import Setup
from onesuit.transcript.log import Log
from onesuit.transcript.tokens import Kind, Token, parse, parse_token

Since = Literal["start", "round", "deal"]  # Always, from this round's deal, or from the next.


def inserted(game: Game, tokens: Sequence[Token], since: Since = "deal") -> Game:
    """They are about the game as the screen shows it, so they go before any keys that wait."""
    index = _deal_start(game.log) if since == "round" else len(game.log.tokens)
    _check_possible(game, index, tokens)
    return game.edited(index, 0, tokens)


def set_scores(game: Game, scores: dict[int, int]) -> Game:
    return inserted(game, _score_tokens(scores))


def resynchronise(game: Game, round: int, scores: dict[int, int]) -> Game:
    """The next card keyed starts this round, with no count. A score left out stays flagged."""
    state = game.state
    rounds = game.setup.rounds
    if not 1 <= round <= max(rounds + 1, state.rounds_played + 2):
        raise OnesuitError(f"The game has {rounds} rounds, so the next cannot be {round}.")
    tokens = [] if state.between_rounds else parse("next")
    tokens += parse(f"lost round={round}")
    tokens += _score_tokens(scores)
    return inserted(replace(game, keys=tuple(game.log.tokens)), tokens)


def key_only(game: Game, seat: int | None) -> Game:
    """One seat's cards and the dealer's, from this round; or, with None, all from the next deal."""
    token = parse_token(f"only={seat or 'all'}")
    if seat is None or seat - 1 not in game.state.playing:
        return inserted(game, [token])
    start = _deal_start(game.log)
    _check_possible(game, start, [token])
    # Without a count any card goes in, which shows whose each waiting key is.
    log = game.log.copy()
    for key in (parse_token("lost"), *game.waiting):
        log.take_while_possible([key])
    kept = [
        log.tokens[at]
        for at in range(start, len(log.tokens))
        if at != len(game.log.tokens) and _is_needed(log, at, seat)
    ]
    return replace(game, keys=(*game.keys[:start], token, *kept))


def correct_table(game: Game, new: Setup, since: Since) -> Game:
    """`new` has the rules that should be in force. Only those that differ are touched."""
    check_seat(new.rules, new.seat)
    old = game.setup
    rules = game.state.next_rules
    if since == "start":
        return _from_the_start(game, new)
    changed = [pair for pair in as_pairs(new.rules) if pair not in as_pairs(rules)]
    # Each token must be possible by itself: a cut fits its deck, and a seat its table.
    if new.rules.suits < rules.suits:
        changed.reverse()
    if old.seat != new.seat and old.seat <= rules.seats:
        if since == "deal" and not game.state.between_rounds:
            raise OnesuitError("Change your seat once this round has ended, or from this round on.")
        place = 0 if new.seat <= rules.seats else len(changed)
        changed.insert(place, f"swap={old.seat}-{new.seat}")
    game = inserted(game, parse(" ".join(changed)), since)
    return replace(game, setup=replace(new, rules=old.rules))


def _from_the_start(game: Game, new: Setup) -> Game:
    """What is named goes into the set-up, and whatever the keys said about it is dropped."""
    named = {
        rule.name: getattr(new.rules, rule.name)
        for rule in fields(Rules)
        if getattr(new.rules, rule.name) != getattr(game.state.next_rules, rule.name)
    }
    keys = [token for token in game.keys if token.rule not in named]
    if any(name in named for name in HABITS):
        keys = [token for token in keys if token.kind != Kind.REFILL]
    if new.seat != game.setup.seat:
        keys = _always_in_seat(keys, game.setup.seat, new.seat)
    setup = replace(new, rules=replace(game.setup.rules, **named))
    return replace(game, setup=setup, keys=tuple(keys))


def _always_in_seat(keys: list[Token], now: int, seat: int) -> list[Token]:
    """I never moved. My moves are found by following me back from where I sit `now`."""
    kept = []
    for token in reversed(keys):
        if token.kind == Kind.SWAP and now in (token.number, token.value):
            now = token.number + int(token.value) - now
        elif token.kind == Kind.ONLY and token.number == now:
            kept.append(parse_token(f"only={seat}"))
        else:
            kept.append(token)
    return kept[::-1]


def _is_needed(log: Log, at: int, seat: int) -> bool:
    is_play = log.tokens[at].kind in (Kind.CARD, Kind.ACTION)
    return log.spots[at].owner in (seat - 1, DEALER) or not is_play


def _check_possible(game: Game, index: int, tokens: Sequence[Token]) -> None:
    state = game.log.state_before(index)
    for token in tokens:
        state.apply(token)


def _score_tokens(scores: dict[int, int]) -> list[Token]:
    if any(abs(score) > 9999 or not 1 <= seat <= 9 for seat, score in scores.items()):
        raise OnesuitError("A score is a whole number from -9999 to 9999, for a seat at the table.")
    return [parse_token(f"score{seat}={score}") for seat, score in scores.items()]


def _deal_start(log: Log) -> int:
    this_round = range(log.round_starts[-1], len(log.tokens))
    return next((at for at in this_round if log.tokens[at].kind == Kind.CARD), len(log.tokens))
