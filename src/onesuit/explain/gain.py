"""Why an agent beats the chart: its gain, split by the kind of decision that earns it.

The agent plays its own games. In each round, it and the chart act alike until they first differ.
From there each is charged what its own decisions give up against exact play, as the solver values
them. Both began at one position, so the difference of the charges is the expected gain, free of the
luck of the last cards. Each charge has one kind, so the parts add up.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from onesuit.agents.base import Agent
from onesuit.blackjack.observation import Observation, by_chart
from onesuit.blackjack.round import ACTIONS, HIT
from onesuit.document import Section
from onesuit.explain.decisions import (
    Estimate,
    Seating,
    fast_twin,
    in_short_games,
    judge,
    look,
    mean_of_games,
    my_turns,
)
from onesuit.explain.wording import signed
from onesuit.simulation.dealing import Dealer

_DIGITS = 3  # As an `Estimate` prints.


class DecisionKind(NamedTuple):
    hole_known: bool
    doubling: bool  # Whether one of the two doubled. Otherwise it is hitting against standing.

    def __str__(self) -> str:
        decision = "doubling" if self.doubling else "hitting and standing"
        return f"{decision} with the hole card {'known' if self.hole_known else 'unknown'}"


@dataclass(frozen=True)
class Gain:
    """In points a round. A kind of decision on which the two never differed has no part."""

    total: Estimate
    parts: dict[DecisionKind, Estimate]  # The largest first.
    games: int
    seating: Seating

    @property
    def shown_total(self) -> float:
        """The sum of the parts as they are printed."""
        return sum(round(part.value, _DIGITS) for part in self.parts.values())


def measure_gain(agent: Agent, seating: Seating, games: int) -> Gain:
    seating = in_short_games(seating)
    by_kind: dict[DecisionKind, list[float]] = {}  # Game by game.
    totals = [0.0] * games
    for game in range(games):
        for kind, points in _gains_in(game, agent, seating):
            by_kind.setdefault(kind, [0.0] * games)[game] += points / seating.rounds
            totals[game] += points / seating.rounds
    largest_first = sorted(by_kind, key=lambda kind: -sum(by_kind[kind]))
    parts = {kind: mean_of_games(by_kind[kind]) for kind in largest_first}
    return Gain(mean_of_games(totals), parts, games, seating)


def _gains_in(game: int, agent: Agent, seating: Seating) -> Iterator[tuple[DecisionKind, float]]:
    may_double = agent.doubles
    player = fast_twin(agent)
    parted = False  # Whether the two have differed in this round.
    for dealer in my_turns(seating, game):
        seen = look(dealer, may_double)
        if len(seen.cards) == 2:
            parted = False
        mine = player.act(seen)
        charts = by_chart(seen)
        if parted:  # I hit where the chart stopped, and go on alone.
            yield _kind(seen), -judge(seen, mine, seating.opponents.charts).cost
        elif mine != charts:
            parted = True
            values = judge(seen, mine, seating.opponents.charts).values
            yield _kind(seen, "double" in (mine, charts)), values[mine] - values[charts]
            if charts == "hit":
                yield from _charts_later_costs(dealer.fork(), seating)
        dealer.act(ACTIONS.index(mine))


def _charts_later_costs(dealer: Dealer, seating: Seating) -> Iterator[tuple[DecisionKind, float]]:
    """The solver's value of a hit assumes best play afterwards, which the chart falls short of."""
    dealer.act(HIT)
    while dealer.turn == seating.seat - 1:
        seen = dealer.observe()
        action = by_chart(seen)
        yield _kind(seen), judge(seen, action, seating.opponents.charts).cost
        dealer.act(ACTIONS.index(action))


def _kind(seen: Observation, doubling: bool = False) -> DecisionKind:
    return DecisionKind(bool(seen.position.known_hole), doubling)


def gain_in_words(gain: Gain) -> str:
    """For the oral."""
    sample = f"{gain.games:,} simulated games in seat {gain.seating.seat}"
    if not gain.parts:
        return f"In {sample} it never differed from the chart."
    parts = "; ".join(f"{part} from {kind}" for kind, part in gain.parts.items())
    return (
        f"From the same deals it gains {Estimate(gain.shown_total, gain.total.ci95)} "
        f"points a round on the chart, {_verdict(gain.total)}. That is made of {parts}. "
        f"Each ± is a 95% interval over {sample}, with each decision valued by the solver. "
        "The report has a larger sample."
    )


def gain_section(gain: Gain, in_whole_games: Estimate) -> Section:
    """For the report. `in_whole_games` is the difference between the two in its results."""
    is_ahead = in_whole_games.value > in_whole_games.ci95
    title = "Why it beats the chart" if is_ahead else "Where it differs from the chart"
    if not gain.parts:
        return Section(title, [f"In {gain.games:,} games it never differed from the chart."])
    rest = round(in_whole_games.value, _DIGITS) - gain.shown_total
    rows = [[str(kind), str(part)] for kind, part in gain.parts.items()]
    rows += [
        ["all decisions, from the same deals", str(Estimate(gain.shown_total, gain.total.ci95))],
        ["other deals, and chance", str(Estimate(rest, gain.total.ci95 + in_whole_games.ci95))],
        ["in whole games, as in the results", str(in_whole_games)],
    ]
    method = (
        f"In {gain.games:,} of its own games, the solver valued each decision on which it and the "
        "basic chart differ, and what each of the two went on to do in that round. The hole card "
        "is known where counting gives it away, whether or not this agent can tell."
    )
    closing = (
        "The cards that a player takes also change the deals of later rounds. That, and the chance "
        f"in two samples, is the {signed(rest)} between the two totals."
    )
    return Section(title, [method], [["its gain from", "points a round"], *rows], [closing])


def _verdict(gain: Estimate) -> str:
    if gain.value > gain.ci95:
        return "so it does beat it"
    if gain.value < -gain.ci95:
        return "so it loses to it"
    return "so this sample cannot tell which is better"
