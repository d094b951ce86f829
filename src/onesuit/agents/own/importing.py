"""The user's own code: finding it by name, handing it to a learner, and noting it for a file."""

import contextlib
import hashlib
import importlib
import inspect
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from onesuit.agents.names import IMPORT_PATH
from onesuit.agents.own import folders
from onesuit.agents.own.fingerprints import fingerprint, source_file
from onesuit.errors import AgentError, FileError, warn
from onesuit.files.storage import home, read_text, write_whole
from onesuit.learning.hyperparameters import is_own_file, same_method
from onesuit.learning.learner import Learner
from onesuit.learning.own.model import learner_class

FEATURES_VERSION = 1

_USUAL_NAMES = ("agent", "act", "Agent")
_saved_here: dict[str, tuple[str, Any]] = {}  # By a learner's file: its code's label, and the code.


def import_object(name: str) -> Any:
    """`package.module:name`, `file.py:name`, or the agent in `file.py`."""
    source, _, attribute = (name, "", "") if name.lower().endswith(".py") else name.rpartition(":")
    with _importing(name):
        module = _module(source)
        found = [getattr(module, attribute)] if attribute else _agents_in(module)
    if len(found) != 1:
        problem = "several functions" if found else "no function"
        raise AgentError(f"{name} has {problem}. Call the one that plays agent, or add :NAME.")
    return found[0]


def name_of(thing: Any) -> str:
    """A function's or a class's name. Asking an object for one may raise anything."""
    with contextlib.suppress(Exception):
        if isinstance(name := thing.__name__, str):
            return name
    return type(thing).__name__


def label_of(function: Any) -> str:
    """How a learner's file names a function."""
    return f"{getattr(function, '__module__', '__main__')}:{name_of(function)}"


def code_from(source: object, whole_file: bool = False) -> Any:
    """The function that is given or named. With `whole_file`, the module of a learner's file."""
    if whole_file:
        return source if inspect.ismodule(source) else _import_learner(str(source))
    is_named = isinstance(source, str | Path) and IMPORT_PATH.fullmatch(str(source))
    function = import_object(str(source)) if is_named else source
    if not callable(function):
        raise AgentError(f"{source} is not a function, or one's name such as file.py:name.")
    return function


def give_code(learner: Learner, role: str, source: object, name: str) -> None:
    """With other code than it trained with, a learner's numbers may mean nothing. So it warns."""
    known = getattr(learner.hyperparameters, role)
    code = code_from(source, role == "algorithm" and is_own_file(known))
    learner.take_code(role, code)
    before = learner.fingerprints.get(role)
    if before and before == fingerprint(code):
        return
    given = str(source) if isinstance(source, str | Path) else label_of(source)
    if not (inspect.ismodule(code) or same_method(known, given) or is_own_file(given)):
        message = f"{name} learned from {known}, not {given}. Its states may not match."
    elif before and fingerprint(code):
        message = (
            f"{source_file(code)} has been edited since {name} was trained with it. What was "
            "learned may not fit the code as it is now. Train again, or undo the edit."
        )
    else:
        return
    warn(message)


def remember_code(path: Path, learner: Learner) -> None:
    """Note which code the user saved this learner with, so that the file alone will load."""
    if learner.PLAYS_BY is None:
        return
    key = str(path.resolve())
    label = getattr(learner.hyperparameters, learner.PLAYS_BY)
    code = learner.code[learner.PLAYS_BY]
    _saved_here[key] = label, code
    if name := _importable_name(code):
        files = _remembered() | {key: [label, name]}
        with contextlib.suppress(FileError):
            write_whole(_memory(), json.dumps({"version": FEATURES_VERSION, "files": files}))
            del _saved_here[key]


def recall_code(path: Path, label: str) -> Any:
    """The code, or its name. A file may have come from anyone, so its word alone is not enough."""
    key = str(path.resolve())
    if key in _saved_here and _saved_here[key][0] == label:
        return _saved_here[key][1]
    match _remembered().get(key):
        case [str(known), str(name)] if known == label:
            return name
    if is_own_file(label):
        raise AgentError(
            f"{path} learned by the Python file {label}, which it needs in order to play. To run "
            f"that code, name the agent {path}+FILE.py. With --resume, add --algorithm FILE.py."
        )
    raise AgentError(
        f"{path} learned from the Python function {label}, which it needs in order to play. To "
        f"run that code, name the agent {path}+FILE.py:NAME. With --resume, add --features "
        "FILE.py:NAME. In Python, give the function as features."
    )


def _importable_name(code: Any) -> str | None:
    """None for a function that another run cannot find, such as a notebook's or a lambda."""
    if inspect.ismodule(code):
        return code.__file__
    module = inspect.getmodule(code)
    name = name_of(code)
    file = getattr(module, "__file__", None)
    if module and file and module.__name__ != "__main__" and getattr(module, name, 0) is code:
        return f"{module.__name__ if module.__package__ else file}:{name}"
    return None


def _import_learner(name: str) -> ModuleType:
    if not Path(name).is_file():
        raise AgentError(f"There is no file {name}.")
    with _importing(name):
        module = _module(name)
    learner_class(module, name)
    return module


@contextlib.contextmanager
def _importing(name: str) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise AgentError(f"Cannot import {name}: {type(error).__name__}: {error}") from error


def _memory() -> Path:
    return home() / "own-features.json"


def _remembered() -> dict[str, Any]:
    with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError):
        return dict(json.loads(read_text(_memory(), 10_000_000))["files"])
    return {}


def _module(source: str) -> ModuleType:
    """As with `python -m`, the current folder can be imported from."""
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    path = Path(source).resolve()
    folders.enter(None)
    if not source.lower().endswith(".py"):
        return importlib.import_module(source)
    if not path.is_file() and source.removesuffix(".py").replace(".", "_").isidentifier():
        return importlib.import_module(source.removesuffix(".py"))
    folders.enter(path.parent)
    # A name of its own, as classmates' files may share one, or be called random.py.
    name = f"_own_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    vars(module)["__builtins__"] = folders.builtins_for(path.parent)
    with contextlib.chdir(Path.cwd()):  # A script that moves would lose us every other file.
        exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module


def _agents_in(module: ModuleType) -> list[Any]:
    for key in _USUAL_NAMES:
        if key in vars(module):
            return [vars(module)[key]]
    own = {
        key: thing
        for key, thing in vars(module).items()
        if getattr(thing, "__module__", None) == module.__name__ and not key.startswith("_")
    }
    classes = [thing for thing in own.values() if inspect.isclass(thing) and hasattr(thing, "act")]
    return classes or list(filter(inspect.isfunction, own.values()))
