"""`onesuit chart`: a policy as the familiar grid."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from onesuit.agents.base import ChartAgent
from onesuit.agents.charts.file import chart_as_csv
from onesuit.cli.inputs import agent_in, seating_from
from onesuit.cli.options import AgentName, GivenRules, Opponents, Rounds, Seat, Seed
from onesuit.cli.output import print_document, save
from onesuit.document import Document
from onesuit.errors import OnesuitError
from onesuit.explain.wording import as_html, with_interval
from onesuit.files.storage import check_writable, write_whole
from onesuit.progress import note, progress_bar

_SURVEY_ROUNDS = 30_000


def chart(
    given: GivenRules,
    agent: AgentName = "exact",
    out: Annotated[
        Path | None,
        Option(metavar="FILE", help="Also save it: .csv loads again, .html prints on one page."),
    ] = None,
    seat: Seat = None,
    opponents: Opponents = None,
    rounds: Rounds = None,
    seed: Seed = 0,
) -> None:
    """Show an agent's policy as a hard and soft grid, and what that costs against counting.

    Example: onesuit chart --agent basic --out sheet.html
    """
    from onesuit.explain import charting
    from onesuit.explain.results import measure, measure_named, survey

    if out is not None:
        if out.suffix.lower() not in (".csv", ".html", ".htm"):
            raise OnesuitError(f"--out must end in .csv or .html, unlike {out}.")
        check_writable(out)
    seating = seating_from(given, seat, opponents, rounds, seed)
    source = agent_in(seating, agent)
    games = seating.games_for(_SURVEY_ROUNDS) if charting.needs_survey(source) else 0
    with progress_bar("Measuring the chart", games + 1) as advance:
        grid = charting.chart_of(source, seating, survey(source, seating, games, advance))
        later = replace(seating, seed=seed + 1)  # Not the games that the chart was drawn from.
        sheet = measure(ChartAgent("sheet", grid), later)
        exact = measure_named("exact", later)
    points = [with_interval(result.ev_per_round, result.ci95, 3) for result in (sheet, exact)]
    cost = (exact.ev_per_round - sheet.ev_per_round) * seating.rounds
    lead = (
        f"Seat {seating.seat}; {seating.rules}. {charting.how_flattened(source)} It scores "
        f"{points[0]} a round, and exact counting {points[1]}: a cost of {cost:.1f} points in "
        f"{seating.rounds} rounds. It earns 25 in {sheet.top_band:.1%} of games, against "
        f"{exact.top_band:.1%}."
    )
    document = Document(lead, charting.chart_sections(grid))
    if out is not None:
        page = as_html(f"Strategy chart: {source.name}", document, {}, sheet=True)
        text = chart_as_csv(grid) if out.suffix.lower() == ".csv" else page
        note(f"Saved {save(out, lambda path: write_whole(path, text))}")
    print_document(document)
