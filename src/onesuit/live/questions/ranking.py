"""Every explanation of keys that make no sense, ranked: a slip, or a wrong setting."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from onesuit.blackjack.deal import DEALS, HOLES, MAX_SEATS
from onesuit.blackjack.rules import HABITS, OPTIONS, Rules
from onesuit.errors import ImpossibleCardError
from onesuit.live.game import guess
from onesuit.live.game.game import Game
from onesuit.live.game.setup import order_words
from onesuit.live.questions.doubts import Budget, chance_of_choice
from onesuit.live.questions.mends import LOOK_BACK, suggest_mends
from onesuit.live.questions.question import Option, Outcome
from onesuit.live.questions.shuffles import without_last_answer
from onesuit.transcript.evidence import candidates
from onesuit.transcript.log import Log
from onesuit.transcript.state import State
from onesuit.transcript.wording import rule_in_words

_EARLY = 120  # Tokens. Wrong seats or a wrong order cannot stay unnoticed for longer.
_TABLES_WORK = 5000
_SETTINGS_KEPT = 2
_DEALERS_SEARCHED = 3
# How common each wrong setting is, on the scale of the slips in `mends`.
_WRONG_RULE = 60.0
_WRONG_SEATS = 15.0
_WRONG_ORDER = 0.3
# The prior odds against what the user has stated. The deck is plain to see.
_STATED_WRONGLY = 0.05
_WRONG_DECK = 0.02

Weighed = tuple[float, Option]
OtherRule = tuple[float, str, Game]  # Its odds against the game as it is, its words, and its game.


def ranked_mends(game: Game, suspect: int, end: int, work: int) -> list[Weighed]:
    """The mends that let in the keys from index `suspect` up to `end`, likeliest first."""
    settings = list(_other_tables(game, suspect, end))
    if game.log.refused and isinstance(game.log.refused[1], ImpossibleCardError):
        choice = chance_of_choice(game.state, game.waiting[0])
        # The cards may have made the true habit too unlikely to let the refused card in unasked.
        guessed = [name for name in HABITS if name not in game.setup.known]
        rare = _other_habits(game, guessed, 1.0, end)
        for odds, words, mended in (*wrong_statements(game, end), *rare):
            option = Option.leading_to(mended, f"Wrong setting: {words}")
            settings.append((_WRONG_RULE * odds * choice, option))
    settings.sort(key=lambda pair: -pair[0])
    mends = _slips(game, suspect, end, work) + settings[:_SETTINGS_KEPT]
    return sorted(mends, key=lambda pair: -pair[0])


def wrong_statements(game: Game, end: int | None = None) -> Iterator[OtherRule]:
    """Each other deck, stated habit or answer under which the keys up to `end` all go in."""
    setup = game.setup
    decks = {(other.suits, other.cut) for other in candidates(setup.rules)}
    for suits, cut in sorted(decks - {(setup.rules.suits, setup.rules.cut)}):
        mended = game.with_setup(rules=replace(setup.rules, suits=suits, cut=cut))
        if odds := _odds(game, mended, end):
            yield _WRONG_DECK * odds, rule_in_words("suits", suits), mended
    yield from _other_habits(game, setup.known, _STATED_WRONGLY, end)
    if end is not None and (unanswered := without_last_answer(game)):
        shorter = len(game.keys) - len(unanswered.keys)
        if odds := _odds(game, unanswered, end - shorter):
            yield _STATED_WRONGLY * odds, "the last answer about a shuffle", unanswered


def _other_habits(
    game: Game, names: Sequence[str], prior: float, end: int | None
) -> Iterator[OtherRule]:
    for name in names:
        others = (value for value in OPTIONS[name].values if value != getattr(game.log.rules, name))
        for value in others:
            mended = replace(game, setup=game.setup.stating(name, value))
            # With a fresh deck no other habit matters.
            matters = name == "reshuffle" or mended.log.rules.reshuffle == "discards"
            if matters and (odds := _odds(game, mended, end)):
                yield prior * odds, rule_in_words(name, value), mended


def _odds(game: Game, mended: Game, end: int | None) -> float:
    """The chance of the mended game's keys up to `end`, over that of the game's entered ones."""
    length = len(mended.keys[:end])
    if len(mended.log.tokens) < length:
        return 0.0
    as_it_is = guess.log_weight(game.log, len(game.log.tokens))
    return math.exp(min(guess.log_weight(mended.log, length) - as_it_is, 100))


def _slips(game: Game, suspect: int, end: int, work: int) -> list[Weighed]:
    """The mends for a slip, under the guess and under dealers whom that slip may have hidden."""
    weights: dict[str, float] = {}
    options: dict[str, Option] = {}
    likeliest = guess.log_weight(game.log, suspect)
    for log in _dealers_to_search(game, suspect):
        start = len(log.tokens)
        budget = Budget(work if log.rules == game.log.rules else work // 4)
        odds = math.exp(guess.log_weight(log, start) - likeliest)
        # The seats' choices are the same under every dealer, and must count in all or none.
        for at, state, token in game.log.steps(start):
            odds /= chance_of_choice(state, token) if at < suspect else 1.0
        for weight, mend in suggest_mends(game, log, end, budget):
            weights[mend.text] = weights.get(mend.text, 0.0) + odds * weight
            options.setdefault(mend.text, mend)
    return [(weights[text], option) for text, option in options.items()]


def _dealers_to_search(game: Game, suspect: int) -> list[Log]:
    """The guess, and then the dealers who were likeliest when a recent key ruled them out."""
    logs = [game.log.up_to(suspect)]
    if not game.waiting:
        return logs
    ends = sorted({min(len(log.tokens), suspect) for log in game.replays}, reverse=True)
    ruled_out = []
    for end in (end for end in ends if end > suspect - LOOK_BACK):
        for log, probability in guess.weighed(game.replays, end):
            if len(log.tokens) == end and log.state.tally.drawable != game.state.tally.drawable:
                ruled_out.append(guess.LikelyDealer(log, probability))
                break
    ruled_out.sort(key=lambda dealer: -dealer.probability)
    return [*logs, *(dealer.log for dealer in ruled_out)][:_DEALERS_SEARCHED]


def _other_tables(game: Game, suspect: int, end: int) -> Iterator[Weighed]:
    """The mends for a wrong number of seats, or a wrong order of the deal."""
    rules = game.log.rules
    budget = Budget(_TABLES_WORK)
    if suspect > _EARLY or not (keyed := budget.chance_of(State.start(rules), game.keys[:suspect])):
        return

    def odds(other: Rules) -> float:
        if other == rules:
            return 0.0
        return budget.chance_of(State.start(other), game.keys[:end]) / keyed

    by_seats = {seats: odds(replace(rules, seats=seats)) for seats in range(1, MAX_SEATS + 1)}
    if fits := [seats for seats in by_seats if by_seats[seats]]:
        yield _WRONG_SEATS * sum(by_seats.values()), _other_seats(game, fits)
    for deal, hole, first in product(DEALS, HOLES, (False, True)):
        if chance := odds(replace(rules, deal=deal, dealer_first=first, hole=hole)):
            text = f"Wrong setting: the deal is {order_words(deal, first, hole)}"
            changes = (deal != rules.deal) + (hole != rules.hole) + (first != rules.dealer_first)
            stated = replace(game.setup.rules, deal=deal, dealer_first=first, hole=hole)
            yield (
                _WRONG_ORDER**changes * chance,
                Option.leading_to(game.with_setup(rules=stated), text),
            )


def _other_seats(game: Game, fits: list[int]) -> Option:
    """Offer each number of seats that fits the keys, as the student can count the players."""
    setup = game.setup
    outcomes = []
    for seats in fits:
        text = rule_in_words("seats", seats)
        if setup.seat > seats:
            text += f", and I am in seat {seats}"
        mended = game.with_setup(
            rules=replace(setup.rules, seats=seats), seat=min(setup.seat, seats)
        )
        outcomes.append(Outcome(mended, text))
    if len(outcomes) == 1:
        return Option.leading_to(mended, f"Wrong setting: {text}")
    return Option("Wrong setting: the number of seats", tuple(outcomes), "How many play?")
