"""What a command did, in words. It is the difference between two games, so nothing is left out."""

from collections import Counter
from collections.abc import Iterator

from onesuit.live.game.alignment import Pair, aligned
from onesuit.live.game.fields import agent_title
from onesuit.live.game.habits import differences
from onesuit.live.game.value import Game
from onesuit.transcript.meanings import other_rules_in_words, token_in_words
from onesuit.transcript.tokens import BLANK, NEXT_KEY, Kind, Token, common_length
from onesuit.transcript.wording import counted, key_name, key_names, sentence, who

_ONE_BY_ONE = 4  # More changes than this are listed briefly.


def described(before: Game, after: Game, undoing: bool = False) -> str:
    pairs = aligned(before.keys, after.keys)
    if before.setup.rules != after.setup.rules or before.waiting or after.waiting:
        pairs = [(at, at) for at in range(common_length(before.keys, after.keys))] + pairs
    clauses = [
        *_keys(before, after, pairs, undoing),
        *_set_up(before, after),
        *_moves(before, after, pairs),
        *_scores(before, after),
    ]
    if after.state.stated_refill and not before.state.stated_refill:
        clauses.append("key Shuffle too, unless its card comes next")
    return " ".join(map(sentence, clauses))


def described_keying(before: Game, after: Game) -> str:
    """An ordinary key needs no words: only what else came of it."""
    clauses = []
    if len(before.waiting) == 1 and not _is_still_there(before, after):
        clauses.append(f"the refused {key_name(before.waiting[0])} was dropped")
    if habits := other_rules_in_words(before.setup.rules, after.setup.rules):
        clauses.append(f"that card disproved my guess, so I now guess that {habits}")
        clauses.append("if it was a typo, Undo")
    if after.log.tokens[len(before.log.tokens) :] == [NEXT_KEY]:
        clauses.append(f"round {after.state.rounds_played} ended early. Undo takes that back")
    return " ".join(map(sentence, clauses))


def _is_still_there(before: Game, after: Game) -> bool:
    refused = before.waiting[0]
    return after.waiting[:1] == (refused,) or after.keys.count(refused) > before.keys.count(refused)


def _keys(before: Game, after: Game, pairs: list[Pair], undoing: bool) -> Iterator[str]:
    """Every key that went, came, or gave way to another."""
    changes = [(old, new) for old, new in pairs if _key(before, old) != _key(after, new)]
    changes = [(_real(before, old), _real(after, new)) for old, new in changes]
    gone = [before.keys[old] for old, _ in changes if old is not None]
    come = [after.keys[new] for _, new in changes if new is not None]
    verb = "took back" if undoing else "deleted"
    if len(changes) == 2 == len(gone) and gone == come[::-1] and gone[0] != gone[1]:
        yield f"swapped {_named(before, changes[0][0])} and {_named(before, changes[1][0])}"
        return
    # A card that waited for an empty place has not left the game when it gets there.
    placed = Counter(come) if before.cursor else Counter[Token]()
    lost = []
    for number, (old, new) in enumerate(changes):
        if old is not None and old >= len(before.log.tokens) and placed[before.keys[old]] > 0:
            placed[before.keys[old]] -= 1
            old = None
        was, now = _meaning(before, old), _meaning(after, new)
        if number >= _ONE_BY_ONE and not (was or now):
            lost += [] if old is None else [before.keys[old]]
        elif old is not None and new is not None and not (was or now):
            yield f"changed {key_name(before.keys[old])} to {_named(after, new)}"
        else:
            if old is not None:
                yield f"{verb}: {was}" if was else f"{verb} {_named(before, old)}"
            if new is not None:
                yield now or f"put in {_named(after, new)}"
    if lost:
        yield f"also {verb} {key_names(lost, 40)}"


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
        elif token.kind in (Kind.CARD, Kind.ACTION) and spot.hand != before.log.spots[old].hand:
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
    if rules := other_rules_in_words(old.rules, new.rules):
        habits = differences(old.rules, new.rules)
        is_guess = habits and habits.isdisjoint(new.known) and old.rules.suits == new.rules.suits
        yield f"I now guess that {rules}" if is_guess else f"from the first card, {rules}"
    elif old.known != new.known:
        yield "noted what you know of how the dealer shuffles"
    if old.seat != new.seat:
        yield f"you are in seat {new.seat}"
    if old.rounds != new.rounds:
        yield f"the game has {counted(new.rounds, 'round')}"
    if old.agent != new.agent:
        yield f"your adviser is {agent_title(new.agent)}"
    if before.keeps_rules != after.keeps_rules:
        yield "your rules stay" if after.keeps_rules else "other rules may be suggested again"


def _scores(before: Game, after: Game) -> Iterator[str]:
    both = enumerate(zip(before.state.scores, after.state.scores, strict=True), 1)
    if scores := [f"seat {seat} {was:+d} to {now:+d}" for seat, (was, now) in both if was != now]:
        yield f"scores: {', '.join(scores)}"


def _key(game: Game, at: int | None) -> Token | None:
    return None if at is None else game.keys[at]


def _real(game: Game, at: int | None) -> int | None:
    """An empty place is no key."""
    return None if _key(game, at) == BLANK else at


def _named(game: Game, at: int | None) -> str:
    assert at is not None
    if at >= len(game.log.tokens):
        return f"{key_name(game.keys[at])} (waiting)"
    spot = game.log.spots[at]
    return f"{key_name(game.keys[at])} ({who(spot.owner)}, round {spot.round})"


def _meaning(game: Game, at: int | None) -> str:
    if at is None or game.keys[at].kind in (Kind.CARD, Kind.ACTION):
        return ""
    state = game.log.state_before(min(at, len(game.log.tokens)))
    return token_in_words(game.keys[at], state.next_deal)
