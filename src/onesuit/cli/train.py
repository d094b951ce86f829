"""`onesuit train`: learn from rewards alone."""

import contextlib
import re
import sys
from pathlib import Path
from typing import Annotated

from typer import Option

import onesuit
from onesuit.agents.learners import LearnedAgent
from onesuit.agents.loading import load_learned
from onesuit.blackjack.rules import Rules
from onesuit.cli import options
from onesuit.cli.output import (
    as_flags,
    check_plot,
    print_document,
    print_json,
    quoted,
    save,
    save_figure,
)
from onesuit.document import Document
from onesuit.errors import FileError, OnesuitError
from onesuit.explain.wording import with_interval
from onesuit.files.sheets import as_csv
from onesuit.files.storage import check_writable, read_text, unused, write_whole
from onesuit.learning.hyperparameters import settings_among
from onesuit.progress import note

_LARGEST_CURVE = 1_000_000  # Bytes.

Share = float | None


def train(
    given: options.GivenRules,
    algorithm: options.Algorithm = None,
    features: options.Features = None,
    count: options.Count = None,
    episodes: options.Episodes = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Where to save it. [default: a new file here]")
    ] = None,
    resume: Annotated[
        Path | None, Option(metavar="FILE", help="Train this learner on, with its own settings.")
    ] = None,
    alpha: Annotated[
        Share, Option(metavar="X", help="The step size; constant without --alpha-decay.")
    ] = None,
    alpha_decay: Annotated[
        Share, Option(metavar="X", help="The nth visit's step is alpha / n^X. [default: 1 / n^0.9]")
    ] = None,
    gamma: Annotated[Share, Option(metavar="X", help="The discount. [default: 1]")] = None,
    epsilon: Annotated[
        Share, Option(metavar="X", help="Exploration at first. [default: 1]")
    ] = None,
    epsilon_min: Annotated[Share, Option(metavar="X", help="Its floor. [default: 0.1]")] = None,
    epsilon_decay: Annotated[
        Share,
        Option(metavar="X", help="Its fall's share of training: no multiplier. [default: 0.8]"),
    ] = None,
    double: options.Double = None,
    curve: Annotated[
        Path | None, Option(metavar="PLOT", help="Save the learning curve, and a .csv beside it.")
    ] = None,
    trace: Annotated[int, Option(metavar="N", min=0, help="Show N real updates, worked out.")] = 0,
    any_table: options.AnyTable = None,
    seat: options.SeatOrAny = None,
    opponents: options.Opponents = None,
    rounds: options.Rounds = None,
    seed: Annotated[
        int | None, Option(metavar="S", help="The same seed gives the same cards. [default: 0]")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Train a learner. With no options it is Q-learning with a Hi-Lo count.

    Ctrl-C saves what was learned. A file that is in the way is kept beside the new one. The
    defaults shown are Q-learning's.

    Example: onesuit train --seat 3 --episodes 1000000 --trace 2 --out q.csv
    """
    settings = settings_among(locals())
    settings["seat"] = options.seat_or_any(seat)
    out = out or resume
    _check_files(out, curve)
    with contextlib.redirect_stdout(sys.stderr):  # The user's own code may print.
        earlier = None if resume is None else LearnedAgent(str(resume), load_learned(resume))
        stored = earlier.rules if earlier else None
        agent = onesuit.train(
            given.over(stored) if given.fields else None,
            episodes=episodes,
            resume=earlier,
            trace=trace,
            regret=curve is not None,
            progress=True,
            interruptible=True,
            **settings,
        )
        # A resumed learner holds all that its file did, unless it was given other code.
        goes_on = earlier and out == resume and _digests(earlier) == _digests(agent)
        out = save(out or _usual_file(agent), agent.save, keep=not goes_on)
        if curve is not None and agent.curve:
            _save_curve(agent, curve)
    run = agent.run
    if as_json:
        print_json(
            {"episodes": run.episodes, "episodes_per_second": run.episodes_per_second}
            | {"total_episodes": agent.episodes, "out": str(out), "interrupted": run.interrupted}
            | {"curve": agent.curve.to_records()}
            | {"trace": [section.paragraphs for section in run.trace]}
        )
    else:
        print_document(Document(_summary(agent, out), list(run.trace)))
        print(_next_steps(agent, out))


def _digests(agent: LearnedAgent) -> list[str]:
    return [code.digest for code in agent.learned.code.values()]


def _check_files(out: Path | None, curve: Path | None) -> None:
    check_writable(out or unused(Path("learner.csv")))
    if curve is not None:
        check_plot(curve)
        if out and out.resolve() == curve.resolve():
            raise OnesuitError(f"The curve would overwrite {out}. Rename one of them.")


def _usual_file(agent: LearnedAgent) -> Path:
    stem = re.sub(r"[^\w-]", "", agent.learned.file_stem)
    return unused(Path(stem + agent.learned.SUFFIX))


def _save_curve(agent: LearnedAgent, plot: Path) -> None:
    hyper = agent.learned.hyperparameters
    curve = agent.curve
    baselines = [
        onesuit.evaluate(
            name, hyper.rules, seat=hyper.seat, opponents=hyper.opponents,
            rounds=hyper.rounds, seed=hyper.seed, double=hyper.double,
        )[0]
        for name in ("random", "basic", "exact")
    ]  # fmt: skip
    levels = [round(result.ev_per_round, 4) for result in baselines]
    header = [*curve[0]._fields, "regret", *(f"{each.agent}_ev_per_round" for each in baselines)]
    rows = [[*point, curve.regrets.get(point.episodes, ""), *levels] for point in curve]
    numbers = save(_numbers_file(plot), lambda path: write_whole(path, as_csv([header, *rows])))
    note(f"Saved {numbers}")
    save_figure(curve.plot(baselines), plot)


def _numbers_file(plot: Path) -> Path:
    """The user never named this file, so it takes the place of nothing but another curve."""
    path = plot.with_suffix(".csv")
    with contextlib.suppress(FileError):
        if not path.exists() or read_text(path, _LARGEST_CURVE).startswith("episodes,"):
            return path
    return path.with_stem(f"{path.stem}-curve")


def _summary(agent: LearnedAgent, out: Path) -> str:
    run = agent.run
    hyper = agent.learned.hyperparameters
    text = (
        f"Trained {agent.name} for {run.episodes:,} "
        f"episodes in {run.seconds:.1f} s, {hyper.where}. Saved {out}."
    )
    if run.interrupted:
        return f"Stopped early. {text}"
    last = agent.curve[-1]
    text += f" It scores {with_interval(last.ev_per_round, last.ci95, 3)} points a round"
    return f"{text} at this one: {hyper.rules}." if hyper.any_table else f"{text}."


def _next_steps(agent: LearnedAgent, out: Path) -> str:
    hyper = agent.learned.hyperparameters
    start = f"--agent {quoted(str(out))}"
    rules = as_flags(hyper.rules, Rules())
    same = f"{start} --seat {hyper.chair or 1} {rules}".rstrip()
    judged = f"{start} --seat {hyper.seat} {rules}".rstrip()
    if not hyper.double:
        judged += " --no-double"
    return (
        f"\nNext:\n  onesuit evaluate {judged} --agent basic --agent exact\n"
        f"  onesuit report {same} --out report.html\n"
        f"  onesuit quiz {same}\n  onesuit table {same}"
    )
