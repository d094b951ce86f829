"""The routes that only the site has, which take in the user's own games and agents.

On the laptop, files come from the command line.
"""

import contextlib
import re
import shutil
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from onesuit.agents.copies import copies_of, digest_of, file_name, find_agent, keep_copy, split_name
from onesuit.agents.loading import code_in, load_agent, trust_file
from onesuit.errors import AgentError, FileError, OnesuitError, collected_warnings
from onesuit.files.storage import home, read_bytes, read_text, unused, write_whole
from onesuit.learning import algorithms
from onesuit.learning.own_code import OwnCode
from onesuit.live.game.game import Game
from onesuit.live.game.setup import Setup
from onesuit.live.history import History
from onesuit.live.parsing import MAX_BYTES
from onesuit.live.storage import catalogue
from onesuit.live.storage.game_format import stored_in
from onesuit.live.storage.saved_game import SavedGame, with_agent_copied
from onesuit.web import forms
from onesuit.web.router import Router
from onesuit.web.site.state import SiteState, agents_folder, numpy_mark

_LONGEST_NAME = 60
_WAY_ROUND = "Use the laptop, or make a table of it there with onesuit.from_policy and add that."

routes = Router()


@dataclass(frozen=True)
class Said:
    note: str
    agree: str = ""  # If `note` is a question, the words on the button that says yes.
    needs_numpy: bool = False  # The worker must fetch it before the answer comes back.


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
        said = _add_agent(Path(picked.name), form.agreed)
    shared.games.clear()  # Each then loads its agent again.
    return replace(said, note=" ".join([said.note, *dict.fromkeys(caught)]))


@routes.post("/own/removals")
def remove(shared: SiteState, form: Named) -> Said:
    shared.games.clear()
    return _remove_agent(shared.checked_agent(form.name))


def _copy_of_game(path: Path, usual: Setup) -> tuple[SavedGame, list[str]]:
    text = read_text(path, MAX_BYTES)
    if not text.strip():
        raise FileError(f"{path} is empty, so it is no saved game.")
    if stored_in(path, text) is None:
        note = "It has no rules of its own, so it has the usual ones. Correct them in its menu."
        return SavedGame.open(path, usual), [note]
    copy = unused(catalogue.folder("games") / f"{_plain_stem(path)}.txt")
    write_whole(copy, text)
    return SavedGame.open(copy, usual), []


def _use_agents_of_this_phone(saved: SavedGame, shared: SiteState) -> list[str]:
    """A game from the laptop names files by their paths there, and may name any code."""
    setup = saved.game.setup
    notes = []

    def by_name(name: str, otherwise: str) -> str:
        for candidate in (name, f"{_plain_stem(Path(file_name(name)))}.csv"):
            if candidate in shared.agents and not candidate.endswith(".py"):
                return candidate
        notes.append(f"{name} is not on this phone, so {otherwise} takes its place.")
        return otherwise

    if setup.agent_digest:
        file = _name_here(Path(file_name(setup.agent)))
        agent = file + split_name(setup.agent)[1]
        if not find_agent(agent, setup.agent_digest):
            notes.append(f"It needs the {file} that it began with. Add that file here.")
    else:
        agent = by_name(setup.agent, shared.usual.agent)
    opponents = tuple(by_name(name, "basic") for name in setup.opponents)
    changed = with_agent_copied(replace(setup, agent=agent, opponents=opponents))
    if changed != setup:
        _set_up(saved, changed)
    return list(dict.fromkeys(notes))


def _plain_stem(path: Path) -> str:
    """A file's name without its suffix, made safe in an address."""
    return re.sub(r"[^\w-]+", "-", path.stem)[:_LONGEST_NAME]


def _name_here(path: Path) -> str:
    """What the agent in this file is called on the phone."""
    return _plain_stem(path) + (".py" if path.suffix.lower() == ".py" else ".csv")


def _add_agent(picked: Path, agreed: bool) -> Said:
    """It asks first if the file holds code, or would replace another."""
    code = _checked_code(picked)
    needs_numpy = code is not None and "numpy" in code.libraries
    source = str(picked) if picked.suffix else f"./{picked}"  # A bare word may be a built-in name.
    path = agents_folder() / _name_here(picked)
    known = digest_of(str(path))
    is_new = known != digest_of(source)
    if not agreed and is_new and (code or known):
        question = _question(path.name, holds_code=bool(code), replaces=bool(known))
        return Said(question, "Replace it" if known else "Add it", needs_numpy)
    if needs_numpy and not find_spec("numpy"):
        raise FileError(f"{picked} needs NumPy, which could not be fetched. Add it with a network.")
    try:
        load_agent(source, trust=True)
    except AgentError as error:
        raise AgentError(f"{error} If it runs only on the laptop: {_WAY_ROUND}") from error
    if known and is_new:
        _remove_agent(path.name)
    trust_file(picked)
    write_whole(path, read_bytes(picked, algorithms.MAX_BYTES))
    keep_copy(str(path))  # A game that waits for it finds it so, under any name.
    if needs_numpy:
        write_whole(numpy_mark(), "")
    return Said(f"{path.name} is now among the agents.")


def _remove_agent(name: str) -> Said:
    """Its copy stays for as long as something saved uses it."""
    digest = keep_copy(str(agents_folder() / name))
    _note_digest_in_games(name, digest)
    (agents_folder() / name).unlink(missing_ok=True)
    files = [*home().rglob("*.txt"), *home().rglob("*.json")]
    if users := sum(digest.encode() in path.read_bytes() for path in files):
        games = "1 saved game uses" if users == 1 else f"{users} saved games use"
        return Said(f"{name} is removed from the list. {games} it, and will go on playing by it.")
    shutil.rmtree(copies_of(digest), ignore_errors=True)
    return Said(f"{name} is removed. The file that you chose is still where it was.")


def _checked_code(path: Path) -> OwnCode | None:
    if path.suffix.lower() == ".npz":
        raise FileError(f"{path} is a network, which a phone cannot run. {_WAY_ROUND}")
    code = code_in(path)
    if code and not code.sources:
        raise FileError(f"{path} only names its code. Train it on once more on the laptop.")
    if code and (others := ", ".join(sorted(code.libraries - {"numpy"}))):
        raise FileError(f"{path} imports {others}, but a phone has only NumPy. {_WAY_ROUND}")
    return code


def _question(name: str, holds_code: bool, replaces: bool) -> str:
    code = f"{name} holds Python code, which will run on this phone. Add it only if you trust it."
    other = f"Another {name} is here. Saved games keep the one that they began with."
    return " ".join(text for text, applies in ((code, holds_code), (other, replaces)) if applies)


def _note_digest_in_games(name: str, digest: str) -> None:
    """Games before version 4 know their agent only by its name."""
    for game in catalogue.listed("games") + catalogue.listed("rehearsals"):
        saved = SavedGame.open(catalogue.folder(game.category) / game.name, Setup())
        if saved.game.setup.agent == name and not saved.game.setup.agent_digest:
            _set_up(saved, replace(saved.game.setup, agent_digest=digest))


def _set_up(saved: SavedGame, setup: Setup) -> None:
    """Change a game's set-up so that Undo cannot bring the old one back."""
    saved.change(lambda history: History(replace(history.game, setup=setup)))
