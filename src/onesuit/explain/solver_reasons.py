"""The solver's working: for points, and for the grade."""

from onesuit.agents.solvers import GradeAgent, standing
from onesuit.document import Document, Section
from onesuit.explain.numbers import fraction, signed, weighted_sum
from onesuit.explain.phrases import DOING, a_card, counted_cards, runner_up, situation
from onesuit.game.cards import card_name, card_names
from onesuit.game.charts import ALL_BASIC, SeatCharts, make_chart
from onesuit.game.deal import MAX_SEATS
from onesuit.game.grading import GRADES, WIDEST_GAPS
from onesuit.game.hands import BEST_TOTAL, DEALER_STANDS, add_card, hand_name, is_bust, outcome
from onesuit.game.observation import Observation, by_chart
from onesuit.game.pile import DISCARDS, FACE_UP, FINISHED, NEW_DECK, next_pile
from onesuit.game.rules import Rules, house_of
from onesuit.solver.payoff import Value
from onesuit.solver.solve import Solution, solve
from onesuit.table.table import Table

_ALWAYS_STANDS = (make_chart(lambda _hand, _up_card: "S"),) * MAX_SEATS
_SAME_GRADE = 1e-9
_BIG_SHOE = 8  # Suits.


def explain_exact(seen: Observation, later_seats: SeatCharts) -> Document:
    solution = solve(seen, later_seats)
    points = {action: value.points for action, value in solution.values.items()}
    best, second = solution.action, runner_up(points, solution.action)
    hole = seen.position.known_hole
    clue = f"counting shows that the hole card is {a_card(hole)}, and " if hole else ""
    lead = (
        f"With {situation(seen)}, I {best}, because {clue}over all the ways the unseen cards can "
        f"fall, {DOING[best]} earns {signed(points[best], 2)} points on average and "
        f"{DOING[second]} {signed(points[second], 2)}."
    )
    sections = [_cards(seen, solution), _standing(seen, solution), _drawing(seen, solution)]
    if influences := _influences(seen, solution, later_seats):
        sections.append(Section("What else matters", influences))
    return Document(lead, [*sections, _against_basic(seen, solution)])


def explain_grade(agent: GradeAgent, seen: Observation) -> Document:
    solution, for_points = agent.solution(seen), explain_exact(seen, agent.later_seats)
    if solution is None:
        why = "The other seats' scores are not keyed, so I play for points."
        return Document(for_points.lead, [Section("The grade", [why]), *for_points.sections])
    chosen = solution.values[solution.action]
    rival = max(expected_grade(v) for v in solution.values.values() if v is not chosen)
    reason = f"that gives the best expected grade, {expected_grade(chosen):.2f}"
    if expected_grade(chosen) <= rival + _SAME_GRADE:
        reason = "no action earns a clearly better grade, and points break the tie"
    lead = (
        f"I am {standing(seen)}, and with {situation(seen)}, I {solution.action}, because "
        f"{reason}; my chance of {GRADES[0]} is then {chosen.top_band:.1%}."
    )
    rows = [
        [action, *(f"{p:.2%}" for p in band_chances(value)), f"{expected_grade(value):.3f}"]
        + [signed(value.points)]
        for action, value in solution.values.items()
    ]
    method = (
        "These chances are approximate. My cards and the dealer's are summed one by one, but later "
        "seats draw as if from an endless deck, and the rounds to come are a normal distribution."
        if seen.rounds_left
        else "This is the last round, so the chances are summed card by card."
        if solution.exact
        else "These chances are an estimate: the sum over every card is too large or too uncertain."
    )
    bands = Section(
        "The chance of each grade",
        [
            f"Scores: {' '.join(f'{score:+d}' for score in seen.scores)}. I am seat {seen.seat}. A "
            f"final gap up to {WIDEST_GAPS[0]} earns {GRADES[0]}, and up to {WIDEST_GAPS[1]} earns "
            f"{GRADES[1]}."
        ],
        [["action", *map(str, GRADES), "grade", "points"], *rows],
        [f"{method} Where grades are nearly equal, points decide."],
    )
    verdict = agent.choose(seen).note or "The action is the same."
    aside = "The sums below play on for points after a hit, so that value can differ from above."
    cards, standing_sum, drawing_sum, *_ = for_points.sections
    points = Section("For points alone", [verdict, aside])
    return Document(lead, [bands, points, cards, standing_sum, drawing_sum])


