"""The options that `train` and `tune` share."""

from typing import Annotated

from typer import Option

from onesuit.blackjack.counting import SYSTEMS
from onesuit.blackjack.features import FEATURES
from onesuit.learning.algorithms import ALGORITHMS

_OWN = "or your own function, as file.py:name"

Algorithm = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help=f"{', '.join(ALGORITHMS)}, "
        "your own learner's file.py, or your own update rule, as file.py:name. "
        "[default: q-learning]",
    ),
]
Features = Annotated[
    str | None, Option(metavar="NAME", help=f"{', '.join(FEATURES)}, {_OWN}. [default: hi-lo]")
]
Count = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help=f'{", ".join(SYSTEMS)}, or ten tags for A to T, as in "-1 1 1 1 1 1 0 0 0 -1". '
        "[default: hi-lo]",
    ),
]
AnyTable = Annotated[
    bool | None,
    Option(
        "--any-table/--no-any-table",
        help="Draw the seats, my seat and the dealer's habits for each game. The deck stays.",
    ),
]
Episodes = Annotated[
    int | None, Option(metavar="N", help="Rounds to train on. [default: by the method]")
]
