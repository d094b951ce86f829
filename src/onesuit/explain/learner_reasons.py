"""What the learners' reasons share: the sentence to say aloud, and the count."""

from onesuit.agents.learners import LENDERS
from onesuit.blackjack.cards import RANKS, Cards, gather, size, spread
from onesuit.blackjack.counting import HI_LO_TAGS, Tags, running_count, tag_of, true_count
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import ACTIONS
from onesuit.document import Section
from onesuit.explain.wording import (
    DOING,
    counted_cards,
    digits_apart,
    runner_up,
    signed,
    situation,
    tie_break,
)
from onesuit.learning.learner import NOWHERE, OWN_ROW, Reading


def tagged(cards: Cards, tag: int, tags: Tags = HI_LO_TAGS) -> Cards:
    """Those of the cards that have this tag."""
    return gather(card for card in spread(cards) if tag_of(card, tags) == tag)


def count_section(
    deck: Cards, unseen: Cards, with_true_count: bool = False, tags: Tags = HI_LO_TAGS
) -> Section:
    used = sorted({tag_of(card, tags) for card in RANKS}, reverse=True)
    by_tag = {tag: tagged(deck - unseen, tag, tags) for tag in used}
    rows = [[f"{tag:+d}", counted_cards(c), f"{tag * size(c):+d}"] for tag, c in by_tag.items()]
    result = f"The running count is {running_count(unseen, tags):+d}."
    if start := running_count(deck, tags):
        result = f"These tags do not balance, so the count starts at {start:+d}. {result}"
    if with_true_count:
        result += (
            f" The true count is that × 52 / {max(1, size(unseen))}, the number of unseen cards, "
            f"which rounds to {true_count(unseen, tags):+d}."
        )
    return Section(
        "The count", table=[["each counts", "seen in this deck", "sum"], *rows], closing=[result]
    )


def lead_for(seen: Observation, detail: str, holder: str, reading: Reading) -> str:
    """It never calls a value learned that is borrowed, or that is still the 0 it started as."""
    values = dict(zip(ACTIONS, reading.values, strict=False))
    best = ACTIONS[reading.action]
    start = f"With {situation(seen)}{detail}, I {best}"
    if reading.source == NOWHERE:
        return (
            f"{start}, only because {holder} has learned nothing here that tells the actions "
            "apart. At the table, the basic chart's action is shown in its place."
        )
    untried = [action for action, n in zip(ACTIONS, reading.visits, strict=False) if n == 0]
    rival = runner_up(values, best)
    tied = values[best] == values[rival]
    digits = 2 if tied else min(4, digits_apart(values[best], values[rival], 2))
    compared = ", and ".join(
        f"{DOING[action]} was never tried and so still has its starting value, 0"
        if action in untried
        else f"{DOING[action]} is worth about {signed(values[action], digits)} points"
        for action in (best, rival)
    )
    if tied:
        compared += f"; {tie_break(best, rival)}"
    if reading.source != OWN_ROW:
        return (
            f"{start}. {holder.capitalize()} has too little to go on here, so I borrow its "
            f"average for {LENDERS[reading.source]}. There, {compared}."
        )
    how = f"in {holder}" if untried else f"{holder} has learned that here"
    return f"{start}, because {how} {compared}."
