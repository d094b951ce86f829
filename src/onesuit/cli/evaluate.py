"""`onesuit evaluate`: agents in turn in one seat."""

import contextlib
import sys
from dataclasses import asdict

import onesuit
from onesuit.cli import options
from onesuit.cli.output import print_document, print_json


def evaluate(
    given: options.GivenRules,
    agents: options.AgentNames = None,
    seat: options.SeatOrAny = None,
    opponents: options.Opponents = None,
    games: options.Games = None,
    rounds: options.Rounds = None,
    seed: options.Seed = 0,
    double: options.Double = None,
    threads: options.Threads = None,
    as_json: options.AsJson = False,
) -> None:
    """Measure agents in one seat, on the same shuffles. Ctrl-C prints what is finished.

    With no --agent it compares basic, exact and grade.

    Example: onesuit evaluate --agent exact --agent grade --seat 5 --games 2000
    """
    settings = options.only_given(
        seat=options.seat_or_any(seat), opponents=opponents, rounds=rounds, double=double
    )
    with contextlib.redirect_stdout(sys.stderr):  # The user's own code may print.
        results = onesuit.evaluate(
            agents or ["basic", "exact", "grade"], given.over(), games=games, seed=seed,
            threads=threads, progress=True, interruptible=True, **settings,
        )  # fmt: skip
    if as_json:
        print_json(
            {"results": [asdict(result) for result in results], "rules": asdict(results.rules)}
            | {"seat": results.seat, "seed": seed, "interrupted": results.interrupted}
            | {"never_met": results.never_met}
        )
    else:
        print_document(results.document())
