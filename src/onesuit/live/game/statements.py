"""The user's statements about the table itself: its rules, its seats and its scores.

The latest statement holds. It replaces whatever was said on its subject from its round on.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal

from onesuit.blackjack.deal import DEALER
from onesuit.blackjack.round import DEALING
from onesuit.blackjack.rules import HABITS, OPTIONS, Rules, check_seat, options_on
from onesuit.errors import OnesuitError
from onesuit.files.settings import spelled_setting
from onesuit.live.game import keying
from onesuit.live.game.game import Game
from onesuit.live.game.setup import Setup, without_guess
from onesuit.transcript.log import Log
from onesuit.transcript.tokens import BLANK, PLAYS, Kind, Token, parse, parse_token

Since = Literal["start", "round", "deal"]  # Always, from this round's deal, or from the next.

_ANSWERS = "answers about a shuffle"  # A subject, as each rule's name is.


def inserted(game: Game, tokens: Sequence[Token]) -> Game:
    """Put in facts about the table on the screen, so before any keys that wait."""
    state = game.state.copy()
    for token in tokens:
        state.apply(token)  # It raises if one is impossible.
    return game.edited(len(game.log.tokens), 0, tokens)


def stated(game: Game, tokens: Sequence[Token], since: Since) -> Game:
    """State these rules or absences, from this round's deal or from the next."""
    log = game.log
    index = _deal_start(log) if since == "round" else len(log.tokens)
    is_for_later = since == "deal" and not log.state.between_rounds
    # What is keyed after a round's first card takes effect in the round after it.
    outdated_from = _deal_start(log, rounds_back=0 if is_for_later else 1)
    subjects = _subjects(tokens)
    earlier = [*game.keys[:outdated_from], *_without(subjects, game.keys[outdated_from:index])]
    then = keying.raise_if_waiting(replace(game, keys=tuple(earlier), cursor=None))
    for token in tokens:
        with_it = inserted(then, [token])
        if _terms(with_it) != _terms(then):
            then = with_it
    return replace(game, keys=(*then.keys, *_without(subjects, game.keys[index:])))


def set_scores(game: Game, scores: dict[int, int]) -> Game:
    return inserted(game, _score_tokens(scores))


def resynchronise(game: Game, round: int, scores: dict[int, int]) -> Game:
    """Let the next card start this round, with no count. A score that is left out is marked."""
    state = game.state
    rounds = game.setup.rounds
    if not 1 <= round <= max(rounds + 1, state.rounds_played + 2):
        raise OnesuitError(f"The game has {rounds} rounds, so the next cannot be {round}.")
    tokens = [] if state.between_rounds else parse("next")
    tokens += parse(f"lost round={round}")
    seats = range(1, state.next_rules.seats + 1)
    if round > 1:
        tokens += [parse_token(f"score{seat}=?") for seat in seats if seat not in scores]
    return inserted(game, tokens + _score_tokens(scores))


def key_only(game: Game, seat: int | None) -> Game:
    """Key one seat and the dealer from this round on or, with None, all from the next deal."""
    token = parse_token(f"only={seat or 'all'}")
    if seat is None or seat - 1 not in game.state.playing:
        return stated(game, [token], "deal")
    start = _deal_start(game.log)
    # Without a count any card goes in, which shows whose each waiting key is.
    log = game.log.copy()
    for key in (parse_token("lost"), *game.waiting):
        log.take_while_possible([key])
    mine = []
    for at, key in enumerate(log.tokens[start:], start):
        is_a_rivals = key.kind in PLAYS and log.spots[at].owner not in (seat - 1, DEALER)
        if not is_a_rivals and key.kind != Kind.ONLY and at != len(game.log.tokens):
            mine.append(key)
    before_the_deal = replace(game, keys=game.keys[:start], cursor=None)
    return replace(game, keys=(*stated(before_the_deal, [token], "round").keys, *mine))


def correct_table(game: Game, new: Setup, since: Since, repeated: Collection[str] = ()) -> Game:
    """State what differs between `new` and the set-up in force, and the `repeated` settings too."""
    check_seat(new.rules, new.seat)
    old = game.in_force
    named = [name for name in OPTIONS if name in repeated or new.stated(name) != old.stated(name)]
    moves = "seat" in repeated or new.seat != old.seat
    game = game.with_setup(rounds=new.rounds)
    if since == "start":
        return _from_the_start(_moved(game, 0, new.seat) if moves else game, new, named)
    if moves and since == "deal" and not game.state.between_rounds:
        raise OnesuitError("Change your seat once this round has ended, or from this round on.")
    unknown = [name for name in named if new.stated(name) is None]
    tokens = _rule_tokens(new.rules, [name for name in named if name not in unknown])
    if new.rules.suits < old.rules.suits:
        tokens.reverse()  # The cut must fit the deck at each step.
    round_start = game.log.round_starts[-1]
    is_a_new_seat = new.seat > game.log.state_before(round_start).next_rules.seats
    if moves and not is_a_new_seat:
        game = _moved(game, round_start, new.seat)
    game = stated(game, tokens, since)
    if moves and is_a_new_seat:
        game = _moved(game, _first_card(game.keys, round_start), new.seat)
    return _from_the_start(game, new, unknown)


