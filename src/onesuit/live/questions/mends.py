"""Which slip led to a refusal? Each mend is tried, and ranked by Bayes' rule.

A mend's weight is how common its slip is, times how much likelier the mended game is than the
one that was keyed.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from onesuit.blackjack.cards import RANKS, UNKNOWN_CARD, card_name
from onesuit.blackjack.deal import DEALER
from onesuit.blackjack.hands import UNKNOWN_HAND, hand_name, is_bust
from onesuit.blackjack.round import CHOICE, HOLE_CARD
from onesuit.live.game.game import Game
from onesuit.live.questions.doubts import Budget, chance_of_choice
from onesuit.live.questions.question import Option, Outcome
from onesuit.transcript import wording
from onesuit.transcript.log import Log
from onesuit.transcript.state import State
from onesuit.transcript.tokens import DOUBLE_KEY, MISSED, NEXT_KEY, STAND_KEY, Kind, Token, parse

_Keys = tuple[Token, ...]

LOOK_BACK = 70  # Tokens.
_UNLIKELY_PLACE = 0.01  # As a share of the likeliest one's weight. It is left off the list.
_MISSING = "A card was skipped or burned"
_CARDS = parse(" ".join(map(card_name, RANKS)))
_SHUFFLE, _BURN = parse("shuffle burn")

# How common each slip is at one place where it can happen, against a doubled key.
_FORGOTTEN_STAND = 7.5
_FORGOTTEN_DOUBLE = 0.5
_DOUBLED_KEY = 1.0
_STRAY_KEY = 0.02
_KEYED_AGAIN = 1.0  # A typo that was refused, and then the right key without an Undo.
_REVERSED_KEYS = 0.1
_LATE_SHUFFLE = 50.0  # It is keyed once the table has refused the card after it.
_ANOTHER_STAND = 0.2  # The chance that whoever forgot one stand forgets a given later one.
_SKIPPED_CARD = 1.2
_WRONG_CARD = 1.2 / (len(RANKS) - 1)
# Each of these is between rounds, and then inside one.
_EARLY_SHUFFLE = (8.0, 0.1)
_UNKEYED_BURN = (12.0, 0.05)
_SWEPT_AFTER_BUSTS = 100.0
_ENDED_EARLY = 0.2
_CLEARED_UNSEEN_BUST = 50.0


class _Mend(NamedTuple):
    """At `at`, take out `remove` keys and put in `insert`."""

    text: str
    commonness: float
    at: int
    remove: int = 0
    insert: tuple[Token, ...] = ()
    place: str = ""  # With one, the user names the card, and `insert` is only one that it may be.

    def applied(self, game: Game) -> Game:
        return game.edited(self.at, self.remove, self.insert)


def suggest_mends(game: Game, log: Log, end: int, budget: Budget) -> Iterator[tuple[float, Option]]:
    """Weigh each mend that lets in the game's keys from the end of `log` up to `end`."""
    found: dict[Hashable, dict[_Mend, float]] = defaultdict(lambda: defaultdict(float))
    tokens = game.keys[:end]
    for mend, weight, after in _weighed(log, tokens, budget):
        if mend.place:
            found[mend.text][mend._replace(insert=(MISSED,))] += weight
        elif mend.insert in ((_SHUFFLE,), (_BURN,)):  # These move no card to another hand.
            pile = repr(after.tally.pile), frozenset(after.tally.belief.worlds)
            found[mend.insert, pile][mend] += weight
        else:
            found[tuple(key.text for key in mend.applied(game).keys)][mend] += weight
        if mend.insert == (_BURN,):
            # The keys can seldom tell a burn from a skipped card, but the student can.
            found[_MISSING][mend._replace(text=_MISSING, place=mend.text)] += weight
    skips = {mend: weight for mend, weight in found[_MISSING].items() if mend.insert != (_BURN,)}
    if sum(skips.values()) <= 0.1 * sum(found[_MISSING].values()):
        found[_MISSING] = skips
    return ((sum(alike.values()), _as_one(game, alike)) for alike in found.values() if alike)


def _as_one(game: Game, mends: dict[_Mend, float]) -> Option:
    """Offer mends that are alike as one, which may ask for the place.

    The keys say little about where a card went wrong, but the table shows it at a glance.
    """
    best = max(mends, key=mends.__getitem__)
    if not best.place:
        return Option.leading_to(best.applied(game), best.text)
    likely = [mend for mend in mends if mends[mend] >= _UNLIKELY_PLACE * mends[best]]
    likely.sort(key=lambda mend: (mend.at, mend.place))
    outcomes = tuple(Outcome(mend.applied(game), mend.place, mend.at) for mend in likely)
    if any(mend.insert == (_BURN,) for mend in likely):
        return Option(best.text, outcomes)
    text = best.text.removesuffix(" or burned")
    if len(likely) > 1:
        return Option(text, outcomes)
    where = best.place.partition(":")[0].lower()
    return Option(f"{text} ({where})", (outcomes[0]._replace(place=""),))


def _weighed(log: Log, tokens: _Keys, budget: Budget) -> Iterator[tuple[_Mend, float, State]]:
    """Try each mend, latest first. Yield those that work, with a weight and the state after."""
    refused = len(log.tokens)
    start = max(0, refused - LOOK_BACK)
    start = next((at for at in log.round_starts if at >= start), start)  # No replay is needed.
    state = log.state_before(start)
    stops = []
    for at in range(start, refused):
        stops.append((at, state.copy(), budget.chance_of(state, [tokens[at]])))
    as_keyed = 1.0  # The chance of the keys from `at` to the refused one.
    for at, before, chance in reversed([*stops, (refused, log.state, 1.0)]):
        as_keyed *= chance
        for mend in _mends_at(tokens, at, before, at == refused):
            if budget.left <= 0:
                return
            after = before.copy()
            if mended := budget.chance_of(after, [*mend.insert, *tokens[at + mend.remove :]]):
                yield mend, mend.commonness * mended / as_keyed, after


