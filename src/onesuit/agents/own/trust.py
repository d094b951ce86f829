"""Which code a learner from a file may run. The file may have come from anyone.

Saved source runs if the user has trained with it here, or has said that they trust it. A file
with no source, as in the first formats, runs what the user saved it with, if that is unchanged.
"""

import contextlib
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from onesuit.agents.own.capture import capture
from onesuit.errors import AgentError, FileError, UntrustedCodeError, warn
from onesuit.files.storage import home, read_text, write_whole
from onesuit.learning.learner import Learner
from onesuit.learning.own_code import OwnCode

_NAMES_VERSION = 1

_saved_here: dict[Path, OwnCode] = {}  # By a learner's file, for code that has no source.


def supply_code(
    learner: Learner, path: Path, role: str, named: object = None, trust: bool = False
) -> None:
    """Make one role's code ready to run: what the user has `named`, or else the learner's own."""
    saved = learner.code[role]
    if named is not None:
        code = capture(named, saved.is_whole_file(role))
        if _is_edited(saved, code):
            warn(f"{path} learned with other code than {code.label}. Its numbers may not fit it.")
    elif saved.trusted:
        return
    elif not saved.sources:
        code = _recall(saved, path, role)
    elif trust or _mark_of(saved).exists():
        code = replace(saved, trusted=True)
    else:
        raise UntrustedCodeError(
            f"{path} holds Python code, which was not trained here. It is at the top of the file. "
            f'If you trust it, run this once: onesuit trust "{path}"'
        )
    learner.take_code(role, code)


def mark_trusted(code: OwnCode) -> None:
    write_whole(_mark_of(code), "")


def note_saved(path: Path, learner: Learner) -> None:
    """Remember the user's own code, so that the file that they have just saved will load."""
    for role, code in learner.code.items():
        if code.sources and code.trusted:
            with contextlib.suppress(FileError):  # Loading will then say what to do.
                mark_trusted(code)
        elif role == learner.PLAYS_BY:
            _remember(path, code)
            warn(f"{code.label} does not run from its source alone, so {path} only names it.")


def _mark_of(code: OwnCode) -> Path:
    return home() / "trusted" / code.digest


def _is_edited(saved: OwnCode, code: OwnCode) -> bool:
    if saved.fingerprint and saved.fingerprint != code.fingerprint:
        return True
    return any(code.sources.get(file, text) != text for file, text in saved.neighbours.items())


def _remember(path: Path, code: OwnCode) -> None:
    _saved_here[path.resolve()] = code
    if code.folder.is_absolute():  # It was named by its file, so another run can find it.
        file = Path(code.label.removesuffix(f":{code.name}")).name
        entry = [code.label, f"{code.folder / file}:{code.name}"]
        names = {"version": _NAMES_VERSION, "files": _remembered() | {str(path.resolve()): entry}}
        with contextlib.suppress(FileError):
            write_whole(home() / "own-features.json", json.dumps(names))


def _remembered() -> dict[str, Any]:
    with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError):
        return dict(json.loads(read_text(home() / "own-features.json", 10_000_000))["files"])
    return {}


def _recall(saved: OwnCode, path: Path, role: str) -> OwnCode:
    code = _saved_here.get(path.resolve())
    match _remembered().get(str(path.resolve())):
        case [saved.label, str(name)] if code is None:
            code = replace(capture(name, saved.is_whole_file(role)), label=saved.label)
    example = "FILE.py" if saved.is_whole_file(role) else "FILE.py:NAME"
    how = f"name the agent {path}+{example}. With --resume, add --{role} {example}."
    if code is None or code.label != saved.label:
        raise AgentError(f"{path} needs the Python code {saved.label}. To run that code, {how}")
    if _is_edited(saved, code):
        raise AgentError(
            f"{saved.label} has been edited since {path} was trained with it, so what was learned "
            f"may not fit. Undo the edit, or train again. To use it all the same, {how}"
        )
    return code
