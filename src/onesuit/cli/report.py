"""`onesuit report`: one page about one agent."""

from pathlib import Path
from typing import Annotated

from typer import Option

from onesuit.blackjack.cut import warn_of_missed_cut
from onesuit.cli.inputs import agent_in, seating_from
from onesuit.cli.options import AgentName, GivenRules, Opponents, Rounds, Seat, Seed
from onesuit.cli.output import save
from onesuit.files.storage import check_writable, unused, write_whole
from onesuit.progress import progress_bar


def report(
    given: GivenRules,
    agent: AgentName = "q-learning",
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Where to save it. [default: a new file here]")
    ] = None,
    seat: Seat = None,
    opponents: Opponents = None,
    rounds: Rounds = None,
    seed: Seed = 0,
) -> None:
    """Write one HTML page on an agent: its method, policy, results, mistakes and limits.

    Example: onesuit report --agent basic --out report.html
    """
    from onesuit.explain import report as writer

    out = out or unused(Path("report.html"))
    check_writable(out)
    seating = seating_from(given, seat, opponents, rounds, seed)
    warn_of_missed_cut(seating.rules, seating.rounds)
    subject = agent_in(seating, agent)
    with progress_bar("Measuring", writer.STEPS) as advance:
        page = writer.report(subject, seating, advance)
    out = save(out, lambda path: write_whole(path, page))
    print(f"Saved {out}. Open it in a browser to read or print.")