def _mends_at(tokens: _Keys, at: int, state: State, is_refused: bool) -> Iterator[_Mend]:
    """Yield a mend for each slip that can happen at one key. `state` is the one before it."""
    token = tokens[at]
    is_latest = is_refused and at == len(tokens) - 1  # Undo mends that one.
    who = wording.who(state.due).capitalize()
    round = f"round {state.rounds_played + 1}"
    phase = state.round.phase
    inside = not state.between_rounds
    name = wording.key_name(token)
    slot = wording.slot_name(state.due, len(state.hands[state.due]))
    owner = "the dealer" if state.due == DEALER else who.lower()
    key = f"{slot} ({name})" if token.kind == Kind.CARD else f"{owner}'s {name}"
    when = f"in {round}, before {key}" if inside else f"before {round}"

    def inserting(text: str, new: Token, commonness: float) -> _Mend:
        return _Mend(text, commonness, at, 0, (new,))

    if phase == CHOICE:
        held = f"on {_hand_on_turn(state)} in {round}"
        yield inserting(f"{who} stood {held}: add Stand", STAND_KEY, _FORGOTTEN_STAND)
        yield inserting(f"{who} doubled {held}: add Double", DOUBLE_KEY, _FORGOTTEN_DOUBLE)
        yield from _two_stands(tokens, at, state)
    if not is_latest:
        yield from _misplaced(tokens, at, f"in {round}", key, is_refused)
    in_mid_pile = inside and state.tally.pile.left > 0
    shuffled = f"The dealer shuffled {when}: add Shuffle"
    yield inserting(shuffled, _SHUFFLE, _EARLY_SHUFFLE[in_mid_pile])
    yield inserting(f"A card was burned {when}", _BURN, _UNKEYED_BURN[inside])
    if phase >= HOLE_CARD:
        all_bust = all(map(is_bust, state.round.hands[: state.round.seats]))
        swept = all_bust and len(state.hands[DEALER]) < 3
        text = f"The dealer did not play out {round}: add Next"
        yield inserting(text, NEXT_KEY, _SWEPT_AFTER_BUSTS if swept else _ENDED_EARLY)
    stands = phase == CHOICE and token == STAND_KEY
    if stands and state.rules.clear_busts and state.round.hands[state.round.turn] == UNKNOWN_HAND:
        text = f"{who} bust in {round}, and its cards were cleared"
        yield inserting(text, parse(f"gather={state.due + 1}")[0], _CLEARED_UNSEEN_BUST)
    may_be_wrong = token.kind == Kind.CARD and token.number != UNKNOWN_CARD and not is_latest
    wrong = f"The {name} in {round} was another card"
    place = f"{slot}: keyed {name}"
    for card in _CARDS:
        yield _Mend(_MISSING, _SKIPPED_CARD, at, 0, (card,), f"{round.capitalize()}, {place}")
        if may_be_wrong and card.number != token.number:
            yield _Mend(wrong, _WRONG_CARD, at, 1, (card,), place[0].upper() + place[1:])


def _misplaced(tokens: _Keys, at: int, when: str, key: str, is_refused: bool) -> Iterator[_Mend]:
    """Yield the mends for a key that is one too many, or belongs after the next."""
    token, following = tokens[at : at + 2]
    name = wording.key_name(token)
    if at > 0 and tokens[at - 1] == token:
        yield _Mend(f"Keyed twice {when}: delete {key}", _DOUBLED_KEY, at, 1)
    elif is_refused:
        yield _Mend(f"Drop that {name}, and enter the rest", _KEYED_AGAIN, at, 1)
    elif token.kind != Kind.CARD:
        yield _Mend(f"A stray key {when}: delete {key}", _STRAY_KEY, at, 1)
    if following == _SHUFFLE and is_refused:
        late = f"The dealer shuffled before that {name}: swap them"
        yield _Mend(late, _LATE_SHUFFLE, at, 2, (following, token))
    elif following != token:
        swap = f"The wrong order {when}: swap {key} and the {wording.key_name(following)} after it"
        yield _Mend(swap, _REVERSED_KEYS, at, 2, (following, token))


def _two_stands(tokens: _Keys, start: int, state: State) -> Iterator[_Mend]:
    """Yield the mends that put a stand here, and another later in the round."""
    if chance_of_choice(state, STAND_KEY) < 0.05 or state.work > 1:
        return
    after = state.copy()
    budget = Budget(len(tokens) + 1)
    after.apply(STAND_KEY)
    for at in range(start, len(tokens)):
        if after.round.phase >= HOLE_CARD:
            return
        if after.round.phase == CHOICE:
            text = (
                f"Seats {state.due + 1} and {after.due + 1} both stood in round "
                f"{state.rounds_played + 1}, on {_hand_on_turn(state)} and {_hand_on_turn(after)}"
            )
            both = (STAND_KEY, *tokens[start:at], STAND_KEY)
            yield _Mend(text, _FORGOTTEN_STAND * _ANOTHER_STAND, start, at - start, both)
        if not budget.chance_of(after, [tokens[at]]):
            return


def _hand_on_turn(state: State) -> str:
    hand = state.round.hands[state.round.turn]
    if hand == UNKNOWN_HAND:
        return wording.plural(len(state.hands[state.due]), "card")
    return hand_name(hand)
