"""The dealer's habits. What the user has not stated is a guess, which the cards may change."""

import math
from collections.abc import Sequence
from dataclasses import replace

from onesuit.blackjack.cards import CARDS_IN_A_SUIT
from onesuit.blackjack.rules import HABITS, Rules
from onesuit.errors import ImpossibleCardError
from onesuit.live.game.value import Game
from onesuit.live.storage.saved_game import Setup
from onesuit.transcript.evidence import candidates
from onesuit.transcript.log import Log
from onesuit.transcript.tally import Refill
from onesuit.transcript.tokens import REFILLS, Token

_MOST_WORK = 400  # A candidate is dropped at a token that costs more, as with many missed cards.
# Under the right rules, the odds against them reach this in at most one game in this many.
_CLEAR_ODDS = 100
_DOUBTFUL = 0.05  # The advice rests on a guess while other habits have this much probability.
_TYPO = 1e-5  # The chance of one given typo. A habit that is less likely is no longer a guess.
_STATED_WRONGLY = 0.05  # The prior odds against a habit that the user has stated.
_WRONG_DECK = 0.02  # The deck is plain to see, so one repeated card is more often a typo.
_NEARER = 0.9  # Between rules that fit alike, those that change least are taken.
_CROWDED = 3  # Seats that can use up one suit in a round.


def differences(rules: Rules, other: Rules) -> set[str]:
    """The habits on which they differ. With a fresh deck, no other habit matters."""
    names = HABITS if rules.reshuffle == other.reshuffle == "discards" else HABITS[:1]
    return {name for name in names if getattr(rules, name) != getattr(other, name)}


def switched(setup: Setup, rules: Rules) -> Setup:
    """A habit that changes here is not one that the user stated."""
    changed = differences(setup.rules, rules)
    return replace(setup, rules=rules, known=tuple(n for n in setup.known if n not in changed))


def replays(game: Game, keys: Sequence[Token], settled: Sequence[str] | None = None) -> list[Log]:
    """`keys` under each candidate that allows them, the game's own rules first.

    With `settled`, only the candidates that agree with the game on its deck and on those habits.
    """
    rules = game.setup.rules
    logs = [game.log.following(keys)]
    for other in candidates(rules)[1:]:
        agrees = other.suits == rules.suits and differences(rules, other).isdisjoint(settled or ())
        if agrees or settled is None:
            logs.append(game.replay(other, keys, _MOST_WORK))
    return [log for log in logs if len(log.tokens) == len(keys)]


def odds(game: Game, other: Log) -> float:
    """Of a replay under other rules, against the game as far as it goes."""
    setup = game.setup
    changed = differences(setup.rules, other.rules)
    prior = _NEARER ** len(changed) * _STATED_WRONGLY ** len(changed & set(setup.known))
    if other.rules.suits != setup.rules.suits:
        prior *= _WRONG_DECK
    return prior * math.exp(min(other.log_chance - game.log.log_chance, 100))


def better_guess(game: Game) -> Rules | None:
    """Habits that let in the refused card, and go against nothing that the user has stated."""
    if not (game.log.refused and isinstance(game.log.refused[1], ImpossibleCardError)):
        return None
    logs = replays(game, game.keys[: len(game.log.tokens) + 1], game.setup.known)
    best = max(logs, key=lambda log: odds(game, log), default=None)
    return best.rules if best and odds(game, best) > _TYPO else None


def clearly_favoured(game: Game) -> Rules | None:
    """Other rules, if the cards clearly favour them. No single card can give such odds."""
    others = {log.rules: odds(game, log) for log in replays(game, game.log.tokens)[1:]}
    return max(others, key=others.__getitem__) if sum(others.values()) > _CLEAR_ODDS else None


def is_guessing(game: Game) -> bool:
    """Whether some habit that can matter is neither stated nor shown by the cards."""
    rules = game.state.rules
    never_runs_out = rules.suits > 1 and rules.cut == CARDS_IN_A_SUIT * rules.suits
    if never_runs_out or not game.state.counted:
        return False
    matter = set(HABITS)
    if rules.suits > 1 or rules.seats < _CROWDED:
        matter.remove("shortfall")
    logs = replays(game, game.log.tokens, game.setup.known)
    against = (log for log in logs if differences(game.setup.rules, log.rules) & matter)
    return sum(odds(game, log) for log in against) > _DOUBTFUL * sum(odds(game, g) for g in logs)


def refills_in_doubt(game: Game) -> dict[Rules, list[Refill]]:
    """The piles that may replace the empty one, if dealers differ, in the order of `REFILLS`.

    Each is under the likeliest rules that give it, with every way that takes those same cards.
    """
    tally = game.state.tally
    if game.waiting or not game.state.counted or (tally.pile.left > 1 and tally.refill is None):
        return {}
    own, *others = replays(game, game.keys, game.setup.known + game.setup.guessed)
    others.sort(key=lambda log: -odds(game, log))
    states = {log.rules: log.state.upcoming() for log in (own, *others)}
    fewest = min(state.surprises for state in states.values())  # Those fit my answers best.
    tallies = {rules: s.tally for rules, s in states.items() if s.surprises == fewest}
    refills = {rules: tally.refill for rules, tally in tallies.items() if tally.refill}
    found: dict[Rules, list[Refill]] = {}
    for source in REFILLS:
        if rules := next((r for r in refills if refills[r].source == source), None):
            likeliest = next(r for r in refills if tallies[r].drawable == tallies[rules].drawable)
            found.setdefault(likeliest, []).append(refills[rules])
    return found if len(found) > 1 and states[own.rules].tally.refill else {}


def letting_the_guess_pass(game: Game) -> Game:
    """Whoever keys on past the question is not asked about those habits again."""
    at_stake = set(game.setup.guessed)
    for rules in refills_in_doubt(game):
        at_stake |= differences(game.setup.rules, rules)
    guessed = tuple(name for name in HABITS if name in at_stake)
    return game if guessed == game.setup.guessed else game.set_up(guessed=guessed)
