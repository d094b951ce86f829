"""Card counting: a system gives each rank a tag, and the count is the sum of the seen cards'."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from onesuit.blackjack.cards import ACE, RANKS, TEN, UNKNOWN_CARD, Cards, copies, one, size
from onesuit.compiling import jitable
from onesuit.errors import OnesuitError

# Ten tags in one integer, laid out as a set of cards is.
Tags: TypeAlias = int

SYSTEMS = {
    #             A  2  3  4  5  6  7  8   9   T
    "hi-lo":     (-1, 1, 1, 1, 1, 1, 0, 0,  0, -1),
    "ko":        (-1, 1, 1, 1, 1, 1, 1, 0,  0, -1),
    "hi-opt-i":  ( 0, 0, 1, 1, 1, 1, 0, 0,  0, -1),
    "hi-opt-ii": ( 0, 1, 1, 2, 2, 1, 1, 0,  0, -2),
    "omega-ii":  ( 0, 1, 1, 2, 2, 2, 1, 0, -1, -2),
    "zen":       (-1, 1, 1, 2, 2, 2, 1, 0,  0, -2),
}  # fmt: skip
_LARGEST_TAG = 9
_CARDS_IN_A_PACK = 52


def count_name(count: str | Sequence[int]) -> str:
    """A system's name, or its ten tags, in the one spelling that files have."""
    is_list = isinstance(count, Iterable) and not isinstance(count, str)
    text = " ".join(map(str, count)) if is_list else str(count)
    words = text.lower().replace("−", "-").replace(",", " ").strip("[]() ").split()
    if "-".join(words) in SYSTEMS:
        return "-".join(words)
    if len(words) != len(RANKS) or not all(re.fullmatch("[+-]?[0-9]", word) for word in words):
        raise OnesuitError(
            f"count must be one of {', '.join(SYSTEMS)}, or ten whole numbers from "
            f"-{_LARGEST_TAG} to {_LARGEST_TAG} for A to T, not {text[:60]!r}."
        )
    return " ".join(str(int(word)) for word in words)


def tags_of(count: str | Sequence[int]) -> Tags:
    name = count_name(count)
    tags = SYSTEMS.get(name) or map(int, name.split())
    return sum((tag + _LARGEST_TAG) * one(card) for card, tag in zip(RANKS, tags, strict=True))


HI_LO_TAGS = tags_of("hi-lo")


@jitable
def tag_of(card: int, tags: Tags = HI_LO_TAGS) -> int:
    return copies(tags, card) - _LARGEST_TAG


@jitable
def running_count(unseen: Cards, tags: Tags = HI_LO_TAGS) -> int:
    """The count of the current deck's seen cards, started so that it ends at 0.

    That is minus the sum over the unseen ones, so reshuffles need no special case. A balanced
    system starts at 0 too.
    """
    count = 0
    for card in range(ACE, TEN + 1):
        count -= tag_of(card, tags) * copies(unseen, card)
    return count


@jitable
def true_count(unseen: Cards, tags: Tags = HI_LO_TAGS) -> int:
    """The running count for each 52 unseen cards, to the nearest whole number."""
    return math.floor(running_count(unseen, tags) * _CARDS_IN_A_PACK / max(1, size(unseen)) + 0.5)


@jitable
def without_hole(unseen: Cards, known_hole: int, among_them: bool) -> Cards:
    """The unseen cards, less the hole card if counting has given it away."""
    return unseen - one(known_hole) if known_hole != UNKNOWN_CARD and among_them else unseen
