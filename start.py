"""Set onesuit up in .venv, once, and run it. This needs nothing but Python.

python3 start.py            opens the table
python3 start.py serve      any other words go to the onesuit command
python3 start.py install    adds the libraries for training, as the first command to need them does
python3 start.py test       runs the tests
"""

from __future__ import annotations  # An old Python must get far enough to be told so.

import csv
import hashlib
import json
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent
SOURCE = ROOT / "src"
ENVIRONMENT = ROOT / ".venv"
EARLIER = ROOT / ".venv-earlier"  # It waits here until its replacement works.
STAMP = ENVIRONMENT / "onesuit-setup.json"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")

# How much is installed. Each level holds those before it.
TABLE, EVERYTHING, TESTS = range(1, 4)
TITLES = {TABLE: "the table's libraries", EVERYTHING: "the rest", TESTS: "the tests' libraries"}
# The dependencies in pyproject.toml that the table does without, in a terminal and on the page.
FOR_LATER = r"(gymnasium|jinja2|matplotlib|numba|numpy|optuna|pettingzoo|pillow|sqlalchemy)\b"

PYTEST = ["pytest", "-n", "2", "--dist", "worksteal"]
ASK_PYTHON = (
    "import json, sys, sysconfig; "
    "print(json.dumps([sys.version, sys.base_prefix, sysconfig.get_path('purelib')]))"
)
SAFE_CHOICE = "A 64-bit Python 3.13 from python.org has them all: run start.py with that."
# What a failed step printed, and what that means. The first match counts.
CAUSES = {
    r"No space left|not enough space|quota exceeded": "The disk is full.",
    r"ensurepip is not|No module named '?(ensurepip|venv)": (
        "This Python cannot make virtual environments. On Debian or Ubuntu, install python3-venv."
    ),
    r"Long Path|name too long|WinError 206": "The folder's path is too long. Move it higher up.",
    r"CERTIFICATE_VERIFY_FAILED|SSLError": (
        "pip does not trust the connection. Sign in to the Wi-Fi, or try another network."
    ),
    r"(?m)(OSError|^Error: ).*(Permission denied|Read-only|WinError (5|32)\])": (
        "A file cannot be written. Close any running onesuit, or move it to a folder of your own."
    ),
    r"Retrying \(|ConnectionError|ProxyError|timed out|Max retries|incomplete-download": (
        "pip cannot reach the package index. Check the network, and run this again."
    ),
    r"No matching distribution found for (numba|llvmlite)|no matching distributions": (
        "A library has no ready-made build for this Python on this computer. " + SAFE_CHOICE
    ),
    r"No matching distribution": (
        "pip found no ready-made build of a library. Either pip's index lacks it (see "
        "`pip config list`), or there is none for this Python on this computer. " + SAFE_CHOICE
    ),
}


class SetupError(Exception):
    """Its message is fit to show as it is."""


def say(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)  # Standard output is the command's own.


def variables() -> dict[str, str]:
    """The source goes on the path by name. Python skips a .pth file that iCloud has hidden."""
    path = [str(SOURCE), *filter(None, [os.environ.get("PYTHONPATH")])]
    return {**os.environ, "PYTHONPATH": os.pathsep.join(path)}


def cause_of(output: str) -> str:
    found = (cause for sign, cause in CAUSES.items() if re.search(sign, output))
    return next(found, "The cause is not one that start.py knows. Try a Python from python.org.")


def run_step(title: str, *command: str | Path) -> None:
    """Show a dot every two seconds, and the command's own words only if it fails."""
    say(f"  {title} ", end="")
    started = time.monotonic()
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as process:
        while True:
            try:
                output = process.communicate(timeout=2)[0].decode(errors="replace")
                break
            except subprocess.TimeoutExpired:
                say(".", end="")
    say(" failed" if process.returncode else f" {time.monotonic() - started:.0f} s")
    if process.returncode:
        raise SetupError("\n".join([*output.splitlines()[-12:], "", cause_of(output)]))


def check_python() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file must run on an older Python to say so.
        raise SetupError(f"onesuit needs Python 3.11 or newer, not {platform.python_version()}.")


def ask_environment() -> tuple[str, str, str] | None:
    """Its Python's version and home, and where its libraries are. None if it does not run."""
    try:
        answer = subprocess.run(
            [PYTHON, "-I", "-c", ASK_PYTHON], stdin=subprocess.DEVNULL, capture_output=True
        )
        version, home, libraries = json.loads(answer.stdout)
    except (OSError, ValueError):
        return None
    return (
        (version, home, libraries)
        if ENVIRONMENT.resolve() in Path(libraries).resolve().parents
        else None
    )


def read_stamp() -> dict:
    try:
        stamp = json.loads(STAMP.read_bytes())
    except (OSError, ValueError):
        return {}
    return stamp if isinstance(stamp, dict) else {}


def installed(libraries: Path) -> set[str]:
    return {record.parent.name.partition("-")[0] for record in libraries.glob("*/RECORD")}


