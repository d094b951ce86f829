"""The corrections that both screens offer, each as one undoable edit."""

from collections.abc import Sequence
from dataclasses import replace

from onesuit.errors import OnesuitError
from onesuit.files.settings import as_pairs
from onesuit.game.rules import Rules, check_seat
from onesuit.session.session import Session
from onesuit.table.log import Log
from onesuit.table.saved_game import Setup
from onesuit.table.tokens import Kind, Token, parse

_FROM_THE_DEAL = (Kind.OUT, Kind.IN, Kind.ONLY, Kind.RULE)


def enter(session: Session, text: str, request: str = "") -> None:
    """One token is a key. Of several, as in a paste, those from a refused one on wait."""
    tokens, log = parse(text), session.log
    if len(tokens) == 1 and tokens[0].kind not in _FROM_THE_DEAL:
        session.key(tokens[0], request)
    elif tokens and all(token.kind in _FROM_THE_DEAL for token in tokens):
        _from_this_round(session, tokens, request)
    elif tokens:
        session.edit(len(log.tokens), 0, tokens, request)


def resynchronise(session: Session, round: int, scores: Sequence[int], request: str = "") -> None:
    """The next card keyed starts this round, with these scores and no count."""
    seats = session.log.state.rules.seats
    if len(scores) != seats:
        raise OnesuitError(f"Give {seats} score{'s' * (seats > 1)}, seat 1 first.")
    settings = [f"score{seat}={score}" for seat, score in enumerate(scores, 1)]
    ending = [] if session.log.state.between_rounds else ["next"]
    tokens = parse(" ".join([*ending, "lost", f"round={round}", *settings]))
    _check(session.log, len(session.log.tokens), tokens)
    session.edit(len(session.log.tokens), len(session.waiting), tokens, request)


def correct_table(
    session: Session, rules: Rules, seat: int, rounds: int, from_start: bool, request: str = ""
) -> None:
    """Either the rules were always so, and the game is replayed, or they change with this round."""
    check_seat(rules, seat)
    setup = replace(session.setup, seat=seat, rounds=rounds)
    current = as_pairs(session.log.state.next_rules)
    changed = [pair for pair in as_pairs(rules) if pair not in current]
    if not changed:
        session.change_setup(setup, request)
    elif from_start:
        session.change_setup(replace(setup, rules=rules), request)
    else:
        shrinks = rules.suits < session.log.state.next_rules.suits  # Then the cut goes first.
        tokens = parse(" ".join(changed[::-1] if shrinks else changed))
        _from_this_round(session, tokens, request, setup)


def _from_this_round(
    session: Session, tokens: list[Token], request: str, setup: Setup | None = None
) -> None:
    """Seating and rules hold from the deal, so they go before this round's first card."""
    log, start = session.log, session.log.round_starts[-1]
    start = next(
        (at for at, _, token in log.steps(start) if token.kind == Kind.CARD), len(log.tokens)
    )
    _check(log, start, tokens)
    # Keying fewer seats starts the round afresh: its cards were meant for all of them.
    afresh = any(token.kind == Kind.ONLY for token in tokens)
    session.edit(
        start, (len(log.tokens) + len(session.waiting) - start) * afresh, tokens, request, setup
    )


def _check(log: Log, index: int, tokens: Sequence[Token]) -> None:
    state = log.state_before(index)
    for token in tokens:
        state.apply(token)
