"""`onesuit play`: the program deals."""

import sys
from typing import Annotated

from typer import Option

from onesuit.agents.loading import load_agent
from onesuit.cli.inputs import setup_from, with_agents_checked
from onesuit.cli.options import AgentNames, Double, FreshSeed, GivenRules, Rounds, Seat, only_given
from onesuit.cli.output import print_document
from onesuit.cli.table import run_screen
from onesuit.errors import OnesuitError
from onesuit.files.settings import as_pairs
from onesuit.live.game.setup import Setup
from onesuit.live.practice.rehearsal import USUAL_PACE, Rehearsal
from onesuit.live.practice.script import fresh_seed, write_script
from onesuit.progress import note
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

    A learner's file brings its own table and seat, unless the options say otherwise. The other
    agents fill the seats in order. In a rehearsal the first agent advises you.

    Example: onesuit play --seat 3 --agent exact --agent q-learning
    """
    interactive = sys.stdin.isatty() and sys.stdout.isatty()
    if rehearse and (watch or not interactive):
        raise OnesuitError("A rehearsal needs you in a seat, at a terminal.")
    if unknown_habits and not rehearse:
        raise OnesuitError("--unknown-habits is for --rehearse.")
    if rehearse and double is False:
        raise OnesuitError("A rehearsal is of the class game, which has doubling.")
    seed = fresh_seed() if seed is None else seed
    if rehearse:
        adviser = agents[0] if agents else None
        setup = with_agents_checked(setup_from(given, seat=seat, rounds=rounds, agent=adviser))
        script = write_script(setup, seed, unknown_habits)
        rehearsal = Rehearsal.begin(setup, script, USUAL_PACE if pace is None else pace)
        run_screen(rehearsal.saved, rehearsal)
        return
    from onesuit.live.practice.play import USUAL_RIVALS, Practice, PracticeRecord
    from onesuit.live.practice.seating import free_seat, in_seats, own_table

    names = agents or list(USUAL_RIVALS)
    rivals = [load_agent(name) for name in names]
    rules = given.over(own_table(rivals, with_me=not watch))
    seat = free_seat(rivals, rules) if seat is None else seat
    setup = Setup(rules=rules, seat=seat, **only_given(rounds=rounds))
    mine = None if watch else seat
    record = PracticeRecord(
        as_pairs(rules), mine, in_seats(names, rivals, rules, mine), setup.rounds, seed
    )
    loaded = dict(zip(names, rivals, strict=True))
    practice = Practice(
        record, lambda name, _: load_agent(loaded.get(name, name), rules), None, double is not False
    )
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
