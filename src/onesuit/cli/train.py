"""`onesuit train`: learn from rewards alone."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from onesuit.agents.names import refuse_unasked_code
from onesuit.cli.learning_options import Algorithm, Double, Episodes, Features, recipe_from
from onesuit.cli.options import AsJson, GivenRules, Opponents, Rounds, Seat
from onesuit.cli.output import as_flags, print_document, print_json, quoted, run_with_progress
from onesuit.document import Document, Section
from onesuit.errors import OnesuitError
from onesuit.explain.numbers import with_interval
from onesuit.files.storage import check_writable, unused
from onesuit.game.rules import Rules

if TYPE_CHECKING:
    from onesuit.learning.training import Learned, Training

Share = float | None


def train(
    given: GivenRules,
    algorithm: Algorithm = None,
    features: Features = None,
    episodes: Episodes = None,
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
        Option(metavar="X", help="The share of training for its fall. [default: 0.8]"),
    ] = None,
    double: Double = None,
    curve: Annotated[
        Path | None, Option(metavar="PLOT", help="Save the learning curve, and a .csv beside it.")
    ] = None,
    trace: Annotated[int, Option(metavar="N", min=0, help="Show N real updates, worked out.")] = 0,
    seat: Seat = None,
    opponents: Opponents = None,
    rounds: Rounds = None,
    seed: Annotated[
        int | None, Option(metavar="S", help="The same seed gives the same cards. [default: 0]")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Train a learner. With no options it is Q-learning with a Hi-Lo count.

    Ctrl-C saves what was learned. The defaults shown are Q-learning's.

    Example: onesuit train --seat 3 --episodes 1000000 --trace 2 --out q.csv
    """
    from onesuit.agents.loading import load_learned, load_opponents
    from onesuit.learning.training import Training, save_learned, untrained

    earlier = load_learned(resume) if resume else None
    recipe = recipe_from(
        given, earlier.recipe if earlier else None,
        algorithm=algorithm, features=features, alpha=alpha,
        alpha_decay=alpha_decay, gamma=gamma, epsilon=epsilon, epsilon_min=epsilon_min,
        epsilon_decay=epsilon_decay, double=double, seat=seat, opponents=opponents, rounds=rounds,
        seed=seed,
    )  # fmt: skip
    if resume and earlier:
        refuse_unasked_code(resume, earlier.recipe, opponents=opponents)
        if (recipe.algorithm, recipe.features) != (
            earlier.recipe.algorithm,
            earlier.recipe.features,
        ):
            raise OnesuitError("A resumed learner keeps its algorithm and its features.")
        earlier.recipe = recipe
    if trace and recipe.algorithm == "dqn":
        raise OnesuitError("--trace is for tables: a network's update is a batch of 1,024 steps.")
    suffix = "npz" if recipe.algorithm == "dqn" else "csv"
    out = out or resume or unused(Path(f"{recipe.algorithm}-{recipe.features}.{suffix}"))
    check_writable(out)
    learned = earlier or untrained(recipe)
    others = load_opponents(recipe.opponents, recipe.rules, recipe.seat)
    before, episodes = learned.episodes, recipe.usual_episodes if episodes is None else episodes
    training = Training(learned, others.player, episodes, trace)
    watcher = None
    if curve is not None:
        from onesuit.explain.watching import Watcher

        if curve.with_suffix(".csv").resolve() == out.resolve():
            raise OnesuitError(f"The curve's numbers would overwrite {out}. Rename one of them.")
        watcher = Watcher(learned, others, curve)
    steps = training.run(at_each_point=watcher.measure_regret) if watcher else training.run()
    finished = run_with_progress("Training", episodes, steps)
    save_learned(learned, out)
    if watcher and learned.curve:
        watcher.save()

    done, traced = learned.episodes - before, _traced(training)
    if as_json:
        print_json(
            {"episodes": done, "episodes_per_second": done / training.seconds}
            | {"total_episodes": learned.episodes, "out": str(out), "interrupted": not finished}
            | {"curve": [point._asdict() for point in learned.curve]}
            | {"trace": [section.paragraphs for section in traced]}
        )
    else:
        print_document(Document(_summary(learned, done, training.seconds, out, finished), traced))
        print(_next_steps(learned, out))


def _traced(training: "Training") -> list[Section]:
    from onesuit.explain.trace import describe_update

    return [describe_update(update, training.trainer.learned.recipe) for update in training.trace]


def _summary(learned: "Learned", done: int, seconds: float, out: Path, finished: bool) -> str:
    recipe = learned.recipe
    text = (
        f"{'' if finished else 'Stopped early. '}Trained {recipe.algorithm} on {recipe.features} "
        f"for {done:,} episodes in {seconds:.1f} s, in seat {recipe.seat}. Saved {out}."
    )
    if finished:
        last = learned.curve[-1]
        text += f" It scores {with_interval(last.ev_per_round, last.ci95, 3)} points a round."
    return text


def _next_steps(learned: "Learned", out: Path) -> str:
    recipe = learned.recipe
    rules = as_flags(recipe.rules, Rules())
    same = f"--agent {quoted(str(out))} --seat {recipe.seat} {rules}".rstrip()
    return (
        f"\nNext:\n  onesuit evaluate {same} --agent basic --agent exact\n"
        f"  onesuit report {same} --out report.html\n"
        f"  onesuit quiz {same}\n  onesuit table {same}"
    )
