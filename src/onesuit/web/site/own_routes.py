"""The routes that only the site has. On the laptop, files come from the command line."""

import contextlib
from dataclasses import replace
from pathlib import Path

from onesuit.agents.copies import file_name, find_agent, split_name
from onesuit.errors import FileError, OnesuitError, collected_warnings
from onesuit.files.storage import read_text, unused, write_whole
from onesuit.live.game.game import Game
from onesuit.live.game.setup import Setup
from onesuit.live.storage import catalogue
from onesuit.live.storage.game_format import stored_in
from onesuit.live.storage.parsing import MAX_BYTES
from onesuit.live.storage.saved_game import SavedGame, with_agent_copied
from onesuit.web import forms
from onesuit.web.router import Router
from onesuit.web.site.own_agents import Said, add_agent, name_here, plain_stem, remove_agent, set_up
from onesuit.web.site.state import SiteState

routes = Router()


class Picked(forms.Form):
    path: str  # Where the worker has put the file that the user chose.
    agreed: bool = False  # Whether they have said yes to the question about it.


class Named(forms.Form):
    name: str


class Beginning(Named):
    table: forms.NewGame


@routes.post("/own/beginnings")
def begin_as(shared: SiteState, form: Beginning) -> Said:
    """Begin a game that version 1 of the storage only noted. Its outbox may have keys."""
    path = catalogue.folder("games") / form.name
    if path.exists():
        return Said("")
    try:
        SavedGame.begin(Game(shared.setup_from(form.table)), path)
    except OnesuitError as error:
        SavedGame.begin(Game(shared.usual), path)
        return Said(f"{error} So the game has the usual set-up. Correct it in the menu.")
    return Said("")


@routes.post("/own/games")
def open_game(shared: SiteState, form: Picked) -> Said:
    picked = Path(form.path)
    with contextlib.chdir(picked.parent), collected_warnings() as caught:
        saved, notes = _copy_of_game(Path(picked.name), shared.usual)
    notes += _use_agents_of_this_phone(saved, shared)
    return Said(" ".join([f"{picked.name} is now under Saved games.", *caught, *notes]))


@routes.post("/own/agents")
def add(shared: SiteState, form: Picked) -> Said:
    picked = Path(form.path)
    with contextlib.chdir(picked.parent), collected_warnings() as caught:
        said = add_agent(Path(picked.name), form.agreed)
    shared.games.clear()  # Each then loads its agent again.
    return replace(said, note=" ".join([said.note, *dict.fromkeys(caught)]))


@routes.post("/own/removals")
def remove(shared: SiteState, form: Named) -> Said:
    shared.games.clear()
    return remove_agent(shared.checked_agent(form.name))


def _copy_of_game(path: Path, usual: Setup) -> tuple[SavedGame, list[str]]:
    text = read_text(path, MAX_BYTES)
    if not text.strip():
        raise FileError(f"{path} is empty, so it is no saved game.")
    if stored_in(path, text) is None:
        note = "It has no rules of its own, so it has the usual ones. Correct them in its menu."
        return SavedGame.open(path, usual), [note]
    copy = unused(catalogue.folder("games") / f"{plain_stem(path)}.txt")
    write_whole(copy, text)
    return SavedGame.open(copy, usual), []


def _use_agents_of_this_phone(saved: SavedGame, shared: SiteState) -> list[str]:
    """A game from the laptop names files by their paths there, and may name any code."""
    setup = saved.game.setup
    notes = []

    def by_name(name: str, otherwise: str) -> str:
        for candidate in (name, f"{plain_stem(Path(file_name(name)))}.csv"):
            if candidate in shared.agents and not candidate.endswith(".py"):
                return candidate
        notes.append(f"{name} is not on this phone, so {otherwise} takes its place.")
        return otherwise

    if setup.agent_digest:
        file = name_here(Path(file_name(setup.agent)))
        agent = file + split_name(setup.agent)[1]
        if not find_agent(agent, setup.agent_digest):
            notes.append(f"It needs the {file} that it began with. Add that file here.")
    else:
        agent = by_name(setup.agent, shared.usual.agent)
    opponents = tuple(by_name(name, "basic") for name in setup.opponents)
    changed = with_agent_copied(replace(setup, agent=agent, opponents=opponents))
    if changed != setup:
        set_up(saved, changed)
    return list(dict.fromkeys(notes))
