"""Which slip led to a refusal? Each single mend is tried, and ranked by Bayes' rule.

A mend's weight is how common its slip is, times the chance of the mended game: of its
cards, and of the seats' choices. Nobody hits on 20, which gives a forgotten `s` away.
This ranks suggestions only. The solver never takes choices as evidence.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import astuple, dataclass

from onesuit.errors import TranscriptError
from onesuit.game.cards import RANKS, UNKNOWN_CARD, card_name
from onesuit.game.charts import CHARTS, cell
from onesuit.game.hands import DEALER_STANDS, UNKNOWN_HAND, hard_total, total
from onesuit.game.round import CHOICE, DEALER, HIT, STAND
from onesuit.table import wording
from onesuit.table.log import Log
from onesuit.table.state import State
from onesuit.table.tokens import Kind, Token, parse_token

_LOOK_BACK = 70  # Tokens.
_BUDGET = 40_000  # Tokens replayed, each times the worlds that it has to weigh.
_CARDS = [parse_token(card_name(card)) for card in RANKS]
_STAND, _DOUBLE, _SHUFFLE = map(parse_token, ("s", "d", "shuffle"))

# How common each slip is at one place where it can happen, against a doubled key.
_FORGOTTEN_STAND, _FORGOTTEN_DOUBLE, _DOUBLED_KEY, _STRAY_KEY = 5.0, 1.0, 1.0, 0.02
_SKIPPED_CARD, _WRONG_CARD, _UNANNOUNCED_SHUFFLE = 1.2, 1.2 / (len(RANKS) - 1), 1.0


@dataclass(frozen=True)
class Repair:
    """At `index`, take out `remove` tokens and put in `insert`, or a card that the user names."""

    text: str
    index: int
    remove: int = 0
    insert: tuple[Token, ...] = ()
    asks_card: bool = False


def suggest_repairs(log: Log, refused: Token) -> list[Repair]:
    """The mends to earlier tokens that let `refused` in, the likeliest first."""
    start = max(0, len(log.tokens) - _LOOK_BACK)
    tokens = [*log.tokens, refused]
    state, before = log.state_before(start), 1.0
    places = []
    for index in range(start, len(tokens)):
        places.append((index, state.copy(), before))
        before *= _likelihood(state, tokens[index : index + 1])[0]

    weights: dict[Hashable, float] = defaultdict(float)
    shown: dict[Hashable, tuple[float, Repair]] = {}
    budget = _BUDGET
    for index, state, before in reversed(places):
        for repair, inserted, commonness in _candidates(tokens, index, state):
            after = state.copy()
            chance, work = _likelihood(after, [*inserted, *tokens[index + repair.remove :]])
            budget -= work
            if (weight := commonness * before * chance) > 0:
                # Mends that end in the same game are one suggestion.
                key = repair if repair.asks_card else _summary(after)
                weights[key] += weight
                if weight > shown.get(key, (0.0,))[0]:
                    shown[key] = weight, repair
            if budget < 0:
                break
        if budget < 0:
            break
    return [shown[key][1] for key in sorted(weights, key=weights.__getitem__, reverse=True)]


def _candidates(
    tokens: Sequence[Token], index: int, state: State
) -> Iterator[tuple[Repair, Sequence[Token], float]]:
    token, is_refused = tokens[index], index == len(tokens) - 1
    who, round = wording.who(state.due), f"round {state.rounds_played + 1}"
    named = f"this {token.text}" if is_refused else f"{who}'s {token.text} in {round}"
    if state.round.phase == CHOICE:
        stood = f"{who.capitalize()} stood on {total(state.round.hands[state.round.turn])}"
        yield (
            Repair(f"{stood} in {round}: insert s", index, 0, (_STAND,)),
            [_STAND],
            _FORGOTTEN_STAND,
        )
        doubled = Repair(f"{who.capitalize()} doubled in {round}: insert d", index, 0, (_DOUBLE,))
        yield doubled, [_DOUBLE], _FORGOTTEN_DOUBLE
    if index > 0 and tokens[index - 1] == token:
        text = f"{token.text} was keyed twice in {round}: delete one"
        yield Repair(text, index, 1), [], _DOUBLED_KEY
    elif not is_refused and token.kind != Kind.CARD:
        yield (
            Repair(f"The {token.text} in {round} was a stray key: delete it", index, 1),
            [],
            _STRAY_KEY,
        )
    shuffled = Repair(f"The dealer shuffled before {named}", index, 0, (_SHUFFLE,))
    yield shuffled, [_SHUFFLE], _UNANNOUNCED_SHUFFLE
    skipped = Repair(f"A card for {who} was skipped before {named}", index, asks_card=True)
    if not is_refused:
        skipped = Repair(
            f"A card for {who} was skipped in {round}, before {token.text}", index, asks_card=True
        )
    wrong = Repair(f"{named[0].upper()}{named[1:]} was another card", index, 1, asks_card=True)
    for card in _CARDS:
        yield skipped, [card], _SKIPPED_CARD
        if (
            token.kind == Kind.CARD
            and token.number not in (card.number, UNKNOWN_CARD)
            and not is_refused
        ):
            yield wrong, [card], _WRONG_CARD


def _likelihood(state: State, tokens: Sequence[Token]) -> tuple[float, int]:
    """Apply the tokens. Returns their chance, which is 0 if one is refused, and the work done."""
    chance, work = 1.0, 0
    for token in tokens:
        work += len(state.tally.belief.worlds)
        if state.round.phase == CHOICE and token.kind in (Kind.CARD, Kind.ACTION):
            chance *= _chance_of_choice(state, token.number if token.kind == Kind.ACTION else HIT)
        try:
            chance *= state.apply(token)
        except TranscriptError:
            return 0.0, work
    return chance, work


def _chance_of_choice(state: State, action: int) -> float:
    """A loose model of a classmate: mostly the chart, and hardly ever something absurd."""
    round = state.round
    hand, up_card = round.hands[round.turn], hard_total(round.hands[DEALER])
    if UNKNOWN_HAND in (hand, round.hands[DEALER]):
        return 0.4
    if action == CHARTS["basic"][cell(hand, round.can_double, up_card)]:
        return 0.85
    if action == STAND:
        return 0.1 if hard_total(hand) > 11 or total(hand) >= DEALER_STANDS else 0.005
    return 0.005 if hard_total(hand) >= DEALER_STANDS or total(hand) > 18 else 0.1 / action**2


def _summary(state: State) -> Hashable:
    return state.hands, state.scores, state.round.phase, astuple(state.tally.pile)
