"""`onesuit serve`: the table in a browser."""

from typing import Annotated, Any

from typer import Option

from onesuit.cli.inputs import game_to_open, saved_game_at, setup_from, with_agents_checked
from onesuit.cli.options import GameFile, GivenRules, Opponents, OptionalAgent, Resume, Rounds, Seat
from onesuit.cli.table import leave_if_busy
from onesuit.web.server_state import ServerState


def serve(
    given: GivenRules,
    port: Annotated[int, Option(metavar="P", min=0, max=65535, help="0 takes a free one.")] = 8021,
    browser: Annotated[bool, Option("--browser/--no-browser", help="Open the page.")] = True,
    lan: Annotated[
        bool, Option("--lan", help="Let a phone in, by a QR code with a secret.")
    ] = False,
    address: Annotated[
        str | None, Option(metavar="IP", help="With --lan: this computer's address to use.")
    ] = None,
    seat: Seat = None,
    agent: OptionalAgent = None,
    opponents: Opponents = None,
    rounds: Rounds = None,
    resume: Resume = False,
    file: GameFile = None,
) -> None:
    """Serve the table, play, the rehearsal and the quiz as a page.

    The options fill in the page's set-up form.

    Example: onesuit serve --lan
    """
    from onesuit.web.server import run

    options: dict[str, Any] = {
        "seat": seat,
        "agent": agent,
        "opponents": opponents,
        "rounds": rounds,
    }
    file = game_to_open(file, resume)
    if file is None:
        shared = ServerState(with_agents_checked(setup_from(given, **options)), None)
    else:
        saved = saved_game_at(file, given, **options)
        shared = ServerState(saved.game.setup, saved)
    run(shared, port, lan, address, browser)
    leave_if_busy(shared.busy)