def band_chances(value: Value) -> tuple[float, float, float]:
    return value.top_band, value.middle_band, max(0.0, 1 - value.top_band - value.middle_band)


def expected_grade(value: Value) -> float:
    return sum(grade * chance for grade, chance in zip(GRADES, band_chances(value), strict=True))


def bust_chance(seen: Observation, solution: Solution) -> float:
    return sum(
        p for card, p in solution.next_card.items() if is_bust(add_card(seen.position.hand, card))
    )


def _cards(seen: Observation, solution: Solution) -> Section:
    odds = ", ".join(f"{card_name(card)} ({fraction(p)})" for card, p in seen.hole_odds.items())
    lines = [
        f"Unseen in this deck: {counted_cards(seen.deck.unseen)}. Left to draw: {seen.pile}.",
        "The dealer has no hole card, and draws a second card after the last seat."
        if not seen.hole_odds
        else f"The hole card must be {a_card(hole)}."
        if (hole := seen.position.known_hole)
        else f"The chance of each hole card: {odds}.",
    ]
    if not seen.counted:
        size = house_of(seen.rules).deck_size
        lines.insert(0, f"Without a count I assume {size} fresh cards, less those on the table.")
    if not solution.exact:
        lines.append("All this is an estimate.")
    return Section("The cards", lines)


def _standing(seen: Observation, solution: Solution) -> Section:
    ends = [
        (total, chance, outcome(seen.position.hand, total))
        for total, chance in enumerate(solution.dealer_totals, DEALER_STANDS)
        if chance > 0
    ]
    rows = [
        [str(total) if total <= BEST_TOTAL else "bust", fraction(chance), f"{result:+d}"]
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
    header = ["card", "chance", "I have", *(f"worth, {action}" for action in solution.after_card)]
    note = "After a hit I go on with the better of standing and hitting."
    return Section("If I take a card", [note], [header, *rows], sums)


def _influences(seen: Observation, solution: Solution, later_seats: SeatCharts) -> list[str]:
    if not solution.met_reshuffle:
        return ["The pile does not run out in this sum, so later seats change nothing for me."]
    source = _next_piles(seen)
    lines = [f"The pile can run out in this round. The next cards then come from {source}."]
    alone = solve(seen, _ALWAYS_STANDS).values[solution.action].points
    if abs(alone - solution.values[solution.action].points) > 1e-9:
        lines.append(
            "Later seats draw before the dealer, which moves that reshuffle. If they all stood, "
            f"{DOING[solution.action]} would be worth {signed(alone)}."
        )
    return lines


def _next_piles(seen: Observation) -> str:
    house, discards = house_of(seen.rules), seen.deck.discards
    busts = "any hand that busts" if house.clears_busts else ""
    words = {
        DISCARDS: " and ".join(filter(None, [f"the {discards} discards" * (discards > 0), busts])),
        NEW_DECK: "a whole new deck",
        FINISHED: "the hands that have finished, and otherwise all the face-up cards",
        FACE_UP: "all the face-up cards",
    }
    first, last = (next_pile(house, has, True) for has in (bool(words[DISCARDS]), False))
    return words[first] if first == last else f"{words[first]}, and after that from {words[last]}"


def _against_basic(seen: Observation, solution: Solution) -> Section:
    basic = by_chart(seen)
    if basic == solution.action:
        return Section("Basic strategy", [f"The chart says {basic} too."])
    shoe = Rules(
        seats=1, suits=max(_BIG_SHOE, seen.rules.suits), hit_soft_17=seen.rules.hit_soft_17
    )
    typical = Table.from_position(shoe, card_names(seen.cards), card_name(seen.up_card)).observe()
    usual = solve(typical, ALL_BASIC)
    cost = solution.values[solution.action].points - solution.values[basic].points
    reason = (
        f"It assumes a big, full deck, where one card busts me {bust_chance(typical, usual):.0%} "
        f"of the time and the dealer busts {usual.dealer_totals[-1]:.0%}. With the cards that are "
        f"left, those are {bust_chance(seen, solution):.0%} and {solution.dealer_totals[-1]:.0%}."
    )
    if usual.action == solution.action:
        reason = "It sees only the total. For these very cards, even a full deck goes against it."
    return Section(
        "Basic strategy", [f"The chart says {basic}, which costs {cost:.2g} here. {reason}"]
    )
