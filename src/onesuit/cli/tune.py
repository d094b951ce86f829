"""`onesuit tune`: search for a learner's hyperparameters."""

import contextlib
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import onesuit
from onesuit.cli import options
from onesuit.cli.output import as_flags, check_plot, print_document, print_json, quoted, save_figure
from onesuit.learning.algorithms import usual_hyperparameters
from onesuit.learning.hyperparameters import settings_among


def tune(
    given: options.GivenRules,
    algorithm: options.Algorithm = None,
    features: options.Features = None,
    count: options.Count = None,
    trials: Annotated[int, Option(metavar="N", min=1, help="Trials that this run adds.")] = 30,
    episodes: options.Episodes = None,
    games: options.Games = None,
    storage: Annotated[
        str,
        Option(metavar="URL", help="Optuna's database. Processes that share it share the study."),
    ] = "sqlite:///onesuit-tuning.db",
    study: Annotated[
        str | None,
        Option(metavar="NAME", help="The study to begin or resume. [default: by the task]"),
    ] = None,
    plot: Annotated[
        Path | None, Option("--plot", metavar="PLOT", help="Draw each setting against the score.")
    ] = None,
    double: options.Double = None,
    any_table: options.AnyTable = None,
    seat: options.SeatOrAny = None,
    opponents: options.Opponents = None,
    rounds: options.Rounds = None,
    seed: options.Seed = 0,
    as_json: options.AsJson = False,
) -> None:
    """Search over alpha, gamma and the epsilon decay. Run it again to resume.

    Example: onesuit tune --trials 3 --episodes 100000 --plot trials.png
    """
    settings = settings_among(locals())
    settings["seat"] = options.seat_or_any(seat)
    if plot is not None:
        check_plot(plot)
    with contextlib.redirect_stdout(sys.stderr):  # The user's own code may print.
        found = onesuit.tune(
            given.over(),
            trials=trials,
            episodes=episodes,
            games=games,
            storage=storage,
            study=study,
            progress=True,
            interruptible=True,
            **settings,
        )
    summary: dict[str, Any] = {"trials": len(found), "interrupted": found.interrupted}
    if found:
        summary |= {"ev_per_round": found.best.ev_per_round, "ci95": found.best.ci95}
        summary |= {"command": _command(found), "results": found.to_records()}
        if plot is not None:
            save_figure(found.plot(), plot)
    if as_json:
        print_json(summary)
        return
    print_document(found.document())
    if found:
        print(f"\n{summary['command']}")


def _command(study: "onesuit.Study") -> str:
    values: dict[str, Any] = study.best.hyperparameters
    best = replace(study._hyper, **values)
    # A given --alpha is constant unless its decay is given too, so both are always spelled out.
    usual = replace(
        usual_hyperparameters(best.algorithm), alpha=best.alpha, alpha_decay=best.alpha_decay
    )
    return (
        f"onesuit train --algorithm {quoted(best.algorithm)} --episodes {study.episodes} "
        f"--alpha {best.alpha} --alpha-decay {best.alpha_decay} {as_flags(best, usual)}"
    ).rstrip()
