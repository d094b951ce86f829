"""Importing the user's own code by its name."""

import contextlib
import hashlib
import importlib
import inspect
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from onesuit.agents.own import folders
from onesuit.errors import AgentError

_USUAL_NAMES = ("agent", "act", "Agent")


def import_named(label: str) -> tuple[ModuleType, str]:
    """The module and the name in it, for `package.module:name`, `file.py:name` or `file.py`."""
    source, _, name = (label, "", "") if label.lower().endswith(".py") else label.rpartition(":")
    with _importing(label):
        module = _module(source)
        if name:
            getattr(module, name)
            return module, name
        found = _agents_in(module)
    if len(found) != 1:
        problem = "several functions" if found else "no function"
        raise AgentError(f"{label} has {problem}. Call the one that plays agent, or add :NAME.")
    return module, found[0]


def import_file(name: str) -> ModuleType:
    if not Path(name).is_file():
        raise AgentError(f"There is no file {name}.")
    with _importing(name):
        return _module(name)


def name_of(thing: Any) -> str:
    """A function's or a class's name. Asking an object for one may raise anything."""
    with contextlib.suppress(Exception):
        if isinstance(name := thing.__name__, str):
            return name
    return type(thing).__name__


@contextlib.contextmanager
def _importing(name: str) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise AgentError(f"Cannot import {name}: {type(error).__name__}: {error}") from error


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


def _agents_in(module: ModuleType) -> list[str]:
    for key in _USUAL_NAMES:
        if key in vars(module):
            return [key]
    own = {
        key: thing
        for key, thing in vars(module).items()
        if getattr(thing, "__module__", None) == module.__name__ and not key.startswith("_")
    }
    classes = [
        key for key, thing in own.items() if inspect.isclass(thing) and hasattr(thing, "act")
    ]
    return classes or [key for key, thing in own.items() if inspect.isfunction(thing)]
