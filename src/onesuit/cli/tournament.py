"""`onesuit tournament`: agents together at the same tables."""

import contextlib
import sys
from dataclasses import replace

import onesuit
from onesuit.blackjack.deal import MAX_SEATS
from onesuit.cli import options
from onesuit.cli.output import print_document, print_json

_USUAL = ["grade", "exact", "basic", "dealer", "random"]


def tournament(
    given: options.GivenRules,
    agents: options.AgentNames = None,
    games: options.Games = None,
    rounds: options.Rounds = None,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    as_json: options.AsJson = False,
) -> None:
    """Rank any number of agents. Each plays every game once in every seat.

    An --agent may be a folder of .py, .csv and .npz files, or of students' folders that each
    hold an agent.py. One that fails is named and left out. There is a seat for each agent, up to
    five. With more --seats, basic fills the rest.

    Example: onesuit tournament --agent exact --agent basic --agent dealer --games 500
    """
    from onesuit.experiments.ranking import entries

    names = agents or _USUAL[: given.over().seats]
    count = len(entries(names).entered)
    rules = replace(given.over(), seats=given.fields.get("seats", min(count, MAX_SEATS)))
    with contextlib.redirect_stdout(sys.stderr):  # The agents' own code may print.
        ranking = onesuit.tournament(
            names + ["basic"] * (rules.seats - count), rules, games=games, seed=seed,
            threads=threads, progress=True, interruptible=True, **options.only_given(rounds=rounds),
        )  # fmt: skip
    if as_json:
        print_json(
            {"ranking": [options.only_given(**record) for record in ranking.to_records()]}
            | {"seats": ranking.seats, "games": ranking.games, "left_out": ranking.left_out}
            | {"passed_over": ranking.passed_over, "interrupted": ranking.interrupted}
        )
    else:
        print_document(ranking.document())
