"""`onesuit bankroll`: learn when to bet."""

import contextlib
import sys
from pathlib import Path
from typing import Annotated

from typer import Option

import onesuit
from onesuit.blackjack.counting import SYSTEMS
from onesuit.cli.options import AgentName, AsJson, Double, Seed, only_given
from onesuit.cli.output import check_plot, print_document, print_json, save_figure

_USUAL_ROUNDS = "[default: 20 million, or fewer for a slow agent]"


def bankroll(
    agent: AgentName = "linear",
    suits: Annotated[
        int, Option(metavar="N", help="The deck is 13 × this: 4 is a pack, and 24 six packs.")
    ] = 4,
    cut: Annotated[
        int | None,
        Option(metavar="N", help="Shuffle when fewer are left. [default: a quarter of the deck]"),
    ] = None,
    natural: Annotated[str, Option(metavar="3:2|6:5|1:1", help="What a two-card 21 pays.")] = "3:2",
    spread: Annotated[int, Option(metavar="N", help="The largest bet. The smallest is 1.")] = 8,
    double: Double = None,
    hit_soft_17: Annotated[
        bool, Option("--hit-soft-17/--no-hit-soft-17", help="The dealer draws on soft 17.")
    ] = False,
    count: Annotated[
        str,
        Option(
            metavar="NAME",
            help=f"What its rival bets by: {', '.join(SYSTEMS)}, or ten tags for A to T.",
        ),
    ] = "hi-lo",
    bankroll: Annotated[
        int, Option(metavar="N", help="The loss, in smallest bets, whose risk is measured.")
    ] = 200,
    episodes: Annotated[
        int | None, Option(metavar="N", help=f"Rounds to learn from. {_USUAL_ROUNDS}")
    ] = None,
    test_rounds: Annotated[
        int | None, Option(metavar="N", help=f"Rounds to be judged on. {_USUAL_ROUNDS}")
    ] = None,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw the weights settling, and the bankrolls.")
    ] = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Can an AI that was never taught to count beat the dealer?

    It plays ordinary blackjack alone, learns from rewards when to raise its bet, and is judged
    on fresh shoes. This is a simulation, not advice on gambling.

    Example: onesuit bankroll --no-double --plot bankroll.png
    """
    if plot is not None:
        check_plot(plot)
    with contextlib.redirect_stdout(sys.stderr):  # The user's own code may print.
        result = onesuit.bankroll(
            agent, suits=suits, cut=cut, natural=natural, spread=spread, hit_soft_17=hit_soft_17,
            count=count, bankroll=bankroll, episodes=episodes, test_rounds=test_rounds,
            seed=seed, progress=True, interruptible=True, **only_given(double=double),
        )  # fmt: skip
    if as_json:
        print_json(result.to_dict())
    else:
        print_document(result.document())
    if plot is not None:
        save_figure(result.plot(), plot)
