"""`onesuit tournament`: agents together at one table."""

from typing import TYPE_CHECKING, Any

from onesuit.cli.inputs import setting_from
from onesuit.cli.options import AgentNames, AsJson, Games, GivenRules, Rounds, Seed, Threads
from onesuit.cli.output import print_document, print_json, run_with_progress
from onesuit.document import Document, Section
from onesuit.errors import OnesuitError
from onesuit.explain.numbers import with_interval
from onesuit.game.deal import MAX_SEATS

if TYPE_CHECKING:
    from onesuit.simulation.contests import Standing

_USUAL = ["grade", "exact", "basic", "dealer", "random"]


def tournament(
    given: GivenRules,
    agents: AgentNames = None,
    games: Games = None,
    rounds: Rounds = None,
    seed: Seed = 0,
    threads: Threads = None,
    as_json: AsJson = False,
) -> None:
    """Rank up to five agents at one table. Each game is replayed with everyone one seat on.

    There is a seat for each agent. With more --seats, basic fills the rest.

    Example: onesuit tournament --agent exact --agent basic --agent dealer --games 500
    """
    from onesuit.agents.loading import load_agent
    from onesuit.explain.results import usual_games
    from onesuit.simulation.batches import Plan
    from onesuit.simulation.contests import Tournament

    names = agents or _USUAL[: given.over().seats]
    seats = given.fields.get("seats", min(len(names), MAX_SEATS))
    setting = setting_from(GivenRules(given.fields | {"seats": seats}), None, None, rounds, seed)
    if len(names) > seats:
        raise OnesuitError(f"There are {len(names)} agents and only {seats} seats.")
    names = names + ["basic"] * (seats - len(names))
    entrants = [load_agent(name, setting.rules) for name in names]
    games = max(2, usual_games(entrants, setting) // seats) if games is None else games
    plan = Plan(setting.rules, games, seed, setting.rounds, threads)
    contest = Tournament(plan, [agent.player for agent in entrants])
    finished = run_with_progress("Playing", games, contest.run())

    order = sorted(range(seats), key=lambda at: -contest.players[at].points.value)
    ranking = [{"agent": names[at], **_figures(contest.players[at])} for at in order]
    for entry, at, below in zip(ranking, order, order[1:], strict=False):
        lead = contest.leads[at][below]
        entry["lead"], entry["lead_ci95"] = lead.value, lead.ci95
    by_seat = [{"seat": at, **_figures(seat)} for at, seat in enumerate(contest.seats, 1)]
    played = contest.players[0].points.count
    if as_json:
        print_json(
            {"ranking": ranking, "seats": by_seat, "games": played, "interrupted": not finished}
        )
        return
    about = f"{played:,} games in each of {seats} seatings: {setting.rules}. ± is a 95% interval."
    header = ["points a round", "grade"]
    ranks = [
        [entry["agent"], *_cells(entry)]
        + [with_interval(entry["lead"], entry["lead_ci95"]) if "lead" in entry else ""]
        for entry in ranking
    ]
    sections = [
        Section("Ranking", table=[["agent", *header, "lead on the next"], *ranks]),
        Section(
            "Each seat's worth",
            table=[["seat", *header], *([str(seat["seat"]), *_cells(seat)] for seat in by_seat)],
        ),
    ]
    print_document(Document(about if finished else f"Stopped early. {about}", sections))


def _figures(standing: "Standing") -> dict[str, Any]:
    return {
        "ev_per_round": standing.points.value,
        "ci95": standing.points.ci95,
        "expected_grade": standing.grade.value,
        "expected_grade_ci95": standing.grade.ci95,
    }


def _cells(entry: dict[str, Any]) -> list[str]:
    grade = f"{entry['expected_grade']:.3f} ± {entry['expected_grade_ci95']:.3f}"
    return [with_interval(entry["ev_per_round"], entry["ci95"]), grade]
