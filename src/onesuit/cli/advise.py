"""`onesuit advise` and `onesuit explain`: one decision."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, NamedTuple

from typer import Argument, Option

from onesuit.agents.base import Agent
from onesuit.agents.loading import load_agent, load_opponents
from onesuit.blackjack.charts import SeatCharts
from onesuit.blackjack.observation import Observation
from onesuit.cli.inputs import game_in
from onesuit.cli.options import (
    AgentName,
    AsJson,
    GameFile,
    GivenRules,
    Opponents,
    Rounds,
    only_given,
)
from onesuit.cli.output import print_document, print_json
from onesuit.errors import OnesuitError
from onesuit.live.agreement import CheckedAdvice, checked_advice
from onesuit.live.game.guess import LikelyDealer
from onesuit.live.game.setup import Setup
from onesuit.transcript.table import Table, observe
from onesuit.transcript.wording import signed

Transcript = Annotated[str | None, Argument(help="The game so far, in quotes.", show_default=False)]
Hand = Annotated[str | None, Option(metavar="CARDS", help='My cards, such as "T 6".')]
Up = Annotated[str | None, Option(metavar="CARD", help="The dealer's up-card.")]
Seen = Annotated[str | None, Option(metavar="CARDS", help="The discards since the last shuffle.")]


class _Decision(NamedTuple):
    agent: Agent
    seen: Observation
    later_seats: SeatCharts
    checked: CheckedAdvice


def _command(show: Callable[[_Decision, bool], None]) -> Callable[..., None]:
    """Make a command that reads one decision from the options, and hands it to `show`."""

    def command(
        given: GivenRules,
        transcript: Transcript = None,
        file: GameFile = None,
        hand: Hand = None,
        up: Up = None,
        seen: Seen = None,
        agent: AgentName = "exact",
        opponents: Opponents = None,
        rounds: Rounds = None,
        as_json: AsJson = False,
    ) -> None:
        position = only_given(hand=hand, up=up, seen=seen)
        if (transcript is not None) + (file is not None) + bool(position) != 1:
            raise OnesuitError("Give one of: a transcript, --file, or --hand with --up.")
        if position and (hand is None or up is None):
            raise OnesuitError("A position needs both --hand and --up.")
        if file is not None:  # Only a saved game may leave the dealer's habits open.
            setup, dealers = game_in(file, given, opponents=opponents, rounds=rounds)
        else:
            setup = Setup(rules=given.over(), **only_given(opponents=opponents, rounds=rounds))
            table = Table.from_position(setup.rules, **position) if position else Table(setup.rules)
            table.enter(transcript or "")
            dealers = [LikelyDealer(table._log, 1.0)]
        observation = observe(dealers[0].log.state, setup.rounds)
        others = load_opponents(setup.opponents, observation.rules, observation.seat)
        chooser = load_agent(agent, observation.rules, others, observation.seat)
        checked = checked_advice(dealers, setup.rounds, chooser, others.charts)
        show(_Decision(chooser, observation, others.charts, checked), as_json)

    command.__name__ = show.__name__
    command.__doc__ = show.__doc__
    return command


@_command
def advise(decision: _Decision, as_json: bool) -> None:
    """Say what the seat on turn should do, and what each action is worth.

    Example: onesuit advise "2 3 4 5 T 9 6 7 8 T T s s s A s"
    """
    advice = decision.checked.advice
    if as_json:
        print_json(advice.to_dict())
        return
    print(f"Seat {decision.seen.seat}: {advice.action.upper()}")
    for action, value in advice.ev.items():
        print(f"  {action:<7}{signed(value, 6):>9}{'' if advice.exact else ' (estimate)'}")
    odds = ", ".join(f"{card} {chance:.0%}" for card, chance in advice.hole.items())
    odds = odds or "not dealt yet"
    print(f"Hole card: {odds}. Left to draw: {advice.pile}.\n{advice.note}".rstrip())


@_command
def explain(decision: _Decision, as_json: bool) -> None:
    """Say why an agent acts as it does: one sentence, then the working.

    Example: onesuit explain --hand "T 6" --up 9 --seen "2 3 K"
    """
    from onesuit.explain import why

    agent, seen, later_seats, checked = decision
    document = checked.noted_in(why.explain(agent, seen, later_seats))
    if as_json:
        print_json(checked.advice.to_dict() | asdict(document))
    else:
        print_document(document)
