"""`onesuit doctor`: the check for the night before."""

import contextlib
import sys
import time
from collections.abc import Callable
from importlib.util import find_spec

import typer

from onesuit.agents.advice import advise
from onesuit.agents.loading import load_agent
from onesuit.blackjack.charts import ALL_BASIC
from onesuit.blackjack.rules import Rules
from onesuit.cli.output import quoted
from onesuit.compiling import cache_folder
from onesuit.errors import OnesuitError
from onesuit.files.storage import HOME_VARIABLE
from onesuit.libraries import require_libraries
from onesuit.live.game.game import Game
from onesuit.live.game.setup import Setup
from onesuit.live.storage import catalogue
from onesuit.live.storage.saved_game import SavedGame
from onesuit.solver.engines import search_compiled, search_plain
from onesuit.solver.solve import solve
from onesuit.transcript.table import Table
from onesuit.transcript.tokens import parse_token


def doctor() -> None:
    """Check the table, then install and compile everything else, and check that too.

    Example: onesuit doctor
    """
    table_works = _run({"saving games": _saving, "the solver": _solver, "the page": _page})
    rest_works = _check_the_rest()
    if not table_works:
        print("Mend what failed before the night.")
    elif rest_works:
        print("Ready for the table.")
    else:
        print("Ready for the table, but not for training or evaluation.")
    raise typer.Exit(0 if table_works and rest_works else 1)


def _check_the_rest() -> bool:
    try:
        require_libraries("Training")
    except OnesuitError as error:
        print(f"FAILED: {error}")
        return False
    print("The first run compiles, for a minute or so.")
    works = _run({"compiled solver": _compiled, "the simulator": _simulator, "training": _training})
    with contextlib.suppress(ImportError):  # numba is broken, as the checks have just said.
        if folder := cache_folder():
            print(f"Compiled code is kept in {folder}. It is safe to delete.")
        else:
            print("Compiled code cannot be kept. Set NUMBA_CACHE_DIR to a folder of your own.")
    if find_spec("jax") is None:
        print("To train a network, which is optional, run this in the onesuit folder:")
        print(f'  {quoted(sys.executable)} -m pip install ".[dqn]"')
    return works


def _run(checks: dict[str, Callable[[], str]]) -> bool:
    passed = True
    for name, check in checks.items():
        print(f"{name + ':':<17}", end="", flush=True)
        started = time.perf_counter()
        try:
            print(f"ok, {check()} ({time.perf_counter() - started:.1f} s)", flush=True)
        except Exception as error:  # Whatever it is, the other checks are still worth having.
            print(f"FAILED: {error}", flush=True)
            passed = False
    return passed


def _require(condition: bool, problem: str) -> None:
    if not condition:
        raise OnesuitError(problem)


def _saving() -> str:
    game = Game(Setup(), (parse_token("A"),))
    saved = SavedGame.begin(game, catalogue.new_path("games").with_suffix(".check"))
    _require(not saved.unsaved, f"{saved.unsaved} Set {HOME_VARIABLE} to another folder.")
    reopened = SavedGame.open(saved.path, Setup())
    saved.delete()
    _require(reopened.game == game, "a saved game came back changed.")
    return f"in {catalogue.folder('games')}"


def _solver() -> str:
    table = Table(Rules())
    table.enter("2 3 4 5 T 9 6 7 8 T T s s s A s")
    advice = advise(table, agent="grade")
    _require((advice.hole, advice.ev["stand"]) == ({"T": 1.0}, 1.0), f"a wrong answer: {advice}")
    return "it deduces the hole card, and stands to win"


def _compiled() -> str:
    seen = Table.from_position(Rules(suits=4), "T 6", "9").observe()
    plain = solve(seen, ALL_BASIC, engine=search_plain).values["hit"].points
    compiled = solve(seen, ALL_BASIC, engine=search_compiled).values["hit"].points
    _require(abs(plain - compiled) < 1e-12, "it disagrees with the plain one.")
    return "it agrees with the plain one"


def _simulator() -> str:
    from onesuit.simulation.batches import Series
    from onesuit.simulation.contests import evaluate

    series = Series(Rules(), games=20)
    basic = load_agent("basic", Rules())
    exact = load_agent("exact", Rules())
    in_python = load_agent(lambda seen: exact.choose(seen).action, Rules())
    records = evaluate(series, [exact.policy, in_python.policy, basic.policy], 3, basic.policy)
    _require(records[0].points == records[1].points, "its compiled and Python agents differ.")
    return "its compiled agent plays as the Python one does"


def _training() -> str:
    from onesuit.learning.algorithms import untrained
    from onesuit.learning.hyperparameters import Hyperparameters
    from onesuit.learning.training.run import Training

    learned = untrained(Hyperparameters())
    sum(Training(learned, load_agent("basic", Rules()).policy, 100_000).run())
    _require(learned.curve[-1].ev_per_round > learned.curve[0].ev_per_round, "it learned nothing.")
    return "Q-learning improves"


def _page() -> str:
    from onesuit.web.app import STATIC

    _require((STATIC / "index.html").is_file(), "its files are missing. Install onesuit again.")
    return "its files are there"
