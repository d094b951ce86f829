"""`onesuit table`: the companion for a game with physical cards."""

import os
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from onesuit.cli.inputs import game_to_open, session_in
from onesuit.cli.options import (
    GameFile,
    GivenRules,
    Opponents,
    OptionalAgent,
    Resume,
    Rounds,
    Seat,
    only_given,
)
from onesuit.cli.output import note, print_document, quoted
from onesuit.session.questions import SECOND_SUIT, needs_second_suit

if TYPE_CHECKING:
    from onesuit.session.rehearsal import Rehearsal
    from onesuit.session.session import Session


def table(
    given: GivenRules,
    seat: Seat = None,
    agent: OptionalAgent = None,
    opponents: Opponents = None,
    rounds: Rounds = None,
    resume: Resume = False,
    file: GameFile = None,
) -> None:
    """Key a real game's cards and get advice on your turn. Every key is saved at once.

    With no options it asks about the table. A --file that does not exist is begun.

    Example: onesuit table --seats 5 --seat 3
    """
    from onesuit.session.game_file import games_folder, new_game_path

    options: dict[str, Any] = {
        "seat": seat,
        "agent": agent,
        "opponents": opponents,
        "rounds": rounds,
    }
    interactive = sys.stdin.isatty() and sys.stdout.isatty()
    file = game_to_open(file, resume)
    if file is None and interactive and not given.fields and not only_given(**options):
        file = _offer_to_resume()
    if file is None and interactive and seat is None and not given.fields:
        from onesuit.terminal.setup import ask_table

        rules, options["seat"] = ask_table()
        given = GivenRules(asdict(rules))
        if needs_second_suit(rules):
            input(f"\n{SECOND_SUIT}\nPress Enter to begin. ")
    session = session_in(file or new_game_path(games_folder()), given, **options)
    if interactive:
        run_screen(session, None)
    else:
        from onesuit.terminal.piped import run_piped

        run_piped(session)


def run_screen(session: "Session", rehearsal: "Rehearsal | None") -> None:
    from onesuit.session.adviser import Adviser
    from onesuit.terminal.screen import Screen
    from onesuit.terminal.table_page import TablePage

    adviser = Adviser()
    Screen().run(TablePage(session, adviser, rehearsal))
    over = session.log.state.rounds_played >= session.setup.rounds
    if rehearsal:
        print_document(rehearsal.report())
    elif over:
        print_document(adviser.review(session).result().document())
    if session.unsaved:
        note(f"{session.unsaved}\nHere is the game, to paste into a new table:")
        print(*session.log.lines(), *(token.text for token in session.waiting), sep="\n")
    elif not rehearsal:
        print(f"Saved. To go on: onesuit table --file {quoted(str(session.file.path))}")
    leave_if_busy(adviser.worker.busy)


def leave_if_busy(busy: bool) -> None:
    """Python's own shutdown can crash under a thread that is still compiling."""
    if busy:
        sys.stdout.flush()
        os._exit(0)


def _offer_to_resume() -> Path | None:
    from onesuit.session.game_file import progress_of, saved_games

    for path in saved_games()[:1]:
        if (progress := progress_of(path)) and progress.played < progress.rounds:
            stopped = f"{path.name} stopped in round {progress.played + 1} of {progress.rounds}."
            return path if typer.confirm(f"{stopped} Go on with it?", default=True) else None
    return None
