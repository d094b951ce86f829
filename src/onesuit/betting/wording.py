"""A bankroll's result in words and tables."""

import math

from onesuit.betting.ledger import (
    GRIFFIN,
    RISK,
    STRETCH,
    AtCount,
    BettingResult,
    Terms,
    correlation,
)
from onesuit.blackjack.cards import CARDS_IN_A_SUIT, RANKS
from onesuit.blackjack.counting import tag_of, tags_of
from onesuit.blackjack.rules import PACK
from onesuit.document import Document, Section
from onesuit.explain.wording import count_title, signed, with_interval
from onesuit.simulation.statistics import Z95
from onesuit.transcript.wording import signed as signed_whole

_ROUNDS_TO_SETTLE = 1_000_000


def document_of(result: BettingResult) -> Document:
    lead = f"{_verdict(result)} {_reason(result)}"
    if result.interrupted:
        lead += " The run was stopped early."
    sections = [_winnings(result), _count_found(result), _worth(result), _swings(result)]
    return Document(lead, sections)


def _rivals_count(terms: Terms) -> str:
    return count_title(terms.count, otherwise="your tags")


def bettor_titles(terms: Terms) -> dict[str, str]:
    return {"learned": "learned", "count": f"by {_rivals_count(terms)}", "flat": "flat"}


def conditions(terms: Terms) -> str:
    parts = [
        f"{CARDS_IN_A_SUIT * terms.suits} cards cut at {terms.cut}",
        f"a natural pays {terms.natural}",
        f"bets from 1 to {terms.spread}" if terms.spread > 1 else "bets of 1",
    ]
    if not terms.double:
        parts.append("no doubling")
    if terms.hit_soft_17:
        parts.append("the dealer hits soft 17")
    return ", ".join(parts)


def _verdict(result: BettingResult) -> str:
    amount = f"{abs(result.ev_per_round):.4f} ± {result.ci95:.4f} smallest bets a round"
    if result.ev_per_round > result.ci95:
        return f"The AI beats the dealer here, by {amount}."
    if result.ev_per_round < -result.ci95:
        return f"The AI does not beat the dealer here: it loses {amount}."
    return (
        "These rounds cannot tell whether the AI beats the dealer here: it makes "
        f"{with_interval(result.ev_per_round, result.ci95)} smallest bets a round."
    )


def _reason(result: BettingResult) -> str:
    terms = result.terms
    if terms.spread == 1:
        return "With a spread of 1 it can never raise its bet."
    if result.episodes and result.rounds == result.shoes:
        return "The deck is shuffled before every deal, so there is nothing to count."
    raised = (result.mean_bet - 1) / (terms.spread - 1)
    text = f"It bets {terms.spread} in {raised:.0%} of the rounds, and 1 in the others."
    if result.ev_per_round > result.ci95:
        return text
    if result.episodes < _ROUNDS_TO_SETTLE:
        return f"{text} Its weights take millions of rounds to settle: try more --episodes."
    if terms.natural != "3:2":
        text += f" A natural that pays only {terms.natural} leaves fewer rounds worth raising."
    if terms.suits > PACK:
        text += " In a bigger deck, each card that has gone changes the odds less."
    return text


def _winnings(result: BettingResult) -> Section:
    terms = result.terms
    titles = bettor_titles(terms)
    rows = [
        [titles[name], with_interval(each.ev_per_round, each.ci95), f"{each.mean_bet:.2f}"]
        for name, each in result.bettors.items()
    ]
    setting = (
        f"Alone at the table: {conditions(terms)}. The hands are played by {terms.agent}. The "
        f"bettor learned from {result.episodes:,} rounds, and is judged on {result.rounds:,} "
        "others. ± is a 95% interval, over whole shoes."
    )
    if result.count_threshold is None:
        rival = "never rise, as that never paid"
    else:
        rival = f"rise from a true count of {signed_whole(result.count_threshold)}, which paid best"
    lead = (
        f"Bets {titles['count']} {rival} in the rounds that the AI learned from. On the same "
        f"cards, the AI's lead over them is {with_interval(result.lead, result.lead_ci95)}."
    )
    return Section("Winnings", [setting], [["bets", "a round", "mean bet"], *rows], [lead])


def _count_found(result: BettingResult) -> Section:
    title = "The count that it found"
    if result.correlation is None:
        return Section(title, ["None: it never saw the unseen cards differ from a full deck."])
    terms = result.terms
    counts = {"Hi-Lo": tags_of("hi-lo"), _rivals_count(terms): tags_of(terms.count)}
    columns = {name: [tag_of(card, tags) for card in RANKS] for name, tags in counts.items()}
    rows = [["card", "found", "Griffin", *columns]]
    for place, (card, found) in enumerate(result.removal.items()):
        tags = [signed_whole(column[place]) for column in columns.values()]
        rows.append([card, signed(found, 2), signed(GRIFFIN[place], 2), *tags])
    meaning = (
        "What one card out of a full deck adds to the next round's worth, in percent. "
        "It was told no count: these come from the points that it won and lost."
    )
    credit = (
        f"Its correlation with Griffin's figures is {result.correlation:.2f}, and Hi-Lo's is "
        f"{correlation(columns['Hi-Lo'], GRIFFIN):.2f}. They are from Peter Griffin's The Theory "
        "of Blackjack, for one pack with splits and a 3:2 natural, so compare only the shape."
    )
    return Section(title, [meaning], rows, [credit])


def _worth(result: BettingResult) -> Section:
    name = _rivals_count(result.terms)
    header = ["true count", "rounds", "a bet of 1 wins", "mean learned bet"]
    rows = [
        [
            _count_label(row, is_lowest=row is result.by_true_count[0]),
            f"{row.share:.1%}",
            with_interval(row.flat_ev_per_round, row.flat_ci95),
            f"{row.mean_bet:.1f}",
        ]
        for row in result.by_true_count
    ]
    meaning = f"The true count is the running count by {name} for each 52 unseen cards."
    return Section("A round's worth by true count", [meaning], [header, *rows])


def _count_label(row: AtCount, is_lowest: bool) -> str:
    if not row.and_beyond:
        return signed_whole(row.true_count)
    return f"{signed_whole(row.true_count)} or {'less' if is_lowest else 'more'}"


def _swings(result: BettingResult) -> Section:
    bankroll = result.terms.bankroll
    titles = bettor_titles(result.terms)
    header = ["bets", "deviation a round", "end behind", f"lose {bankroll:,}"]
    rows = [
        [titles[name], f"{each.deviation:.2f}", f"{each.behind:.1%}", f"{each.ruined:.1%}"]
        for name, each in result.bettors.items()
    ]
    stretches = result.rounds // STRETCH
    widest = Z95 * math.sqrt(0.25 / stretches)  # A share's interval is widest at a half.
    meaning = (
        f"The shares are of the stretches of {STRETCH:,} rounds, {stretches:,} in all, and each "
        f"is ± {widest:.1%} at most. A stretch loses a bankroll of {bankroll:,} smallest bets if "
        "it is ever that far down."
    )
    caution = (
        "This is a simulation, with no split, surrender or insurance. It is not advice on gambling."
    )
    closing = [caution]
    if result.safe_bankroll:
        safe = f"A bankroll of {result.safe_bankroll:,} smallest bets keeps the learned bets' risk"
        closing.insert(0, f"{safe} of ever losing it under {RISK:.0%}, however long they play.")
    return Section("The swings", [meaning], [header, *rows], closing)
