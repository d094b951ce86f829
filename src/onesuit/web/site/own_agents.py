"""Adding the user's own agents to the phone, and removing them."""

import re
import shutil
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from onesuit.agents.copies import copies_of, digest_of, keep_copy
from onesuit.agents.loading import code_in, load_agent, trust_file
from onesuit.errors import AgentError, FileError
from onesuit.files.storage import home, read_bytes, write_whole
from onesuit.learning.algorithms import MAX_BYTES
from onesuit.learning.own_code import OwnCode
from onesuit.live.game.setup import Setup
from onesuit.live.history import History
from onesuit.live.storage import catalogue
from onesuit.live.storage.saved_game import SavedGame
from onesuit.web.site.state import agents_folder, numpy_mark

_LONGEST_NAME = 60
_WAY_ROUND = "Use the laptop, or make a table of it there with onesuit.from_policy and add that."


@dataclass(frozen=True)
class Said:
    note: str
    agree: str = ""  # If `note` is a question, the words on the button that says yes.
    needs_numpy: bool = False  # The worker must fetch it before the answer comes back.


def plain_stem(path: Path) -> str:
    """A file's name without its suffix, made safe in an address."""
    return re.sub(r"[^\w-]+", "-", path.stem)[:_LONGEST_NAME]


def name_here(path: Path) -> str:
    """What the agent in this file is called on the phone."""
    return plain_stem(path) + (".py" if path.suffix.lower() == ".py" else ".csv")


def add_agent(picked: Path, agreed: bool) -> Said:
    """It asks first if the file holds code, or would replace another."""
    code = _checked_code(picked)
    needs_numpy = code is not None and "numpy" in code.libraries
    source = str(picked) if picked.suffix else f"./{picked}"  # A bare word may be a built-in name.
    path = agents_folder() / name_here(picked)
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
        remove_agent(path.name)
    trust_file(picked)
    write_whole(path, read_bytes(picked, MAX_BYTES))
    keep_copy(str(path))  # A game that waits for it finds it so, under any name.
    if needs_numpy:
        write_whole(numpy_mark(), "")
    return Said(f"{path.name} is now among the agents.")


def remove_agent(name: str) -> Said:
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
            set_up(saved, replace(saved.game.setup, agent_digest=digest))


def set_up(saved: SavedGame, setup: Setup) -> None:
    """Change a game's set-up so that Undo cannot bring the old one back."""
    saved.change(lambda history: History(replace(history.game, setup=setup)))
