"""Copies of agents' files, known by their content, so that a game keeps the agent it began with."""

import contextlib
import hashlib
import os
import re
from pathlib import Path, PureWindowsPath

from onesuit.agents.names import BUILT_IN
from onesuit.agents.own.capture import read_sources
from onesuit.errors import AgentError, FileError
from onesuit.files.storage import home, read_bytes, write_whole
from onesuit.learning.algorithms import MAX_BYTES


def copies_of(digest: str) -> Path:
    return home() / "agent-copies" / digest


def digest_of(name: str) -> str:
    """A short hash of an agent's file. It is empty for an agent that is no file."""
    return _digest(_files_of(name))


def keep_copy(name: str) -> str:
    """Copy an agent's file, if it is one, and return its digest."""
    files = _files_of(name)
    digest = _digest(files)
    with contextlib.suppress(FileError):  # The game can still play by the file itself.
        for file, content in files.items():
            if not (copies_of(digest) / file).exists():
                write_whole(copies_of(digest) / file, content)
    return digest


def find_agent(name: str, digest: str) -> str | None:
    """What to load for the agent with that digest: its own file if unchanged, or else a copy."""
    if not digest:
        return name
    file, function = split_name(name)
    copies = sorted(copies_of(digest).glob("*")) if digest.isalnum() else []
    for candidate in (file, file_name(name), *map(str, copies)):
        # A game that names no code must not come to run any.
        if is_python(candidate) == is_python(file) and digest_of(candidate) == digest:
            return candidate + function
    return None


def split_name(name: str) -> tuple[str, str]:
    """The file, and the ":function" that may follow a Python file's name."""
    found = re.fullmatch(r"(.+\.py)(:\w+)", name, re.IGNORECASE)
    return (found[1], found[2]) if found else (name, "")


def file_name(name: str) -> str:
    """The last part of an agent's path, which may be from another kind of machine."""
    return PureWindowsPath(split_name(name)[0]).name


def is_python(name: str) -> bool:
    return file_name(name).lower().endswith(".py")


def _files_of(name: str) -> dict[str, bytes]:
    """The agent's file and, for a Python file, the neighbours that it imports."""
    path = Path(split_name(name)[0])
    if name.lower() in BUILT_IN or not os.path.isfile(path):  # noqa: PTH113 - it never raises.
        return {}
    try:
        if is_python(name):
            return {file: text.encode() for file, text in read_sources(path).items()}
        return {path.name: read_bytes(path, MAX_BYTES)}
    except (AgentError, FileError):  # Loading it says why.
        return {}


def _digest(files: dict[str, bytes]) -> str:
    """Names and line ends do not count, as both can change on the way to another machine."""
    content = b"\0".join(files.values()).replace(b"\r\n", b"\n")
    return hashlib.sha256(content).hexdigest()[:12] if files else ""
