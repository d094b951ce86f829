"""`onesuit table`: the companion for a game with physical cards."""

import os
import sys
from pathlib import Path
from typing import Any

import typer

from onesuit.agents.names import NAMES, checked_name, findable
from onesuit.cli.inputs import game_to_open, saved_game_at, setup_from, with_agents_checked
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
from onesuit.cli.output import print_document, quoted
from onesuit.live.adviser import Adviser
from onesuit.live.game.game import Game
from onesuit.live.game.menu import AgentOffer
from onesuit.live.live_game import LiveGame
from onesuit.live.practice.rehearsal import Rehearsal
from onesuit.live.storage import catalogue
from onesuit.live.storage.saved_game import SavedGame
from onesuit.progress import note
from onesuit.terminal.piped import run_piped
from onesuit.terminal.setup import ask_table
from onesuit.transcript.tokens import spelled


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
        saved = SavedGame.begin(Game(with_agents_checked(ask_table(setup_from(given, **options)))))
    else:
        saved = saved_game_at(file or catalogue.new_path("games"), given, **options)
    if interactive:
        run_screen(saved, None)
    else:
        run_piped(saved)


def run_screen(saved: SavedGame, rehearsal: Rehearsal | None) -> None:
    from onesuit.terminal.screen import Screen
    from onesuit.terminal.table_page import TablePage

    offer = AgentOffer(lambda: NAMES, lambda name: findable(checked_name(name)), typed=True)
    live = LiveGame(saved, Adviser(), offer, rehearsal)
    Screen().run(TablePage(live))
    if rehearsal:
        rehearsal.pause(True)
    if rehearsal or saved.game.is_over:
        print_document(live.review().result())
    if saved.unsaved:
        note(f"{saved.unsaved}\nHere is the game, to paste into a new table:")
        print(*saved.game.log.lines(), spelled(saved.game.waiting), sep="\n")
    elif not rehearsal:
        print(f"Saved. To go on: onesuit table --file {quoted(str(saved.path))}")
    leave_if_busy(live.adviser.busy)


def leave_if_busy(busy: bool) -> None:
    """Exit at once, as Python's own shutdown can crash under a thread that is still compiling."""
    if busy:
        sys.stdout.flush()
        os._exit(0)


def _offer_to_resume() -> Path | None:
    if (game := catalogue.latest_begun()) and game.played < game.rounds:
        stopped = f"{game.name} stopped in round {game.played + 1} of {game.rounds}."
        if typer.confirm(f"{stopped} Go on with it?", default=True):
            return catalogue.folder("games") / game.name
    return None