def damaged(libraries: Path) -> set[str]:
    """The code that pip recorded, and that has since gone or been cut short."""
    found = set()
    for record in libraries.glob("*.dist-info/RECORD"):
        for row in csv.reader(record.read_text("utf-8", "replace").splitlines()):
            if len(row) == 3 and row[0].endswith((".py", ".so", ".pyd", ".dll", ".dylib")):
                try:
                    # Thousands of files at each start, so no Path is made for them.
                    whole = os.stat(f"{libraries}/{row[0]}").st_size >= int(row[2] or 0)  # noqa: PTH116
                except (OSError, ValueError):
                    whole = False
                if not whole:
                    found.add(row[0])
    return found


def recipe() -> str:
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()


def requirements(level: int) -> list[str]:
    import tomllib  # An older Python has none.

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    if level == TABLE:
        return [need for need in project["dependencies"] if not re.match(FOR_LATER, need)]
    if level == EVERYTHING:
        return project["dependencies"]
    return project["dependencies"] + project["optional-dependencies"]["test"]


def install(libraries: Path, level: int) -> None:
    """What is already there stays, and needs no network. So extras added by hand are kept."""
    if "pip" not in installed(libraries):
        run_step("Adding pip", PYTHON, "-m", "ensurepip")
    # With wheels alone, pip never spends minutes on a source build that cannot succeed.
    pip = [PYTHON, "-m", "pip", "install", "--only-binary=:all:", "--no-input", "--quiet"]
    pip += ["--no-compile", "--retries=2"]  # Python compiles the little that it imports.
    run_step(f"Installing {TITLES[level]}, which needs the network", *pip, *requirements(level))
    if "onesuit" not in installed(libraries):
        run_step("Adding the onesuit command", *pip, "--no-deps", "--editable", ".")
    # An absolute path would break when the folder moves, or, with an accent, where Python 3.11
    # reads this file in Windows' code page.
    for link in libraries.glob("*onesuit*.pth"):
        link.write_text(os.path.relpath(SOURCE, libraries.resolve()) + "\n", "utf-8")
    stamp = {
        "recipe": recipe(),
        "level": level,
        "installed": sorted(installed(libraries)),
        "flaws": sorted(damaged(libraries)),  # Two libraries may share a file's name.
    }
    STAMP.write_text(json.dumps(stamp))


def base_python() -> Path:
    """This Python itself: not .venv's, which may have moved, nor a link, which fails in venv."""
    python = Path(getattr(sys, "_base_executable", sys.executable))
    # On Windows, the Microsoft Store's Python may be run only through its alias.
    return python if sys.platform == "win32" else python.resolve()


def build(level: int) -> None:
    """A new .venv. If that fails, the earlier one is put back."""
    if ENVIRONMENT.exists():
        remove(EARLIER)
        ENVIRONMENT.rename(EARLIER)
    try:
        run_step("Making .venv", base_python(), "-m", "venv", ENVIRONMENT)
        found = ask_environment()
        if found is None:
            raise SetupError(f"{PYTHON} does not run. Try a Python from python.org.")
        install(Path(found[2]), level)
    except BaseException:
        remove(ENVIRONMENT)
        if EARLIER.exists():
            EARLIER.rename(ENVIRONMENT)
            say("The earlier .venv is back as it was.")
        raise


def remove(path: Path) -> None:
    if path.is_symlink() or path.is_file():
        path.unlink()
    shutil.rmtree(path, ignore_errors=True)


def set_up(level: int) -> None:
    """Only what is out of date is done again, so later runs are quick and offline."""
    stamp, found = read_stamp(), ask_environment()
    if found is None:
        broken = "The Python in .venv is gone or broken. Setting up again."
        say(broken if ENVIRONMENT.exists() else "Setting up, once.")
        return build(level)
    version, home, libraries = found[0], Path(found[1]), Path(found[2])
    if version != sys.version or home.resolve() != Path(sys.base_prefix).resolve():
        say(f".venv has Python {version.split()[0]} from {home}. Setting up again with this one.")
        return build(level)
    lost = damaged(libraries) - set(stamp.get("flaws", []))
    if lost:
        say(f".venv is damaged: {min(lost)} is missing or cut short. Setting up again.")
        return build(level)
    current = stamp.get("recipe") == recipe() and stamp.get("level", 0) >= level
    if not (current and installed(libraries) >= set(stamp.get("installed", []))):
        install(libraries, level)
    return None


def main(words: list[str]) -> int | str:
    testing = words[:1] == ["test"]
    only_installing = words == ["install"]
    try:
        check_python()
        set_up(TESTS if testing else EVERYTHING if only_installing else TABLE)
        remove(EARLIER)
    except SetupError as error:
        return str(error)
    except OSError as error:
        return f"Cannot set up in {ROOT}: {error}\n{cause_of(f'OSError {error}')}"
    except KeyboardInterrupt:
        return "\nStopped. Run this again to finish setting up."
    if only_installing:
        return 0
    if not words or (words[0].startswith("--") and words[0] not in ("--help", "--version")):
        words = ["table", *words]
    command = [*PYTEST, *words[1:]] if testing else ["onesuit", *words]
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the command to handle.
    env = variables()
    if testing:  # Otherwise, on Windows, pytest's workers misread a path that has an accent.
        env["PYTHONUTF8"] = "1"
    return subprocess.call([PYTHON, "-m", *command], cwd=ROOT if testing else None, env=env)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
