"""`onesuit evaluate`: agents in turn in one seat."""

import contextlib
import sys
from dataclasses import asdict

import onesuit
from onesuit.cli.options import (
    AgentNames,
    AsJson,
    Double,
    Games,
    GivenRules,
    Opponents,
    Rounds,
    SeatOrAny,
    Seed,
    Threads,
    only_given,
    seat_or_any,
)
from onesuit.cli.output import print_document, print_json


def evaluate(
    given: GivenRules,
    agents: AgentNames = None,
    seat: SeatOrAny = None,
    opponents: Opponents = None,
    games: Games = None,
    rounds: Rounds = None,
    seed: Seed = 0,
    double: Double = None,
    threads: Threads = None,
    as_json: AsJson = False,
) -> None:
    """Measure agents in one seat, on the same shuffles. Ctrl-C prints what is finished.

    With no --agent it compares basic, exact and grade.

    Example: onesuit evaluate --agent exact --agent grade --seat 5 --games 2000
    """
    options = only_given(seat=seat_or_any(seat), opponents=opponents, rounds=rounds, double=double)
    with contextlib.redirect_stdout(sys.stderr):  # The user's own code may print.
        results = onesuit.evaluate(
            agents or ["basic", "exact", "grade"], given.over(), games=games, seed=seed,
            threads=threads, progress=True, interruptible=True, **options,
        )  # fmt: skip
    if as_json:
        print_json(
            {"results": [asdict(result) for result in results], "rules": asdict(results.rules)}
            | {"seat": results.seat, "seed": seed, "interrupted": results.interrupted}
            | {"never_met": results.never_met}
        )
    else:
        print_document(results.document())
