"""From options to the things that commands work on."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from onesuit.agents.built_in import must_train
from onesuit.agents.copies import file_name, is_python
from onesuit.agents.loading import load_agent, load_opponents
from onesuit.agents.names import (
    LEARNERS,
    NAMES,
    by_seat,
    checked_name,
    findable,
    refuse_unasked_code,
)
from onesuit.blackjack.rules import HABITS, check_seat
from onesuit.cli.options import GivenRules, only_given
from onesuit.errors import OnesuitError
from onesuit.live.game.game import Game
from onesuit.live.game.guess import LikelyDealer
from onesuit.live.game.setup import Setup
from onesuit.live.storage import catalogue
from onesuit.live.storage.game_format import load_game
from onesuit.live.storage.saved_game import SavedGame, with_agent_copied
from onesuit.progress import note

if TYPE_CHECKING:
    from onesuit.agents.base import Agent
    from onesuit.explain.decisions import Seating


def setup_from(given: GivenRules, **options: Any) -> Setup:
    setup = Setup(rules=given.over(), known=_stated(given), **only_given(**options))
    check_seat(setup.rules, setup.seat)
    return setup


def seating_from(
    given: GivenRules, seat: int | None, opponents: list[str] | None, rounds: int | None, seed: int
) -> "Seating":
    from onesuit.explain.decisions import Seating

    setup = setup_from(given, seat=seat, opponents=opponents, rounds=rounds)
    others = load_opponents(setup.opponents, setup.rules, setup.seat)
    return Seating(setup.rules, setup.seat, others, setup.rounds, seed)


def agent_in(seating: "Seating", name: str) -> "Agent":
    return load_agent(name, seating.rules, seating.opponents, seating.seat).in_seat(seating.seat)


def game_in(path: Path, given: GivenRules, **options: Any) -> tuple[Setup, list[LikelyDealer]]:
    """A saved game keeps its own rules. Its other settings yield to the options."""
    stored, dealers = load_game(path, given.over())
    log = dealers[0].log
    if stored and given.over(stored.rules) != stored.rules:
        note(f"Warning: {path} carries its own rules, which are used: {stored.rules}.")
    base = stored or Setup(rules=log.rules)
    refuse_unasked_code(path, base, opponents=options["opponents"])
    base = replace(base, opponents=base.opponents_at(log.state.rules.seats))
    return replace(base, **only_given(**options)), dealers


def latest_game() -> Path:
    if (latest := catalogue.latest_begun()) is None:
        raise OnesuitError(
            f"There is no saved game with a card in it in {catalogue.folder('games')}."
        )
    return catalogue.folder("games") / latest.name


def game_to_open(file: Path | None, resume: bool) -> Path | None:
    if resume and file is not None and not os.path.exists(file):  # noqa: PTH110
        raise OnesuitError(f"There is no {file} to resume.")
    return latest_game() if resume and file is None else file


def saved_game_at(path: Path, given: GivenRules, **options: Any) -> SavedGame:
    """Open the game at `path`, or begin one there. Options correct what it was set up with."""
    if not os.path.exists(path):  # noqa: PTH110 - unlike Path.exists, it never raises.
        return SavedGame.begin(Game(with_agents_checked(setup_from(given, **options))), path)
    saved = SavedGame.open(path, Setup(rules=given.over(), known=_stated(given)))
    stored = saved.game.setup
    refuse_unasked_code(path, stored, agent=options["agent"], opponents=options["opponents"])
    setup = replace(stored, rules=given.over(stored.rules), **only_given(**options))
    setup = replace(setup, known=_stated(given, setup.known))
    if options.get("seat") is not None:
        check_seat(given.over(saved.game.state.rules), setup.seat)
    if options["opponents"] is None:
        setup = replace(setup, opponents=setup.opponents_at(setup.rules.seats))
    if _is_another_agent(options["agent"], stored):
        setup = replace(setup, agent_digest="")
    if setup != stored:
        game = replace(saved.game, setup=with_agent_copied(with_agents_checked(setup)))
        saved.change(lambda history: history.leading_to(game))
    return saved


def _is_another_agent(named: str | None, stored: Setup) -> bool:
    """A game's Python file must be named again for it to run, and that alone changes nothing."""
    if named is None:
        return False
    return not (is_python(named) and file_name(named) == file_name(stored.agent))


def with_agents_checked(setup: Setup) -> Setup:
    """Refuse a wrong name before the game. A learner that must train does so in it, as I key."""
    # An agent that the game already keeps may be elsewhere by now. The game then says so.
    mine = "basic" if setup.agent_digest else setup.agent
    agent, *others = map(checked_name, (mine, *setup.opponents))
    if agent in LEARNERS or not {agent, *others} <= set(NAMES):
        seated_others = load_opponents(others, setup.rules, setup.seat)
        loaded = load_agent(agent, setup.rules, seated_others, setup.seat)
        if not must_train(agent, setup.rules, setup.seat):
            loaded.in_seat(setup.seat)
    opponents = setup.opponents
    if len(opponents) > 1:  # Stored by seat, so that they stay put if I move.
        seated = by_seat(opponents, setup.rules.seats, setup.seat)
        opponents = tuple(seated.get(at, "basic") for at in range(1, setup.rules.seats + 1))
    return replace(setup, agent=findable(setup.agent), opponents=tuple(map(findable, opponents)))


def _stated(given: GivenRules, known: tuple[str, ...] = ()) -> tuple[str, ...]:
    """A habit that an option names is not asked about."""
    return tuple(name for name in HABITS if name in given.fields or name in known)
