"""What a command did, in words. It is the difference between two games, so nothing is left out."""

from collections.abc import Iterator

from onesuit.blackjack.rules import HABITS, OPTIONS
from onesuit.live.game.alignment import Pair, aligned
from onesuit.live.game.game import Game
from onesuit.live.game.setup import agent_title
from onesuit.transcript.tokens import BLANK, NEXT_KEY, PLAYS, Kind, Token, common_length
from onesuit.transcript.wording import (
    key_name,
    key_names,
    plural,
    rule_in_words,
    sentence,
    signed,
    who,
)

_ONE_BY_ONE = 4  # More changes than this are listed briefly.


def described(before: Game, after: Game, undoing: bool = False) -> str:
    """Say what a correction, an Undo or a Redo did."""
    if (
        before.keys != after.keys
        and before.setup != after.setup
        and _hands(before) == _hands(after)
    ):
        return " ".join(map(sentence, ["every hand stays as it is", *_set_up(before, after)]))
    pairs = aligned(before.keys, after.keys)
    if before.setup != after.setup or before.waiting or after.waiting:
        pairs = [(at, at) for at in range(common_length(before.keys, after.keys))] + pairs
    clauses = [
        *_keys(before, after, pairs, "took back" if undoing else "deleted"),
        *_set_up(before, after),
        *_moves(before, after, pairs),
        *_scores(before, after),
    ]
    return " ".join(map(sentence, clauses))


def described_keying(before: Game, after: Game) -> str:
    """Say what else came of an ordinary key, which itself needs no words."""
    clauses = []
    if all(dealer.log.rules != before.log.rules for dealer in after.dealers):
        old, new = before.log.rules, after.log.rules
        names = [name for name in HABITS if getattr(old, name) != getattr(new, name)]
        if new.reshuffle == "fresh":  # No other habit matters then.
            names = ["reshuffle"]
        habits = "; ".join(rule_in_words(name, getattr(new, name)) for name in names)
        clauses.append(f"that card disproved my guess, so I now guess that {habits}")
        clauses.append("if it was a typo, Undo")
    if after.log.tokens[len(before.log.tokens) :] == [NEXT_KEY]:
        clauses.append(f"round {after.state.rounds_played} ended early. Undo takes that back")
    return " ".join(map(sentence, clauses))


def _keys(before: Game, after: Game, pairs: list[Pair], removed: str) -> Iterator[str]:
    """Every key that went, came, or gave way to another."""
    changes = [(old, new) for old, new in pairs if _key(before, old) != _key(after, new)]
    gone = [_key(before, old) for old, _ in changes]
    come = [_key(after, new) for _, new in changes]
    if len(changes) == 2 and all(gone) and gone == come[::-1]:
        yield f"swapped {_named(before, changes[0][0])} and {_named(before, changes[1][0])}"
        return
    unlisted = []
    for number, (old, new) in enumerate(changes):
        if number < _ONE_BY_ONE or _meaning(before, old) or _meaning(after, new):
            yield from _change(before, after, (old, new), removed)
        elif (key := gone[number]) and key not in come:
            unlisted.append(key)
    if unlisted:
        yield f"also {removed} {key_names(unlisted, 40)}"


def _change(before: Game, after: Game, pair: Pair, removed: str) -> Iterator[str]:
    """One key that went or came, or both. A statement is told by its meaning."""
    old, new = pair
    went, came = _key(before, old), _key(after, new)
    was, now = _meaning(before, old), _meaning(after, new)
    if went and came and not (was or now):
        yield f"changed {key_name(went)} to {_named(after, new)}"
        return
    if went:
        yield f"{removed}: {was}" if was else f"{removed} {_named(before, old)}"
    if came:
        yield now or f"put in {_named(after, new)}"


def _moves(before: Game, after: Game, pairs: list[Pair]) -> Iterator[str]:
    """The keys that are still there, but for another hand, or that waited and are now in."""
    moved, entered = [], []
    for old, new in pairs:
        if old is None or new is None or new >= len(after.log.tokens):
            continue
        token = after.keys[new]
        spot = after.log.spots[new]
        if token != before.keys[old] or token == BLANK:
            continue
        if old >= len(before.log.tokens):
            entered.append(token)
        elif token.kind in PLAYS and spot.hand != before.log.spots[old].hand:
            moved.append((token, spot.owner))
    listed = [f"{key_name(token)} to {who(owner)}" for token, owner in moved[:_ONE_BY_ONE]]
    if others := [token for token, _ in moved[_ONE_BY_ONE:]]:
        listed.append(f"and then {key_names(others)}")
    if moved:
        yield f"moved {', '.join(listed)}"
    if entered:
        yield f"{key_names(entered)} went in"
    if len(after.waiting) > len(before.waiting):
        yield f"now waiting: {key_names(after.waiting)}"


def _set_up(before: Game, after: Game) -> Iterator[str]:
    old, new = before.setup, after.setup
    for name in OPTIONS:
        was, now = old.stated(name), new.stated(name)
        if was != now and now is None:
            yield f"the cards will show whether {rule_in_words(name, was)}"
        elif was != now:
            yield f"from the first card, {rule_in_words(name, now)}"
    if old.seat != new.seat:
        yield f"you are in seat {new.seat}"
    if old.rounds != new.rounds:
        yield f"the game has {plural(new.rounds, 'round')}"
    if (old.agent, old.agent_digest) != (new.agent, new.agent_digest):
        yield f"your adviser is {agent_title(new.agent)}"
    if before.keeps_rules != after.keeps_rules:
        yield "your rules stay" if after.keeps_rules else "other rules may be suggested again"


def _scores(before: Game, after: Game) -> Iterator[str]:
    both = enumerate(zip(before.state.scores, after.state.scores, strict=True), 1)
    changed = [(seat, was, now) for seat, (was, now) in both if was != now]
    if scores := [f"seat {seat} from {signed(was)} to {signed(now)}" for seat, was, now in changed]:
        yield f"scores: {', '.join(scores)}"


def _hands(game: Game) -> object:
    """Each card by its place and the other keys in order, which no order of the deal changes."""
    entered = zip(game.log.tokens, game.log.spots, strict=True)
    cards = {spot.place: key for key, spot in entered if key.kind == Kind.CARD and key != BLANK}
    return cards, [key for key in game.keys if key.kind != Kind.CARD], game.waiting


def _key(game: Game, at: int | None) -> Token | None:
    """The key at that index, if there is one. An empty place is no key."""
    if at is None or game.keys[at] == BLANK:
        return None
    return game.keys[at]


def _named(game: Game, at: int | None) -> str:
    assert at is not None
    if at >= len(game.log.tokens):
        return f"{key_name(game.keys[at])} (waiting)"
    spot = game.log.spots[at]
    return f"{key_name(game.keys[at])} ({who(spot.owner)}, round {spot.round})"


def _meaning(game: Game, at: int | None) -> str:
    return "" if at is None else game.meaning_of(at)
