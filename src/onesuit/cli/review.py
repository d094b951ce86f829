"""`onesuit review`: a game in hindsight."""

from pathlib import Path
from typing import Annotated

from typer import Option

from onesuit.agents.loading import load_opponents
from onesuit.cli.inputs import game_in, latest_game
from onesuit.cli.options import AsJson, GameFile, GivenRules, Opponents, Rounds, Seat
from onesuit.cli.output import check_plot, print_document, print_json, save_figure
from onesuit.explain import review as hindsight


def review(
    given: GivenRules,
    file: GameFile = None,
    seat: Seat = None,
    opponents: Opponents = None,
    rounds: Rounds = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Also save the scores' plot: .png, .svg or .pdf.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Go through a game: each decision beside the best one, and skill beside luck.

    It takes the latest saved game unless --file is given, and a saved game's own seat.

    Example: onesuit review --file examples/game.txt --seat 3
    """
    setup, dealers = game_in(
        file or latest_game(), given, seat=seat, opponents=opponents, rounds=rounds
    )
    log = dealers[0].log
    others = load_opponents(setup.opponents, log.state.rules, setup.seat)
    found = hindsight.review(log, setup.seat, setup.rounds, others.charts)
    if out is not None:
        from onesuit.explain.plots import score_lines

        check_plot(out)
        save_figure(score_lines(found.history, found.seat), out)
    if as_json:
        print_json(found.to_dict())
    else:
        print_document(found.document())
