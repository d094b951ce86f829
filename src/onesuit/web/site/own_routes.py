"""The routes that only the site has. On the laptop, files come from the command line."""

import contextlib
import re
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath

from onesuit.agents.loading import load_agent
from onesuit.errors import FileError, OnesuitError, collected_warnings
from onesuit.files.storage import read_bytes, read_text, unused, write_whole
from onesuit.learning.opening import MAX_BYTES as MAX_AGENT_BYTES
from onesuit.live.game.value import Game
from onesuit.live.history import History
from onesuit.live.storage import saved
from onesuit.live.storage.game_text import stored_in
from onesuit.live.storage.kept import KeptGame
from onesuit.live.storage.saved_game import MAX_BYTES, Setup
from onesuit.web import forms
from onesuit.web.router import Router
from onesuit.web.site.state import SiteState, agents_folder
from onesuit.web.table_routes import setup_from

_LONGEST_NAME = 60


class Picked(forms.Form):
    path: str  # Where the worker has put the file that the user chose.


class Named(forms.Form):
    name: str


class Beginning(Named):
    table: forms.NewGame


@dataclass(frozen=True)
class Said:
    note: str


def own_routes(shared: SiteState) -> Router:
    router = Router(prefix="/api/own")

    @router.post("/beginnings")
    def begin_as(form: Beginning) -> Said:
        """Begin a game that version 1 of the storage only noted. Its outbox may have keys."""
        path = saved.folder("games") / form.name
        if path.exists():
            return Said("")
        try:
            KeptGame.begin(Game(setup_from(shared, form.table)), path)
        except OnesuitError as error:
            KeptGame.begin(Game(shared.usual), path)
            return Said(f"{error} So the game has the usual set-up. Correct it in the menu.")
        return Said("")

    @router.post("/games")
    def open_game(form: Picked) -> Said:
        picked = Path(form.path)
        with contextlib.chdir(picked.parent), collected_warnings() as caught:
            kept, notes = _copy_of_game(Path(picked.name), shared.usual)
        notes += _use_agents_that_run(kept, shared)
        return Said(" ".join([f"{picked.name} is now under Saved games.", *caught, *notes]))

    @router.post("/agents")
    def add_agent(form: Picked) -> Said:
        picked = Path(form.path)
        with contextlib.chdir(picked.parent), collected_warnings() as caught:
            content = _checked_agent_file(Path(picked.name))
        path = agents_folder() / f"{_plain_stem(picked)}.csv"
        if path.exists() and path.read_bytes() != content:
            path = unused(path)
        write_whole(path, content)
        return Said(" ".join([f"{path.name} is now among the agents.", *caught]))

    @router.post("/removals")
    def remove_agent(form: Named) -> Said:
        (agents_folder() / form.name).unlink(missing_ok=True)
        shared.forget_agents()
        return Said(f"{form.name} is removed. The file that you chose is still where it was.")

    return router


def _plain_stem(path: Path) -> str:
    """Safe in an address, and never taken for the name of code to import."""
    return re.sub(r"[^\w-]+", "-", path.stem)[:_LONGEST_NAME]


def _copy_of_game(path: Path, usual: Setup) -> tuple[KeptGame, list[str]]:
    text = read_text(path, MAX_BYTES)
    if not text.strip():
        raise FileError(f"{path} is empty, so it is no saved game.")
    if stored_in(path, text) is None:
        note = "It has no rules of its own, so it has the usual ones. Correct them in its menu."
        return KeptGame.open(path, usual), [note]
    copy = unused(saved.folder("games") / f"{_plain_stem(path)}.txt")
    write_whole(copy, text)
    return KeptGame.open(copy, usual), []


def _use_agents_that_run(kept: KeptGame, shared: SiteState) -> list[str]:
    """A game from the laptop may name a file by its path there, or code."""
    setup = kept.game.setup
    notes = []

    def here(name: str, otherwise: str) -> str:
        for candidate in (name, f"{_plain_stem(Path(PureWindowsPath(name).name))}.csv"):
            if candidate in shared.agents:
                return candidate
        notes.append(f"{name} is not on this phone, so {otherwise} takes its place.")
        return otherwise

    agent = here(setup.agent, shared.usual.agent)
    opponents = tuple(here(name, "basic") for name in setup.opponents)
    if (changed := replace(setup, agent=agent, opponents=opponents)) != setup:
        kept.change(lambda history: History(replace(history.game, setup=changed)))
    return list(dict.fromkeys(notes))


def _checked_agent_file(path: Path) -> bytes:
    if path.suffix.lower() in (".py", ".npz"):
        raise FileError(f"{path} needs the laptop. Add a chart, a Q-table or a linear learner.")
    load_agent(path if path.suffix else f"./{path}")  # A bare word may be a built-in name.
    return read_bytes(path, MAX_AGENT_BYTES)
