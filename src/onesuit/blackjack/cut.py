"""Whether games are long enough to reach the cut card. If not, the cut changes nothing."""

import math

from onesuit.blackjack.rules import Rules, house_of
from onesuit.errors import warn

_FEWEST_CARDS_A_HAND = 2
_MANY_CARDS_A_HAND = 3  # Sensible play takes about 2.8, give or take 1.


def misses_cut(rules: Rules, rounds: int) -> bool:
    """Whether most games deal their last round before the cut card has come out."""
    return rules.cut > 0 and _MANY_CARDS_A_HAND * _hands(rules, rounds) <= _above_cut(rules)


def rounds_for_cut(rules: Rules) -> int:
    """A length in which every game gets down to the cut card, however its hands are played."""
    return _above_cut(rules) // (_FEWEST_CARDS_A_HAND * (rules.seats + 1)) + 2


def warn_of_missed_cut(rules: Rules, rounds: int) -> None:
    if not misses_cut(rules, rounds):
        return
    hands = _hands(rules, rounds)
    most_cards = _MANY_CARDS_A_HAND * hands + 3 * math.sqrt(hands)  # Three deviations more.
    if most_cards <= _above_cut(rules):
        effect = f"never reach the cut at {rules.cut}, so it changes nothing"
    else:
        effect = f"seldom reach the cut at {rules.cut}, so it changes little"
    length = "one round" if rounds == 1 else f"{rounds} rounds"
    message = f"Games of {length} {effect}. With --rounds {rounds_for_cut(rules)} they would."
    warn(message, stacklevel=3)


def _hands(rules: Rules, rounds: int) -> int:
    """How many hands come before a game's last deal, the dealer's too."""
    return (rounds - 1) * (rules.seats + 1)


def _above_cut(rules: Rules) -> int:
    return house_of(rules).deck_size - rules.cut
