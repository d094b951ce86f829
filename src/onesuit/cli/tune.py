"""`onesuit tune`: search for a learner's settings."""

from collections.abc import Generator
from dataclasses import replace
from typing import Annotated

from typer import Option

from onesuit.cli.learning_options import Algorithm, Double, Episodes, Features, recipe_from
from onesuit.cli.options import AsJson, Games, GivenRules, Opponents, Rounds, Seat, Seed
from onesuit.cli.output import as_flags, print_json, run_with_progress
from onesuit.explain.numbers import with_interval

_EPISODES, _GAMES, _NETWORK_GAMES = 2_000_000, 50_000, 1000


def tune(
    given: GivenRules,
    algorithm: Algorithm = None,
    features: Features = None,
    trials: Annotated[int, Option(metavar="N", min=1, help="Trials that this run adds.")] = 30,
    episodes: Episodes = None,
    games: Games = None,
    storage: Annotated[
        str,
        Option(metavar="URL", help="Optuna's database. Processes that share it share the study."),
    ] = "sqlite:///onesuit-tuning.db",
    study: Annotated[
        str | None,
        Option(metavar="NAME", help="The study to begin or resume. [default: by the task]"),
    ] = None,
    double: Double = None,
    seat: Seat = None,
    opponents: Opponents = None,
    rounds: Rounds = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Search over alpha, gamma and the epsilon decay. Run it again to resume.

    Example: onesuit tune --trials 3 --episodes 100000
    """
    from onesuit.agents.loading import load_opponents
    from onesuit.learning.recipe import usual_recipe
    from onesuit.learning.tuning import Tuning

    recipe = recipe_from(
        given, algorithm=algorithm, features=features, double=double, seat=seat,
        opponents=opponents, rounds=rounds, seed=seed,
    )  # fmt: skip
    episodes = _EPISODES if episodes is None else episodes
    if games is None:
        games = _NETWORK_GAMES if recipe.algorithm == "dqn" else _GAMES
    others = load_opponents(recipe.opponents, recipe.rules, recipe.seat)
    tuning = Tuning(recipe, others.player, episodes, games, storage, study)

    def steps() -> Generator[int, None, None]:
        for _ in range(trials):
            tuning.run_trial()
            yield 1

    run_with_progress("Tuning", trials, steps())
    best, trial = tuning.best, tuning.study.best_trial
    # A given --alpha is constant unless its decay is given too, so both are always spelled out.
    usual = replace(usual_recipe(best.algorithm), alpha=best.alpha, alpha_decay=best.alpha_decay)
    flags = f"--alpha {best.alpha} --alpha-decay {best.alpha_decay} {as_flags(best, usual)}"
    command = f"onesuit train --algorithm {best.algorithm} --episodes {episodes} {flags}".rstrip()
    value, ci95 = trial.values[0], trial.user_attrs["ci95"]
    if as_json:
        print_json(
            {"trials": tuning.finished, "ev_per_round": value, "ci95": ci95, "command": command}
        )
        return
    print(
        f"The best of {tuning.finished} trials scored {with_interval(value, ci95)} a round. Being "
        f"the best flatters it, so evaluate it afresh after training:\n\n{command}"
    )
