"""The working behind a solution, for explanations."""

from dataclasses import dataclass

from onesuit.compiling import kernel
from onesuit.game.cards import RANKS
from onesuit.game.charts import SeatCharts
from onesuit.game.observation import Observation
from onesuit.solver.later_seats import endings
from onesuit.solver.memo import Row
from onesuit.solver.player import follow
from onesuit.solver.search import DEALER_TOTALS, Search, Value, turn_ends
from onesuit.solver.solve import Solution, search_afresh, thread_search


@dataclass(frozen=True)
class Working(Solution):
    met_reshuffle: bool  # Whether the pile runs out on any line of play.
    next_card: dict[int, float]  # The chance of each card, if I take one.
    after_card: dict[str, dict[int, float]]  # The points from hit and double, given that card.
    dealer_totals: list[float]  # The chance of 17 to 21 and of a bust, if I stand.


def work_out(seen: Observation, later_seats: SeatCharts) -> Working:
    solution, search = search_afresh(seen, later_seats), thread_search()
    met_reshuffle, next_card = bool(search.met_reshuffle), _next_card(search)
    after_card = {
        name: {
            card: Value(*search.after_card[card, action].tolist()).points / chance
            for card, chance in next_card.items()
        }
        for action, name in enumerate(seen.legal_actions)
        if name != "stand"
    }
    return Working(
        **vars(solution),
        met_reshuffle=met_reshuffle,
        next_card=next_card,
        after_card=after_card,
        dealer_totals=_dealer_totals(search),
    )


def _next_card(search: Search) -> dict[int, float]:
    chances = {}
    for card in RANKS:
        search.drawn[0] = card
        scenarios = range(search.scenario_count)
        chances[card] = sum(follow(search, scenario, 1)[0] for scenario in scenarios)
    return {card: chance for card, chance in chances.items() if chance > 0}


@kernel
def _endings_if_i_stand(search: Search, scenario: int) -> tuple[float, Row, int]:
    weight, state = follow(search, scenario, 0)
    state = turn_ends(search, state, search.seat, search.hand)
    row, levels = endings(search, state, search.scenarios[scenario].queue)
    return weight, row, levels


def _dealer_totals(search: Search) -> list[float]:
    totals = [0.0] * DEALER_TOTALS
    for scenario in range(search.scenario_count):
        weight, row, levels = _endings_if_i_stand(search, scenario)
        for place in range(levels * DEALER_TOTALS):
            totals[place % DEALER_TOTALS] += weight * float(search.memo.numbers[row + place])
    return totals
