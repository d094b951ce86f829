"""`onesuit textbook`: train a learner with the plain Python that the walk-throughs explain."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from onesuit.blackjack.rules import Rules
from onesuit.cli.options import AnyTable, GivenRules, SeatOrAny, Seed, seat_or_any
from onesuit.cli.output import as_flags, quoted, save
from onesuit.files.storage import check_writable, unused


def textbook(
    given: GivenRules,
    learner: Annotated[str, Argument(metavar="LEARNER", help="q-learning, linear or batch.")],
    episodes: Annotated[
        int | None,
        Option(metavar="N", help="Rounds to train on. [default: 1000000, or more for batch]"),
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Where to save it. [default: a new file here]")
    ] = None,
    copy: Annotated[
        Path | None,
        Option(metavar="FILE.py", help="Do not train: write its code here, to make it your own."),
    ] = None,
    any_table: AnyTable = None,
    seat: SeatOrAny = None,
    seed: Seed = 0,
) -> None:
    """Train a learner with the short, plain Python of docs/textbook, or copy that code.

    q-learning and linear learn as `train` does, far more slowly, and save the same kind of file.
    batch is linear in NumPy, and takes about a minute. Ctrl-C saves what was learned.

    Example: onesuit textbook q-learning --seat 3 --episodes 20000 --out q.csv
    """
    from onesuit.experiments.textbook import copy_textbook, train_textbook

    learner = learner.lower()
    if copy is not None:
        copy_textbook(learner, copy)
        print(f"Wrote {copy}. Edit anything in it: that code then trains, and plays.")
        print(f"\nNext:\n  onesuit train --algorithm {quoted(str(copy))}")
        return
    rules = given.over()
    check_writable(out or unused(Path("learner.csv")))
    agent = train_textbook(
        learner, rules, seat_or_any(seat), episodes, progress=True, seed=seed, any_table=any_table
    )
    saved = save(out or unused(Path(f"textbook-{learner}.csv")), agent.save)
    seated = f"--seat {agent.learned.hyperparameters.chair or 1} {as_flags(rules, Rules())}"
    print(f"Trained {agent.name} for {agent.episodes:,} episodes. Saved {saved}.")
    print(f"\nNext:\n  onesuit table --agent {quoted(str(saved))} {seated}".rstrip())
