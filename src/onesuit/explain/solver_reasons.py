"""The solver's working, when it plays for points."""

from dataclasses import replace

from onesuit.blackjack.cards import card_name, card_names, size
from onesuit.blackjack.charts import ALL_BASIC, SeatCharts, make_chart
from onesuit.blackjack.deal import MAX_SEATS
from onesuit.blackjack.hands import BEST_TOTAL, DEALER_STANDS, add_card, hand_name, is_bust, outcome
from onesuit.blackjack.observation import Observation, by_chart
from onesuit.blackjack.pile import DISCARDS, FACE_UP, FINISHED, NEW_DECK, next_pile
from onesuit.blackjack.rules import Rules, house_of
from onesuit.document import Document, Section
from onesuit.explain.wording import (
    DOING,
    a_card,
    counted_cards,
    digits_apart,
    fraction,
    runner_up,
    signed,
    situation,
    tie_break,
    weighted_sum,
)
from onesuit.solver.payoff import TIE
from onesuit.solver.solve import Solution, solve
from onesuit.transcript.table import Table
from onesuit.transcript.wording import signed as signed_whole

_ALWAYS_STANDS = (make_chart(lambda _hand, _up_card: "S"),) * MAX_SEATS
_SHOE = 24  # Suits: the six packs that printed charts are made for.


def explain_exact(seen: Observation, later_seats: SeatCharts) -> Document:
    solution = solve(seen, later_seats)
    sections = working(seen, solution)
    if influences := _influences(seen, solution, later_seats):
        sections.append(Section("What else matters", influences))
    return Document(_lead(seen, solution), [*sections, _against_basic(seen, solution)])


def working(seen: Observation, solution: Solution) -> list[Section]:
    """The cards, and the sum behind each action's points."""
    return [_cards(seen, solution), _standing(seen, solution), _drawing(seen, solution)]


def points_compared(solution: Solution, action: str, other: str) -> str:
    mine = solution.values[action].points
    theirs = solution.values[other].points
    if abs(mine - theirs) <= TIE:
        return f"{DOING[action]} and {DOING[other]} both earn {signed(mine, 2)} points on average"
    digits = digits_apart(mine, theirs, 2)
    return (
        f"{DOING[action]} earns {signed(mine, digits)} points on average and "
        f"{DOING[other]} {signed(theirs, digits)}"
    )


def _lead(seen: Observation, solution: Solution) -> str:
    points = {action: value.points for action, value in solution.values.items()}
    best = solution.action
    second = runner_up(points, solution.action)
    hole = seen.position.known_hole if seen.belief.complete else 0
    clue = f"counting shows that the hole card is {a_card(hole)}, and " if hole else ""
    basis = "over all the ways the unseen cards can fall" if solution.exact else "by my estimate"
    tie = f"; {tie_break(best, second)}" if points[best] - points[second] <= TIE else ""
    return (
        f"With {situation(seen)}, I {best}, because {clue}{basis}, "
        f"{points_compared(solution, best, second)}{tie}."
    )


def _cards(seen: Observation, solution: Solution) -> Section:
    lines = [_unseen(seen), _hole(seen)]
    if not seen.counted:
        cards = house_of(seen.rules).deck_size
        lines.insert(0, f"Without a count I assume {cards} fresh cards, less those on the table.")
    if not solution.exact:
        lines.append("All this is an estimate.")
    return Section("The cards", lines)


def _unseen(seen: Observation) -> str:
    if seen.deck.unseen == 0:
        return "I have seen every card of this deck, and the pile is empty."
    hidden = size(seen.deck.unseen) - seen.pile
    dealt = "one card was dealt unseen" if hidden == 1 else f"{hidden} cards were dealt unseen"
    if not hidden:
        where = "That is the whole pile"
    else:
        where = f"The pile {f'holds {seen.pile} of them' if seen.pile else 'is empty'}, and {dealt}"
    return f"Unseen in this deck: {counted_cards(seen.deck.unseen)}. {where}."


def _hole(seen: Observation) -> str:
    if not seen.hole_odds:
        return "The dealer has no hole card, and draws a second card after the last seat."
    if (hole := seen.position.known_hole) and seen.belief.complete:
        return f"The hole card must be {a_card(hole)}."
    odds = ", ".join(f"{card_name(card)} ({fraction(p)})" for card, p in seen.hole_odds.items())
    return f"The hole card is one of these, each with its chance: {odds}."


def _standing(seen: Observation, solution: Solution) -> Section:
    ends = [
        (total, chance, outcome(seen.position.hand, total))
        for total, chance in enumerate(solution.dealer_totals, DEALER_STANDS)
        if chance > 0
    ]
    rows = [
        [str(total) if total <= BEST_TOTAL else "bust", fraction(chance), signed_whole(result)]
        for total, chance, result in ends
    ]
    return Section(
        "If I stand",
        table=[["the dealer ends on", "chance", "I score"], *rows],
        closing=[weighted_sum("stand", [(chance, result) for _, chance, result in ends])],
    )


