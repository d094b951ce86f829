"""A Q-table's states in words that a person can read in a spreadsheet, and back."""

from collections.abc import Sequence
from functools import cache, lru_cache

from onesuit.blackjack.cards import ONE_SUIT, RANKS, TEN, card_name, card_names, copies, gather
from onesuit.blackjack.charts import HANDS, cell
from onesuit.blackjack.features import (
    ALL_STAGES,
    COLUMNS,
    COMPOSITION,
    COUNT_LIMIT,
    TOTAL,
    cell_count,
    composition_number,
)
from onesuit.blackjack.hands import hand_name
from onesuit.errors import OnesuitError
from onesuit.files.sheets import without_zero_decimal

_DEALERS = [*map(card_name, RANKS), *map(hand_name, HANDS)]
_SPELLINGS = {"true": "yes", "false": "no", "10": "t"}
LINEAR_COLUMNS = ("hand", "can_double", "dealer", "drawable")


def state_columns(features: int, tells_first: bool = True) -> list[str]:
    rest = ["up_card", *COLUMNS[features][len(COLUMNS[TOTAL]) :]]
    rest = ["dealer", "unseen"] if features == COMPOSITION else rest
    return ["hand", "can_double", *rest] if tells_first else ["hand", *rest]


def state_names(features: int, state: int, tells_first: bool = True) -> tuple[str, ...]:
    detail, at = divmod(state, cell_count(features))
    hand, can_double, dealer = _cell_names(features)[at]
    names = (hand, can_double, dealer) if tells_first else (hand, dealer)
    return names if features == TOTAL else (*names, _detail_names(features)[detail])


def state_named(features: int, names: Sequence[str], tells_first: bool = True) -> int:
    """The inverse of `state_names`, in any letter case and with any spacing."""
    names = names if tells_first else [names[0], "no", *names[1:]]
    state = cell_named(features, names[:3])
    if features != TOTAL:
        state += cell_count(features) * _number(features, (names[3],), is_detail=True)
    return state


def cell_named(features: int, names: Sequence[str]) -> int:
    return _number(features, tuple(names), is_detail=False)


def linear_names(row: int) -> tuple[str, ...]:
    stage, at = divmod(row, cell_count(COMPOSITION))
    return *_cell_names(COMPOSITION)[at], ALL_STAGES[stage]


@cache
def _cell_names(features: int) -> dict[int, tuple[str, ...]]:
    dealers = _DEALERS if features == COMPOSITION else _DEALERS[:TEN]
    return {
        cell(hand, can_double, slot): (hand_name(hand), "yes" if can_double else "no", dealer)
        for slot, dealer in enumerate(dealers, 1)
        for hand in HANDS
        for can_double in (False, True)
    }


@cache
def _detail_names(features: int) -> dict[int, str]:
    if features != COMPOSITION:
        return {slot: str(slot - COUNT_LIMIT) for slot in range(2 * COUNT_LIMIT + 1)}
    subsets: list[list[int]] = [[]]
    for card in RANKS:
        subsets = [s + [card] * n for s in subsets for n in range(copies(ONE_SUIT, card) + 1)]
    # The brackets stop a spreadsheet from taking "2 3" for a number or a date.
    return {composition_number(gather(cards)): f"[{card_names(cards)}]" for cards in subsets}


@lru_cache(maxsize=1 << 14)
def _number(features: int, names: tuple[str, ...], is_detail: bool) -> int:
    number = _numbers(features, is_detail).get(_plain(names))
    if number is None:
        columns = state_columns(features)[3:] if is_detail else state_columns(features)[:3]
        shown = ", ".join(f"{c} {n[:40]!r}" for c, n in zip(columns, names, strict=True))
        raise OnesuitError(f"there is no state with {shown}.")
    return number


@cache
def _numbers(features: int, is_detail: bool) -> dict[tuple[str, ...], int]:
    if is_detail:
        return {_plain((name,)): number for number, name in _detail_names(features).items()}
    return {_plain(names): number for number, names in _cell_names(features).items()}


def _plain(names: tuple[str, ...]) -> tuple[str, ...]:
    squeezed = ("".join(name.lower().replace("−", "-").split()).lstrip("+") for name in names)
    return tuple(_SPELLINGS.get(name, name) for name in map(without_zero_decimal, squeezed))
