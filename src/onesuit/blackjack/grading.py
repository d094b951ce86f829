"""The class's grade, which follows the gap to the table's best score."""

from collections.abc import Sequence

GRADES = (25, 20, 15)
WIDEST_GAPS = (10, 15)  # The widest gap that still earns each grade but the last.


def gap(scores: Sequence[int], seat: int) -> int:
    """How far the seat, from 0, is behind the best score."""
    return max(scores) - scores[seat]


def band(behind: int) -> int:
    """The place in `GRADES` that a gap earns."""
    return sum(behind > widest for widest in WIDEST_GAPS)


def grade(behind: int) -> int:
    return GRADES[band(behind)]
