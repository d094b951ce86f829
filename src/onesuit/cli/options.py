"""The options that commands share. Each means the same wherever it appears."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from onesuit.agents.names import NAMES
from onesuit.blackjack.counting import SYSTEMS
from onesuit.blackjack.features import FEATURES
from onesuit.blackjack.rules import OPTIONS, RuleOption, Rules
from onesuit.learning.algorithms import ALGORITHMS

_AGENTS = f"{', '.join(NAMES)}, a chart or a learner's file, or file.py:name"

AgentName = Annotated[str, Option("--agent", metavar="AGENT", help=f"Who decides: {_AGENTS}.")]
OptionalAgent = Annotated[
    str | None, Option("--agent", metavar="AGENT", help=f"Who decides: {_AGENTS}. [default: grade]")
]
AgentNames = Annotated[
    list[str] | None, Option("--agent", metavar="AGENT", help=f"Repeat it for several: {_AGENTS}.")
]
Opponents = Annotated[
    list[str] | None,
    Option(
        metavar="AGENT",
        help="Who sits in the other seats: one for all, or repeat it for each seat. The solver "
        "assumes that play if it is a chart, and otherwise basic. [default: basic]",
    ),
]
_SEAT = "My seat, from 1. train, tune and evaluate also take any. [default: 1; to learn, any]"
Seat = Annotated[int | None, Option(metavar="K", help=_SEAT)]
SeatOrAny = Annotated[str | None, Option(metavar="K", help=_SEAT)]
Double = Annotated[
    bool | None, Option("--double/--no-double", help="--no-double is plain hit or stand.")
]
Rounds = Annotated[int | None, Option(metavar="N", help="A game's length. [default: 20]")]
Games = Annotated[
    int | None, Option(metavar="N", help="Games to simulate. [default: a few seconds' worth]")
]
Seed = Annotated[int, Option(metavar="S", help="The same seed gives the same cards.")]
FreshSeed = Annotated[
    int | None,
    Option("--seed", metavar="S", help="The same seed gives the same cards. [default: new]"),
]
Threads = Annotated[
    int | None, Option(metavar="N", help="They never change a result. [default: every processor]")
]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]
GameFile = Annotated[
    Path | None, Option("--file", metavar="FILE", help="A saved game, or a bare transcript.")
]
Resume = Annotated[bool, Option("--resume", help="Go on with the latest saved game.")]

# Those of `train` and `tune`.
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


def _flag(name: str, rule: RuleOption) -> Any:
    """The annotation from which Typer makes a rule's option."""
    flag = name.replace("_", "-")
    if isinstance(rule.default, bool):
        return Annotated[bool | None, Option(f"--{flag}/--no-{flag}", help=rule.help)]
    help = f"{rule.help} [default: {rule.default}]"
    if isinstance(rule.default, int):
        return Annotated[int | None, Option(metavar="N", help=help)]
    return Annotated[str | None, Option(metavar="|".join(rule.values), help=help)]


_RULE_OPTIONS = {name: _flag(name, rule) for name, rule in OPTIONS.items()}


@dataclass(frozen=True)
class GivenRules:
    """The rule options that the user gave. The others come from a file, or are the defaults."""

    fields: dict[str, Any]

    def over(self, base: Rules | None = None) -> Rules:
        return replace(base or Rules(), **self.fields)


def with_rule_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the rule options in place of its `given` parameter."""
    parameters = dict(inspect.signature(command).parameters)
    if parameters.pop("given", None) is None:
        return command
    parameters |= {
        name: inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
        for name, kind in _RULE_OPTIONS.items()
    }

    @functools.wraps(command)
    def wrapper(**options: Any) -> None:
        fields = {name: options.pop(name) for name in _RULE_OPTIONS}
        given = {
            n: v.lower() if isinstance(v, str) else v for n, v in fields.items() if v is not None
        }
        command(GivenRules(given), **options)

    wrapper.__signature__ = inspect.Signature(list(parameters.values()))  # type: ignore[attr-defined]
    wrapper.__annotations__ = {name: value.annotation for name, value in parameters.items()}
    return wrapper


def only_given(**options: Any) -> dict[str, Any]:
    """The options that the user gave. A repeated one becomes a tuple, as settings hold it."""
    given = {name: value for name, value in options.items() if value is not None}
    return {name: tuple(v) if isinstance(v, list) else v for name, v in given.items()}


def seat_or_any(text: str | None) -> int | str | None:
    try:
        return None if text is None else int(text)
    except ValueError:
        return str(text).strip().lower()
