"""`onesuit evaluate`: agents in turn in one seat."""

from dataclasses import asdict

from onesuit.cli.inputs import agent_in, setting_from
from onesuit.cli.options import (
    AgentNames,
    AsJson,
    Games,
    GivenRules,
    Opponents,
    Rounds,
    Seat,
    Seed,
    Threads,
)
from onesuit.cli.output import print_document, print_json, run_with_progress
from onesuit.document import Document


def evaluate(
    given: GivenRules,
    agents: AgentNames = None,
    seat: Seat = None,
    opponents: Opponents = None,
    games: Games = None,
    rounds: Rounds = None,
    seed: Seed = 0,
    threads: Threads = None,
    as_json: AsJson = False,
) -> None:
    """Measure agents in one seat, on the same shuffles. Ctrl-C prints what is finished.

    With no --agent it compares basic, exact and grade.

    Example: onesuit evaluate --agent exact --agent grade --seat 5 --games 2000
    """
    from onesuit.explain import results as tables
    from onesuit.simulation.batches import Plan
    from onesuit.simulation.contests import Evaluation

    setting = setting_from(given, seat, opponents, rounds, seed)
    entrants = [agent_in(setting, name) for name in agents or ("basic", "exact", "grade")]
    games = tables.usual_games(entrants, setting) if games is None else games
    plan = Plan(setting.rules, games, seed, setting.rounds, threads)
    players = [agent.player for agent in entrants]
    evaluation = Evaluation(plan, players, setting.seat, setting.opponents.player)
    finished = run_with_progress("Playing", games, evaluation.run())
    results = [
        {"agent": name, **record.to_dict()}
        for name, record in zip(
            agents or [a.name for a in entrants], evaluation.records, strict=True
        )
    ]
    if as_json:
        about = {"rules": asdict(setting.rules), "seat": setting.seat, "seed": seed}
        print_json({"results": results, **about, "interrupted": not finished})
        return
    sections = [tables.points_section(results), tables.grades_section(results)]
    sections += [tables.paired_section(results)] if len(results) > 1 else []
    lead = (
        f"{'' if finished else 'Stopped early. '}{results[0]['games']:,} games of {setting.rounds} "
        f"rounds in seat {setting.seat}, opponents {setting.opponents.name}: {setting.rules}. "
        "± is a 95% interval."
    )
    print_document(Document(lead, sections))
