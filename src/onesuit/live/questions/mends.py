"""Which slip led to a refusal? Each mend is tried, and ranked by Bayes' rule.

A mend's weight is how common its slip is, times how much likelier the mended game is than the
one that was keyed.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from onesuit.blackjack.cards import RANKS, UNKNOWN_CARD, card_name
from onesuit.blackjack.deal import DEALER
from onesuit.blackjack.hands import UNKNOWN_HAND, hand_name, is_bust
from onesuit.blackjack.round import CHOICE, HOLE_CARD
from onesuit.live.questions.doubts import Budget, chance_of_choice
from onesuit.transcript import wording
from onesuit.transcript.log import Log
from onesuit.transcript.state import State
from onesuit.transcript.tokens import (
    DOUBLE_KEY,
    NEXT_KEY,
    STAND_KEY,
    Kind,
    Token,
    parse,
    parse_token,
    spelled,
)

LOOK_BACK = 70  # Tokens.
_UNLIKELY_PLACE = 0.01  # As a share of the likeliest one's weight. It is left off the list.
_MISSING = "A card was skipped or burned"
_CARDS = [parse_token(card_name(card)) for card in RANKS]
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


class MendPlace(NamedTuple):
    at: int
    text: str
    burned: bool = False  # The card went to no hand.


@dataclass(frozen=True)
class Mend:
    """At `index`, take out `remove` tokens and put in `insert`, or a card that the user names.

    With `places`, the user also says at which of them it was.
    """

    text: str
    index: int
    remove: int = 0
    insert: tuple[Token, ...] = ()
    asks_card: bool = False
    places: tuple[MendPlace, ...] = ()


class Candidate(NamedTuple):
    mend: Mend
    commonness: float
    card: Token | None = None  # One answer that the user may give.


def suggest_mends(log: Log, coming: Sequence[Token], budget: Budget) -> list[tuple[float, Mend]]:
    """The mends that let in `coming`, whose first token was refused, each with its weight."""
    found: dict[Hashable, dict[Mend, float]] = defaultdict(lambda: defaultdict(float))
    tokens = [*log.tokens, *coming]
    for mend, weight, after in _weighed(log, tokens, budget):
        found[_outcome(mend, tokens, after)][mend] += weight
        if mend.insert == (_BURN,):
            # The keys can seldom tell a burn from a skipped card, but the student can.
            place = MendPlace(mend.index, mend.text, burned=True)
            found[_MISSING][Mend(_MISSING, mend.index, 0, (), True, (place,))] += weight
    skips = (mend for mend in found[_MISSING] if not mend.places[0].burned)
    if sum(map(found[_MISSING].__getitem__, skips)) <= 0.1 * sum(found[_MISSING].values()):
        found[_MISSING] = {r: w for r, w in found[_MISSING].items() if not r.places[0].burned}
    return [(sum(each.values()), _as_one(each)) for each in found.values() if each]


def _as_one(mends: dict[Mend, float]) -> Mend:
    """The keys say little about where a card went wrong, but the table shows it at a glance."""
    best = max(mends, key=mends.__getitem__)
    if not best.asks_card:
        return best
    least = _UNLIKELY_PLACE * mends[best]
    places = sorted(mend.places[0] for mend, weight in mends.items() if weight >= least)
    text = "A card was skipped" if best.text == _MISSING else best.text
    if len(places) == 1 and not places[0].burned:
        return replace(best, text=f"{text} ({places[0].text.partition(':')[0].lower()})", places=())
    return replace(
        best, text=_MISSING if any(p.burned for p in places) else text, places=(*places,)
    )


def _weighed(log: Log, tokens: list[Token], budget: Budget) -> Iterator[tuple[Mend, float, State]]:
    """Each possible mend, latest first, with its weight and the state that it leads to."""
    refused = len(log.tokens)
    start = max(0, len(log.tokens) - LOOK_BACK)
    start = next((at for at in log.round_starts if at >= start), start)  # No replay is needed.
    state = log.state_before(start)
    stops = []
    for index in range(start, refused):
        stops.append((index, state.copy(), budget.chance_of(state, [tokens[index]])))
    as_keyed = 1.0  # The chance of the keys from `index` to the refused one.
    for index, before, chance in reversed([*stops, (refused, log.state, 1.0)]):
        as_keyed *= chance
        for mend, commonness, card in _candidates(tokens, index, before, index == refused):
            if budget.left <= 0:
                return
            after = before.copy()
            put = [card] if card else mend.insert
            mended = budget.chance_of(after, [*put, *tokens[index + mend.remove :]])
            if mended > 0:
                yield mend, commonness * mended / as_keyed, after


def _candidates(
    tokens: list[Token], index: int, state: State, is_refused: bool
) -> Iterator[Candidate]:
    token = tokens[index]
    is_latest = is_refused and index == len(tokens) - 1
    who = wording.who(state.due).capitalize()
    round = f"round {state.rounds_played + 1}"
    phase = state.round.phase
    inside = not state.between_rounds
    key = wording.whose_key(state.due, token)
    if token.kind == Kind.CARD:  # A hand may hold two alike.
        key = wording.slot_name(state.due, len(state.hands[state.due]))
        key += f" ({wording.key_name(token)})"
    when = f"in {round}, before {key}" if inside else f"before {round}"

    def inserting(text: str, new: Token, commonness: float) -> Candidate:
        return Candidate(Mend(text, index, 0, (new,)), commonness)

    if phase == CHOICE:
        held = f"on {_hand_on_turn(state)} in {round}"
        yield inserting(f"{who} stood {held}: add Stand", STAND_KEY, _FORGOTTEN_STAND)
        yield inserting(f"{who} doubled {held}: add Double", DOUBLE_KEY, _FORGOTTEN_DOUBLE)
        yield from _two_stands(tokens, index, state)
    if not is_latest:  # Undo mends that one.
        yield from _misplaced(tokens, index, f"in {round}", key, is_refused)
    in_mid_pile = inside and state.tally.pile.left > 0
    shuffled = f"The dealer shuffled {when}: add Shuffle"
    yield inserting(shuffled, _SHUFFLE, _EARLY_SHUFFLE[in_mid_pile])
    yield inserting(f"A card was burned {when}", _BURN, _UNKEYED_BURN[inside])
    if phase >= HOLE_CARD:
        swept = len(state.hands[DEALER]) < 3 and all(
            map(is_bust, state.round.hands[: state.round.seats])
        )
        text = f"The dealer did not play out {round}: add Next"
        yield inserting(text, NEXT_KEY, _SWEPT_AFTER_BUSTS if swept else _ENDED_EARLY)
    if (
        state.rules.clear_busts
        and phase == CHOICE
        and token == STAND_KEY
        and state.round.hands[state.round.turn] == UNKNOWN_HAND
    ):
        text = f"{who} bust in {round}, and its cards were cleared"
        yield inserting(text, parse_token(f"gather={state.due + 1}"), _CLEARED_UNSEEN_BUST)
    yield from _card_candidates(token, index, state, is_latest)


def _misplaced(
    tokens: list[Token], index: int, when: str, key: str, is_refused: bool
) -> Iterator[Candidate]:
    """The key at `index` is one too many, or belongs after the next."""
    token = tokens[index]
    following = tokens[index + 1]
    name = wording.key_name(token)
    if index > 0 and tokens[index - 1] == token:
        yield Candidate(Mend(f"Keyed twice {when}: delete {key}", index, 1), _DOUBLED_KEY)
    elif is_refused:
        yield Candidate(Mend(f"Drop that {name}, and enter the rest", index, 1), _KEYED_AGAIN)
    elif token.kind != Kind.CARD:
        yield Candidate(Mend(f"A stray key {when}: delete {key}", index, 1), _STRAY_KEY)
    if following == _SHUFFLE and is_refused:
        late = f"The dealer shuffled before that {name}: swap them"
        yield Candidate(Mend(late, index, 2, (following, token)), _LATE_SHUFFLE)
    elif following != token:
        swap = f"The wrong order {when}: swap {key} and the {wording.key_name(following)} after it"
        yield Candidate(Mend(swap, index, 2, (following, token)), _REVERSED_KEYS)


def _card_candidates(
    token: Token, index: int, state: State, is_latest: bool
) -> Iterator[Candidate]:
    key = wording.key_name(token)
    round = f"round {state.rounds_played + 1}"
    slot = wording.slot_name(state.due, len(state.hands[state.due]))
    place = MendPlace(index, f"{slot[0].upper()}{slot[1:]}: keyed {key}")
    dated = place._replace(text=f"{round.capitalize()}, {slot}: keyed {key}")
    skipped = Mend(_MISSING, index, 0, (), True, (dated,))
    wrong = Mend(f"The {key} in {round} was another card", index, 1, (), True, (place,))
    may_be_wrong = token.kind == Kind.CARD and token.number != UNKNOWN_CARD and not is_latest
    for card in _CARDS:
        yield Candidate(skipped, _SKIPPED_CARD, card)
        if may_be_wrong and card.number != token.number:
            yield Candidate(wrong, _WRONG_CARD, card)


def _two_stands(tokens: list[Token], index: int, state: State) -> Iterator[Candidate]:
    """A stand here, and another later in the round."""
    if chance_of_choice(state, STAND_KEY) < 0.05 or state.work > 1:
        return
    first = state.due + 1
    after = state.copy()
    budget = Budget(len(tokens) + 1)
    after.apply(STAND_KEY)
    for at in range(index, len(tokens)):
        if after.round.phase >= HOLE_CARD:
            return
        if after.round.phase == CHOICE:
            text = (
                f"Seats {first} and {after.due + 1} both stood in round {state.rounds_played + 1}, "
                f"on {_hand_on_turn(state)} and {_hand_on_turn(after)}"
            )
            both = Mend(text, index, at - index, (STAND_KEY, *tokens[index:at], STAND_KEY))
            yield Candidate(both, _FORGOTTEN_STAND * _ANOTHER_STAND)
        if not budget.chance_of(after, [tokens[at]]):
            return


def _hand_on_turn(state: State) -> str:
    hand = state.round.hands[state.round.turn]
    if hand == UNKNOWN_HAND:
        return wording.counted(len(state.hands[state.due]), "card")
    return hand_name(hand)


def _outcome(mend: Mend, tokens: list[Token], after: State) -> Hashable:
    """Only mends that give the same game are one suggestion, or those that ask for the place."""
    if mend.asks_card:
        return mend.text
    if mend.insert in ((_SHUFFLE,), (_BURN,)):  # These move no card from one hand to another.
        return mend.insert, repr(after.tally.pile), frozenset(after.tally.belief.worlds)
    return spelled([*tokens[: mend.index], *mend.insert, *tokens[mend.index + mend.remove :]])
