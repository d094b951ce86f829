"""The corrections that both screens offer, each as one undoable edit."""

from collections.abc import Sequence
from dataclasses import replace

from onesuit.errors import OnesuitError
from onesuit.files.settings import as_pairs, from_pairs, pairs_of
from onesuit.game.rules import Rules, check_seat
from onesuit.session.session import Session
from onesuit.table.log import Log
from onesuit.table.saved_game import Setup, is_saved_game
from onesuit.table.state import State
from onesuit.table.tokens import Kind, Token, parse, parse_token

_FROM_THE_DEAL = (Kind.OUT, Kind.IN, Kind.ONLY, Kind.RULE)


def enter(session: Session, text: str, request: str = "") -> None:
    """One token is a key. Of several, as in a paste, those from a refused one on wait."""
    if is_saved_game(text):
        raise OnesuitError("That is a saved game, with rules of its own. Open it with --file.")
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
    check_possible(session.log, len(session.log.tokens), tokens)
    session.edit(len(session.log.tokens), len(session.waiting), tokens, request)


def correct_table(
    session: Session, rules: Rules, seat: int, rounds: int, from_start: bool, request: str = ""
) -> None:
    """What differs from the table in force was either always so, or changes with this round."""
    check_seat(rules, seat)
    setup, state = replace(session.setup, seat=seat, rounds=rounds), session.log.state
    changed = [pair for pair in as_pairs(rules) if pair not in as_pairs(state.next_rules)]
    moved = [f"only={seat}"] if state.only not in (None, seat - 1) else []
    if from_start:
        nothing_else = not changed and setup == session.setup
        _from_the_start(session, as_pairs(rules) if nothing_else else changed, setup, request)
        return
    # Each token must be possible by itself: a cut fits its deck, and my seat its table.
    changed = changed[::-1] if rules.suits < state.next_rules.suits else changed
    words = moved + changed if seat <= state.next_rules.seats else changed + moved
    _from_this_round(session, parse(" ".join(words)), request, setup)


def _from_the_start(session: Session, pairs: list[str], setup: Setup, request: str) -> None:
    """These rules go into the header, and later changes to them are dropped."""
    named = pairs_of(pairs)
    rules = from_pairs(setup.rules, pairs_of(as_pairs(setup.rules)) | named)
    mine = {f"only={session.setup.seat}": parse_token(f"only={setup.seat}")}
    before = session.log.tokens + session.waiting
    after = [mine.get(t.text, t) for t in before if t.text.partition("=")[0] not in named]
    session.edit(0, len(before), after, request, replace(setup, rules=rules))


def _from_this_round(
    session: Session, tokens: list[Token], request: str, setup: Setup | None = None
) -> None:
    """Seating and rules hold from the deal, so they go before this round's first card."""
    log = session.log
    cards = (at for at, _, token in log.steps(log.round_starts[-1]) if token.kind == Kind.CARD)
    start = next(cards, len(log.tokens))
    # Keying fewer seats, or more, starts the round afresh: its cards would go to the wrong ones.
    afresh = (check_possible(log, start, tokens).only is None) != (log.state.only is None)
    keyed = len(log.tokens) + len(session.waiting) - start
    session.edit(start, keyed * afresh, tokens, request, setup)


def check_possible(log: Log, index: int, tokens: Sequence[Token]) -> State:
    state = log.state_before(index)
    for token in tokens:
        state.apply(token)
    return state
