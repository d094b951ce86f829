"""A review as the page gets it. Importing this loads no compiled code."""

from dataclasses import dataclass

from onesuit.document import Section


@dataclass(frozen=True)
class PlottedDocument:
    """A `Document`, and the scores for a plot that the page draws itself."""

    lead: str
    sections: list[Section]
    history: list[list[int]]  # Every seat's score at the start, and after each round.
    seat: int
    mine: bool  # Whether that seat is the user's own.
