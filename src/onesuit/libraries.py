"""The large libraries, which the table does without. start.py puts them off until needed."""

import importlib
import json
import subprocess
import sys
import threading
from importlib.util import find_spec
from pathlib import Path

from onesuit.errors import OnesuitError

_STAMP = Path(sys.prefix, "onesuit-setup.json")  # Only in the environment that start.py made.
_START = Path(sys.prefix).parent / "start.py"
_EVERYTHING = 2  # As start.py numbers its levels.
_installing = threading.Lock()


def require_libraries(purpose: str) -> None:
    """Install numba, numpy and the like if they were put off. `purpose` begins a sentence."""
    with _installing:
        if _are_put_off():
            _install(purpose)
    if find_spec("numba") is not None:
        return
    if sys.platform == "emscripten":
        raise OnesuitError(f"{purpose} needs the laptop.")
    raise OnesuitError(
        f"{purpose} needs numba, which is not installed. The table works without it. Run start.py "
        "with a 64-bit Python 3.13, for which numba has a build on every laptop."
    )


def installing_notice() -> str:
    """What a screen says while its background work waits for the libraries, or nothing."""
    if _installing.locked():
        return "Installing the libraries for training, once. It takes a few minutes."
    return ""


def _are_put_off() -> bool:
    try:
        return bool(json.loads(_STAMP.read_bytes())["level"] < _EVERYTHING and _START.exists())
    except (OSError, ValueError, LookupError):
        return False


def _install(purpose: str) -> None:
    """Have start.py install the rest. Progress shows, unless this is a screen's background work."""
    in_view = threading.current_thread() is threading.main_thread()
    if in_view:
        print(f"{purpose} needs more libraries: about 400 MB, once.", file=sys.stderr, flush=True)
    done = subprocess.run(
        [sys.executable, "-X", "utf8", _START, "install"],
        stdin=subprocess.DEVNULL,
        stderr=None if in_view else subprocess.PIPE,
        encoding="utf-8",
    )
    if done.returncode:
        cause = done.stderr.splitlines()[-1] if done.stderr else ""
        failure = f"{purpose} needs libraries that could not be installed."
        raise OnesuitError(f"{failure} The table still works. {cause}".strip())
    importlib.invalidate_caches()
