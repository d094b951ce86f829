"""The options that `train` and `tune` share, and the recipe that they make."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from onesuit.cli.options import GivenRules, only_given

if TYPE_CHECKING:
    from onesuit.learning.recipe import Recipe

Algorithm = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="q-learning (the default), sarsa, expected-sarsa, double-q, monte-carlo or dqn.",
    ),
]
Features = Annotated[
    str | None,
    Option(metavar="NAME", help="total, hi-lo, true-count or composition. [default: hi-lo]"),
]
Episodes = Annotated[
    int | None, Option(metavar="N", help="Rounds to train on. [default: by the method]")
]
Double = Annotated[
    bool | None, Option("--double/--no-double", help="--no-double is plain hit or stand.")
]


def recipe_from(given: GivenRules, base: "Recipe | None" = None, **options: Any) -> "Recipe":
    """The options, over a resumed learner's settings or else the algorithm's usual ones."""
    from onesuit.learning.recipe import usual_recipe

    options = only_given(**options)
    options |= {
        name: options[name].lower() for name in ("algorithm", "features") if name in options
    }
    base = base or usual_recipe(options.get("algorithm", "q-learning"))
    if "alpha" in options:
        options.setdefault("alpha_decay", 0.0)
    if "epsilon" in options:
        options.setdefault("epsilon_min", min(options["epsilon"], base.epsilon_min))
    return replace(base, rules=given.over(base.rules), **options)
