"""Who enters a tournament: the agents that are named, and those in a class's folder."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from onesuit.agents.loading import AgentSource
from onesuit.agents.names import BUILT_IN, checked_name
from onesuit.errors import AgentError, FileError
from onesuit.experiments.evaluation import Agents, named
from onesuit.files.storage import reporting

_SUFFIXES = (".py", ".csv", ".npz")
_KINDS = ".py, .csv or .npz"
_MAIN_FILE = "agent.py"
_DEEPEST = 3  # An unpacked archive often has a folder inside a folder.


@dataclass
class Entries:
    """What a tournament was given: its agents, and all else but hidden and temporary files."""

    entered: list[tuple[str, AgentSource]] = field(default_factory=list)  # As `named` gives them.
    passed_over: dict[str, str] = field(default_factory=dict)  # Why, by name.
    # The places in `entered` of a folder's files. Their code runs, as its .py files do.
    from_folders: set[int] = field(default_factory=set)


def entries(agents: Agents) -> Entries:
    """The agents, with each folder's in its place. A mistyped name is refused."""
    found = Entries()
    given = named(agents)
    several_folders = sum(_names_a_folder(source) for _, source in given) > 1
    for name, source in given:
        if _names_a_folder(source):
            # Two folders may each have an agent.py.
            prefix = f"{name.rstrip('/' + os.sep)}/" if several_folders else ""
            _add_class(found, Path(str(source)), prefix)
        else:
            found.entered.append((name, source))
    return found


def _names_a_folder(source: AgentSource) -> bool:
    if not isinstance(source, str | Path) or checked_name(str(source)) in BUILT_IN:
        return False
    return _is_folder(source)


def _add_class(found: Entries, folder: Path, prefix: str) -> None:
    """Add a class's folder: each file is an entry, and each subfolder is a student's."""
    before = len(found.entered)
    for path in _contents(folder):
        if _is_agent_file(path):
            found.entered.append((prefix + path.name, path))
        else:
            _add_student(found, path, prefix + path.name, 1)
    found.from_folders.update(range(before, len(found.entered)))
    if len(found.entered) == before:
        raise AgentError(f"The folder {folder} has no {_KINDS} file, nor has any folder in it.")


def _add_student(found: Entries, folder: Path, name: str, depth: int) -> None:
    """Add a student's agent.py, or else their other agents, or else those in their folders."""
    if not _is_folder(folder):
        found.passed_over[name] = f"It is not a {_KINDS} file."
        return
    if depth > _DEEPEST:
        found.passed_over[name] = f"It is more than {_DEEPEST} folders deep."
        return
    try:
        contents = _contents(folder)
    except FileError as error:
        found.passed_over[name] = str(error)
        return
    if not contents:
        found.passed_over[name] = "It is empty."
    files = list(filter(_is_agent_file, contents))
    chosen = [file for file in files if file.name.lower() == _MAIN_FILE] or files
    for path in contents:
        inner = f"{name}/{path.name}"
        if path in chosen:
            found.entered.append((inner, path))
        elif chosen:
            found.passed_over[inner] = f"It is taken to belong to {name}/{chosen[0].name}."
        else:
            _add_student(found, path, inner, depth + 1)


def _contents(folder: Path) -> list[Path]:
    with reporting("read", folder):
        return [path for path in sorted(folder.iterdir()) if path.name[0] not in "._~"]


def _is_agent_file(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES and not _is_folder(path)


def _is_folder(path: str | Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 - unlike Path.is_dir, it never raises.