def _drawing(seen: Observation, solution: Solution) -> Section:
    rows = []
    for card, chance in solution.next_card.items():
        hand = add_card(seen.position.hand, card)
        worth = [fraction(values[card]) for values in solution.after_card.values()]
        name = "bust" if is_bust(hand) else hand_name(hand)
        rows.append([card_name(card), fraction(chance), name, *worth])
    sums = [
        weighted_sum(action, [(p, values[card]) for card, p in solution.next_card.items()])
        for action, values in solution.after_card.items()
    ]
    header = ["card", "chance", "I have", *(f"after a {action}" for action in solution.after_card)]
    note = (
        "Each row ends with the points that I then expect. After a hit I go on with the better "
        "of standing and hitting."
    )
    if seen.pile == 0:
        note = f"The pile is empty, so my card comes from the next one. {note}"
    if seen.can_double:
        note += " After a double I must stand, at twice the stake."
    return Section("If I take a card", [note], [header, *rows], sums)


def _influences(seen: Observation, solution: Solution, later_seats: SeatCharts) -> list[str]:
    if not solution.met_reshuffle:
        settled = "With best play the pile does not run out before my result is settled."
        if any(seen.hands[seen.seat :]):
            settled += " So the later seats' draws leave my chances as they are."
        return [settled] if solution.exact else []
    lines = [f"The pile can run out in this round. The next cards then come {_next_piles(seen)}."]
    if solution.exact and any(seen.hands[seen.seat :]):
        alone = signed(solve(seen, _ALWAYS_STANDS).values[solution.action].points)
        if alone != (really := signed(solution.values[solution.action].points)):
            lines.append(
                "Later seats draw before the dealer, which changes the pile that the dealer draws "
                f"from. If they all stood, {DOING[solution.action]} would be worth {alone}, "
                f"not {really}."
            )
    return lines


def _next_piles(seen: Observation) -> str:
    house = house_of(seen.rules)
    count = seen.deck.discards
    discards = []
    if count > 0:
        discards.append("the one discard" if count == 1 else f"the {count} discards")
    if house.clears_busts:
        discards.append("any hand that has bust by then")
    words = {
        DISCARDS: " and ".join(discards),
        NEW_DECK: "a whole new deck",
        FINISHED: "the hands that have finished or, with none left, from all the face-up cards",
        FACE_UP: "all the face-up cards",
    }
    first, last = (next_pile(house, has, True) for has in (bool(discards), False))
    if first == last:
        return f"from {words[first]}"
    return f"from {words[first]}. If that is not enough, they come from {words[last]}"


def _against_basic(seen: Observation, solution: Solution) -> Section:
    basic = by_chart(seen)
    mine = solution.action
    cost = solution.values[mine].points - solution.values[basic].points
    if basic == mine:
        verdict = f"The chart says {basic} too."
    elif cost <= TIE:
        verdict = f"The chart says {basic}, which is worth the same here."
    else:
        shown = f"{cost:.{digits_apart(cost, 0, 2)}f}"
        verdict = f"The chart says {basic}, which costs {shown} points here."
        verdict += f" {_why_the_chart_differs(seen, solution, basic)}"
    return Section("Basic strategy", [verdict])


def _why_the_chart_differs(seen: Observation, solution: Solution, basic: str) -> str:
    shoe = Rules(seats=1, suits=max(_SHOE, seen.rules.suits), hit_soft_17=seen.rules.hit_soft_17)
    fresh = Table.from_position(shoe, card_names(seen.cards), card_name(seen.up_card)).observe()
    usual = solve(replace(fresh, may_double=seen.may_double), ALL_BASIC)
    if usual.values[solution.action].points > usual.values[basic].points:
        return (
            "It sees only the total, not the cards that make it, and is the same for every table. "
            "With these very cards and rules, it would be wrong even with a big, full deck."
        )
    there = f"the dealer busts {usual.dealer_totals[-1]:.0%}"
    here = solution.dealer_totals[-1]
    if bust := _bust_chance(seen, usual):
        odds = (
            f"one card busts me {bust:.0%} of the time and {there}. With the cards that are left, "
            f"those are {_bust_chance(seen, solution):.0%} and {here:.0%}."
        )
    else:
        odds = f"{there} of the time. With the cards that are left, that is {here:.0%}."
    if seen.position.known_hole:
        odds += " The chart also ignores the hole card, which I know."
    return (
        f"It assumes a big, full deck, where {points_compared(usual, basic, solution.action)}. "
        f"There {odds}"
    )


def _bust_chance(seen: Observation, solution: Solution) -> float:
    hand = seen.position.hand
    return sum(p for card, p in solution.next_card.items() if is_bust(add_card(hand, card)))
