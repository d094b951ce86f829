"""Which key of one sequence is which of another: an edit distance, weighed by people's slips."""

from collections.abc import Iterator, Sequence

from onesuit.transcript.tokens import Kind, Token, common_length

Pair = tuple[int | None, int | None]  # An index into each, or None where it has no such key.

_DRIFT = 25  # The most keys by which one is taken to run ahead of the other.
_MOST_CELLS = 60_000
# What each slip costs. They are about equal, and the common ones a little cheaper.
_NO_ACTION = 10
_DOUBLED = 11
_WRONG = 12
_REVERSED = 12
_NO_CARD = 13
_STRAY = 14
_WRONG_KIND = 15


def aligned(keyed: Sequence[Token], meant: Sequence[Token], to_the_end: bool = True) -> list[Pair]:
    """The pairs from their first difference on. Unless `to_the_end`, `meant` may go on further."""
    start = common_length(keyed, meant)
    tail = common_length(keyed[start:][::-1], meant[start:][::-1]) if to_the_end else 0
    rows, columns = len(keyed) - tail, len(meant) - tail
    drift = _DRIFT + abs(rows - columns) if to_the_end else _DRIFT
    pairs: list[Pair] = []
    if to_the_end and (rows - start) * min(columns - start, 2 * drift) > _MOST_CELLS:
        pairs += [(at, None) for at in range(start, rows)]
        pairs += [(None, at) for at in range(start, columns)]
    else:
        pairs += _cheapest(keyed[:rows], meant[:columns], start, drift, to_the_end)
    return pairs + [(rows + n, columns + n) for n in range(tail)]


def _cheapest(
    keyed: Sequence[Token], meant: Sequence[Token], start: int, drift: int, to_the_end: bool
) -> list[Pair]:
    best: dict[tuple[int, int], tuple[int, list[Pair]]] = {(start, start): (0, [])}
    for i in range(start, len(keyed) + 1):
        for j in range(max(start, i - drift), min(len(meant), i + drift) + 1):
            ways = [
                (best[earlier][0] + cost, step)
                for earlier, cost, step in _last_steps(keyed, meant, i, j)
                if earlier in best
            ]
            if ways:
                best[i, j] = min(ways, key=lambda way: way[0])
    if to_the_end:
        i, j = len(keyed), len(meant)
    else:
        i, j = min(best, key=lambda cell: (-cell[0], best[cell][0]))
    pairs: list[Pair] = []
    while step := best[i, j][1]:
        pairs += reversed(step)
        i -= sum(first is not None for first, _ in step)
        j -= sum(second is not None for _, second in step)
    return pairs[::-1]


def _last_steps(
    keyed: Sequence[Token], meant: Sequence[Token], i: int, j: int
) -> Iterator[tuple[tuple[int, int], int, list[Pair]]]:
    """Each way to have used `i` keys and `j` meant ones: where from, its cost, and its pairs."""
    if i and j:
        cost = _WRONG if keyed[i - 1].kind == meant[j - 1].kind else _WRONG_KIND
        yield (i - 1, j - 1), 0 if keyed[i - 1] == meant[j - 1] else cost, [(i - 1, j - 1)]
    if i > 1 and j > 1 and (keyed[i - 2], keyed[i - 1]) == (meant[j - 1], meant[j - 2]):
        yield (i - 2, j - 2), _REVERSED, [(i - 2, j - 2), (i - 1, j - 1)]
    if i:
        doubled = i > 1 and keyed[i - 2] == keyed[i - 1]
        yield (i - 1, j), _DOUBLED if doubled else _STRAY, [(i - 1, None)]
    if j:
        cost = _NO_CARD if meant[j - 1].kind == Kind.CARD else _NO_ACTION
        yield (i, j - 1), cost, [(None, j - 1)]
