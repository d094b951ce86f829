"""`onesuit play`: the program deals."""

import sys
from typing import Annotated

from typer import Option

from onesuit.agents.loading import load_agent
from onesuit.cli.inputs import setup_from, with_agents_checked
from onesuit.cli.options import AgentNames, Double, FreshSeed, GivenRules, Rounds, Seat
from onesuit.cli.output import note, print_document
from onesuit.cli.table import run_screen
from onesuit.errors import OnesuitError
from onesuit.files.settings import as_pairs
from onesuit.live.practice.rehearsal import USUAL_PACE, Rehearsal
from onesuit.live.practice.script import fresh_seed, write_script
from onesuit.terminal.piped import play_piped

_USUAL_PACE = 0.6


def play(
    given: GivenRules,
    agents: AgentNames = None,
    seat: Seat = None,
    watch: Annotated[bool, Option("--watch", help="Take no seat.")] = False,
    rehearse: Annotated[
        bool, Option("--rehearse", help="Key dealt cards into the real table, against the clock.")
    ] = False,
    unknown_habits: Annotated[
        bool,
        Option(
            "--unknown-habits", help="Rehearse with a dealer who shuffles in a way of their own."
        ),
    ] = False,
    pace: Annotated[
        float | None,
        Option(metavar="SECONDS", min=0, help="Between cards. [default: 0.6, or 1.5 to rehearse]"),
    ] = None,
    double: Double = None,
    rounds: Rounds = None,
    seed: FreshSeed = None,
) -> None:
    """Play against agents, watch them, or rehearse the graded night.

    The agents fill the other seats in order. In a rehearsal the first one advises you.

    Example: onesuit play --seat 3 --agent exact --agent q-learning
    """
    setup = setup_from(given, seat=seat, rounds=rounds, agent=agents[0] if agents else None)
    interactive = sys.stdin.isatty() and sys.stdout.isatty()
    if rehearse and (watch or not interactive):
        raise OnesuitError("A rehearsal needs you in a seat, at a terminal.")
    if unknown_habits and not rehearse:
        raise OnesuitError("--unknown-habits is for --rehearse.")
    if rehearse and double is False:
        raise OnesuitError("A rehearsal is of the class game, which has doubling.")
    seed = fresh_seed() if seed is None else seed
    if rehearse:
        setup = with_agents_checked(setup)
        script = write_script(setup, seed, unknown_habits)
        rehearsal = Rehearsal.begin(setup, script, USUAL_PACE if pace is None else pace)
        run_screen(rehearsal.kept, rehearsal)
        return
    from onesuit.live.practice.play import USUAL_RIVALS, Practice, PracticeRecord

    names = agents or list(USUAL_RIVALS)
    record = PracticeRecord(
        as_pairs(setup.rules), None if watch else setup.seat, names, setup.rounds, seed
    )
    practice = Practice(record, load_agent, double=double is not False)
    if warning := practice.view().notice:
        note(f"Warning: {warning}")
    if interactive:
        from onesuit.terminal.play_page import PlayPage
        from onesuit.terminal.screen import Screen

        Screen().run(PlayPage(practice, _USUAL_PACE if pace is None else pace))
    else:
        play_piped(practice)
    print_document(practice.review().document())
    print(f"--seed {seed} replays these shuffles.")
