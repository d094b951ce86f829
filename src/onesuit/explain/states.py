"""A learner's state in words."""

from collections.abc import Iterable

from onesuit.blackjack.cards import RANKS, card_name
from onesuit.blackjack.counting import SYSTEMS, tag_of
from onesuit.learning.hyperparameters import Hyperparameters

_SPELLED = {"ko": "KO", "hi-opt-i": "Hi-Opt I", "hi-opt-ii": "Hi-Opt II", "omega-ii": "Omega II"}
_PARTS = {
    "hand": "{}",
    "up_card": "up-card {}",
    "dealer": "the dealer's {}",
    "running_count": "running count {}",
    "true_count": "true count {}",
    "unseen": "drawable cards: {}",
    "drawable": "{} cards drawable",
}


def count_title(hyper: Hyperparameters) -> str:
    """Such as "Hi-Lo"."""
    return _SPELLED.get(hyper.count, hyper.count.title() if hyper.count in SYSTEMS else "custom")


def tags_in_words(hyper: Hyperparameters) -> str:
    """Such as "+1 for 2 3 4 5 6, and -1 for A T"."""
    cards: dict[int, list[str]] = {}
    for card in RANKS:
        cards.setdefault(tag_of(card, hyper.tags), []).append(card_name(card))
    parts = [f"{tag:+d} for {' '.join(cards[tag])}" for tag in sorted(cards, reverse=True) if tag]
    return "; ".join(parts) or "0 for every card"


def in_words(columns: Iterable[str], names: Iterable[str]) -> str:
    """A state, from the cells that name it in a learner's file."""
    return ", ".join(map(_part, columns, names))


def _part(column: str, name: str) -> str:
    if column == "can_double":
        return "first action" if name == "yes" else "after a hit"
    if column == "dealer" and " " not in name:  # One card, not a hand such as "hard 20".
        column = "up_card"
    if column == "unseen":
        name = name.strip("[]") or "none"
    return _PARTS[column].format(f"{int(name):+d}" if column.endswith("count") else name)
