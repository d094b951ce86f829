"""The command's entry point, where errors become plain messages."""

import functools
import io
import sys
import warnings
from collections.abc import Callable
from typing import Annotated, Any

import typer

from onesuit.cli import (
    advise,
    bankroll,
    chart,
    doctor,
    evaluate,
    play,
    quiz,
    report,
    review,
    serve,
    site,
    table,
    textbook,
    tournament,
    train,
    trust,
    tune,
)
from onesuit.cli.options import with_rule_options
from onesuit.errors import OnesuitError, OnesuitWarning
from onesuit.libraries import require_libraries

_BAD_INPUT = 2
# The other commands run on the table's libraries alone, unless a learner must train.
_HEAVY = ("evaluate", "tournament", "bankroll", "chart", "train", "tune", "textbook", "report")

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _with_libraries(command: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(command)
    def wrapper(*given: Any, **options: Any) -> None:
        if command.__name__ in _HEAVY:
            require_libraries(f"`onesuit {command.__name__}`")
        command(*given, **options)

    return wrapper


for command in (
    table.table,
    serve.serve,
    site.site,
    advise.advise,
    advise.explain,
    play.play,
    review.review,
    evaluate.evaluate,
    tournament.tournament,
    bankroll.bankroll,
    chart.chart,
    train.train,
    tune.tune,
    textbook.textbook,
    trust.trust,
    report.report,
    quiz.quiz,
    doctor.doctor,
):
    app.command()(with_rule_options(_with_libraries(command)))


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"onesuit {version('onesuit')}")
        raise typer.Exit


@app.callback()
def _about(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Blackjack with a one-suit deck: exact advice at the table, learners, and explanations.

    Example: onesuit table
    """


def _show_warning(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
    if issubclass(category, OnesuitWarning):
        print(f"Warning: {message}", file=sys.stderr)


def _set_encodings() -> None:
    """Make pipes and files carry UTF-8, as a code page on Windows has no α or ε."""
    for stream, piped in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else piped, errors="replace")


def main() -> None:
    _set_encodings()
    if not sys.warnoptions:
        warnings.showwarning = _show_warning
    try:
        app(prog_name="onesuit")
    except OnesuitError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(_BAD_INPUT)