def with_hands_kept(game: Game, rules: Rules) -> Game:
    """Put each deal's keys in the order in which `rules` would deal the same hands."""
    log = game.log
    keys = list(game.keys)
    for start, end in reversed(list(pairwise([*log.round_starts, len(log.tokens)]))):
        cards = (at for at in range(start, end) if log.tokens[at].kind == Kind.CARD)
        places = [at for at in cards if log.spots[at].phase == DEALING]
        if not places:
            continue
        state = log.state_before(places[0])
        for token in _rule_tokens(rules, options_on("order")):
            state.apply(token)
        held = {(log.spots[at].owner, log.spots[at].slot): keys[at] for at in places}
        deal = state.deal
        dealt = [held.get((owner, deal[:n].count(owner)), BLANK) for n, owner in enumerate(deal)]
        for at, card in zip(places, dealt, strict=False):
            keys[at] = card
        if BLANK in dealt[: len(places)]:  # The rest of this deal is then keyed seat by seat.
            keys[places[-1] + 1 : places[-1] + 1] = dealt[len(places) :]
    return replace(game, keys=tuple(keys))


def _from_the_start(game: Game, new: Setup, named: Sequence[str]) -> Game:
    """Put the `named` rules into the set-up, and drop whatever the keys said about them."""
    rules = replace(game.setup.rules, **{name: getattr(new.rules, name) for name in named})
    known = tuple(name for name in HABITS if name in (new if name in named else game.setup).known)
    given = [name for name in named if new.stated(name) is not None]
    subjects = {*named, *_subjects(_rule_tokens(rules, given))}
    game = game.with_setup(rules=without_guess(rules, known), known=known)
    return replace(game, keys=tuple(_without(subjects, game.keys)))


def _moved(game: Game, index: int, seat: int) -> Game:
    """Move me to `seat` from that key on. What I said of my score goes with me."""
    now = game.setup.seat
    later = []
    for token in reversed(game.keys[index:]):
        if token.kind == Kind.SWAP and now in (token.number, token.value):
            now = token.number + int(token.value) - now
        elif token.kind in (Kind.SCORE, Kind.ONLY) and token.number in (now, seat):
            other = now + seat - token.number
            later.append(parse_token(token.text.replace(str(token.number), str(other), 1)))
        else:
            later.append(token)
    had_a_seat = now <= game.log.state_before(index).next_rules.seats
    if index > 0 and had_a_seat and now != seat:
        later.append(parse_token(f"swap={now}-{seat}"))
    return replace(game.with_setup(seat=seat), keys=(*game.keys[:index], *reversed(later)))


def _subject(token: Token) -> str:
    """What a statement is about. It is empty for any other key."""
    if token.kind in (Kind.OUT, Kind.IN):
        return f"seat {token.number}"
    return {Kind.ONLY: "whose cards are keyed", Kind.REFILL: _ANSWERS}.get(token.kind, token.rule)


def _subjects(statements: Sequence[Token]) -> set[str]:
    subjects = set(map(_subject, statements))
    if subjects & {"reshuffle", "shortfall"}:
        subjects.add(_ANSWERS)
    return subjects


def _without(subjects: Collection[str], keys: Sequence[Token]) -> list[Token]:
    return [key for key in keys if _subject(key) not in subjects]


def _terms(game: Game) -> object:
    """All that a statement can change about the next deal."""
    return game.in_force, game.state.sitting_out, game.state.only


def _rule_tokens(rules: Rules, names: Sequence[str]) -> list[Token]:
    settings = ((name.replace("_", "-"), spelled_setting(getattr(rules, name))) for name in names)
    return [parse_token(f"{name}={value}") for name, value in settings]


def _score_tokens(scores: dict[int, int]) -> list[Token]:
    if any(abs(score) > 9999 or not 1 <= seat <= 9 for seat, score in scores.items()):
        raise OnesuitError("A score is a whole number from -9999 to 9999, for a seat at the table.")
    return [parse_token(f"score{seat}={score}") for seat, score in scores.items()]


def _deal_start(log: Log, rounds_back: int = 0) -> int:
    """The index of the first card of this round, or of an earlier one."""
    if rounds_back >= len(log.round_starts):
        return 0
    return _first_card(log.tokens, log.round_starts[-1 - rounds_back])


def _first_card(keys: Sequence[Token], start: int) -> int:
    return next((at for at in range(start, len(keys)) if keys[at].kind == Kind.CARD), len(keys))
