"""Which slip led to a refusal? Each single mend is tried, and ranked by Bayes' rule.

A mend's weight is how common its slip is, times the chance of the mended game: of its
cards, and of the seats' choices. Nobody hits on 20, which gives a forgotten `s` away.
This ranks suggestions only. The solver never takes choices as evidence.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from onesuit.errors import TranscriptError
from onesuit.game.cards import RANKS, UNKNOWN_CARD, card_name
from onesuit.game.charts import CHARTS, cell
from onesuit.game.deal import DEALER
from onesuit.game.hands import DEALER_STANDS, UNKNOWN_HAND, hard_total, total
from onesuit.game.round import CHOICE, DEALING, HIT, STAND
from onesuit.table import wording
from onesuit.table.log import Log
from onesuit.table.state import State
from onesuit.table.tokens import Kind, Token, parse_token

_LOOK_BACK = 70  # Tokens.
_BUDGET = 40_000  # Tokens replayed, each times the worlds that it has to weigh.
_CARDS = [parse_token(card_name(card)) for card in RANKS]
_STAND, _DOUBLE, _SHUFFLE = map(parse_token, ("s", "d", "shuffle"))

# How common each slip is at one place where it can happen, against a doubled key.
_FORGOTTEN_STAND, _FORGOTTEN_DOUBLE, _DOUBLED_KEY, _STRAY_KEY = 5.0, 0.5, 1.0, 0.02
_SKIPPED_CARD, _WRONG_CARD = 1.2, 1.2 / (len(RANKS) - 1)
_SHUFFLE_BETWEEN_ROUNDS, _SHUFFLE_IN_A_ROUND = 15.0, 0.2


@dataclass(frozen=True)
class Repair:
    """At `index`, take out `remove` tokens and put in `insert`, or a card that the user names.

    With `places`, the user also says which of them it was. They start at `index`.
    """

    text: str
    index: int
    remove: int = 0
    insert: tuple[Token, ...] = ()
    asks_card: bool = False
    places: tuple[str, ...] = ()


class Trial(NamedTuple):
    repair: Repair
    inserted: Sequence[Token]
    commonness: float


def suggest_repairs(log: Log, refused: Token) -> list[Repair]:
    """The mends to earlier tokens that let `refused` in, the likeliest first."""
    weights: dict[Hashable, float] = defaultdict(float)
    shown: dict[Hashable, tuple[float, Repair]] = {}
    for repair, weight, after in _weighed(log, [*log.tokens, refused]):
        # Mends that end in the same game are one suggestion.
        key = repair if repair.asks_card else _summary(after)
        weights[key] += weight
        if weight > shown.get(key, (0.0,))[0]:
            shown[key] = weight, repair
    return [shown[key][1] for key in sorted(weights, key=weights.__getitem__, reverse=True)]


def _weighed(log: Log, tokens: list[Token]) -> Iterator[tuple[Repair, float, State]]:
    """Each possible mend, latest first, with its weight and the state that it leads to."""
    start = max(0, len(log.tokens) - _LOOK_BACK)
    state, chance_so_far, stops = log.state_before(start), 1.0, []
    for index in range(start, len(tokens)):
        stops.append((index, state.copy(), chance_so_far))
        chance_so_far *= _likelihood(state, tokens[index : index + 1])[0]
    skips, budget = _skips(tokens, [(index, state) for index, state, _ in stops]), _BUDGET
    for index, state, before in reversed(stops):
        for repair, inserted, commonness in _trials(tokens, index, state, skips[index]):
            after = state.copy()
            chance, work = _likelihood(after, [*inserted, *tokens[index + repair.remove :]])
            if (weight := commonness * before * chance) > 0:
                yield repair, weight, after
            if (budget := budget - work) < 0:
                return


def _skips(tokens: Sequence[Token], stops: list[tuple[int, State]]) -> dict[int, Repair]:
    """The mend for a skipped card at each place.

    The keys say almost nothing about where in a deal a card was skipped, but the table shows
    it at a glance. So a whole deal is one mend, which asks for the place.
    """
    skips = {}
    for (round, dealing), group in groupby(
        stops, lambda stop: (stop[1].rounds_played + 1, stop[1].round.phase == DEALING)
    ):
        indexes, states = zip(*group, strict=True)
        places = tuple(
            f"{s.prompt}: keyed {tokens[at].text}" for at, s in zip(indexes, states, strict=True)
        )
        text = f"A card was skipped in the deal of round {round}"
        for index, state in zip(indexes, states, strict=True):
            skips[index] = (
                Repair(text, indexes[0], asks_card=True, places=places)
                if dealing and len(places) > 1
                else Repair(
                    f"A card was skipped in round {round}: {_hand(state)}", index, asks_card=True
                )
            )
    return skips


def _hand(state: State) -> str:
    held = " ".join(token.text for token in state.hands[state.due])
    return (
        f"{wording.who(state.due)}'s, after {held}" if held else f"{wording.who(state.due)}'s first"
    )


def _trials(tokens: Sequence[Token], index: int, state: State, skip: Repair) -> Iterator[Trial]:
    token, is_refused = tokens[index], index == len(tokens) - 1
    who, round = wording.who(state.due).capitalize(), f"round {state.rounds_played + 1}"

    def inserting(text: str, new: Token, commonness: float) -> Trial:
        return Trial(Repair(text, index, 0, (new,)), [new], commonness)

    if state.round.phase == CHOICE:
        held = total(state.round.hands[state.round.turn])
        yield inserting(f"{who} stood on {held} in {round}: insert s", _STAND, _FORGOTTEN_STAND)
        yield inserting(f"{who} doubled on {held} in {round}: insert d", _DOUBLE, _FORGOTTEN_DOUBLE)
    if index > 0 and tokens[index - 1] == token:
        twice = Repair(f"{token.text} was keyed twice in {round}: delete one", index, 1)
        yield Trial(twice, [], _DOUBLED_KEY)
    elif not is_refused and token.kind != Kind.CARD:
        stray = Repair(f"The {token.text} in {round} was a stray key: delete it", index, 1)
        yield Trial(stray, [], _STRAY_KEY)
    if state.between_rounds:
        yield inserting(f"The dealer shuffled before {round}", _SHUFFLE, _SHUFFLE_BETWEEN_ROUNDS)
    else:
        text = (
            f"The dealer shuffled in {round}, before {'this' if is_refused else 'the'} {token.text}"
        )
        yield inserting(text, _SHUFFLE, _SHUFFLE_IN_A_ROUND)
    wrong = Repair(f"{who}'s {token.text} in {round} was another card", index, 1, asks_card=True)
    may_be_wrong = token.kind == Kind.CARD and token.number != UNKNOWN_CARD and not is_refused
    for card in _CARDS:
        yield Trial(skip, [card], _SKIPPED_CARD)
        if may_be_wrong and card.number != token.number:
            yield Trial(wrong, [card], _WRONG_CARD)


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
    return state.hands, state.scores, state.round.phase, repr(state.tally.pile)
