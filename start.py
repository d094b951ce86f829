"""Set onesuit up in .venv, once, and run it. This needs nothing but Python.

python3 start.py            opens the table
python3 start.py test       runs the tests
python3 start.py serve      any other words go to the onesuit command
"""

import hashlib
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def install(target):
    """Only when pyproject.toml has changed or the folder has moved, so later runs are offline."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(recipe + target.encode()).hexdigest()[:12]}"
    if stamp.exists():
        return
    print("Setting up, once. This needs the network and takes a minute or two.", flush=True)
    try:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=sys.platform != "win32")
    except subprocess.CalledProcessError:
        sys.exit("Python could not make a virtual environment. On Debian, install python3-venv.")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--editable", target], cwd=ROOT):
        sys.exit("The install failed; pip says why above. Check the network, and run this again.")
    stamp.touch()


def main(words):
    if sys.version_info < (3, 11):  # noqa: UP036 - this file must run on an older Python to say so.
        sys.exit("onesuit needs Python 3.11 or newer.")
    testing = words[:1] == ["test"]
    install(".[test]" if testing else ".")
    if not words or (words[0].startswith("--") and words[0] not in ("--help", "--version")):
        words = ["table", *words]
    command = ["pytest", "-n", "2", *words[1:]] if testing else ["onesuit", *words]
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the command to handle.
    return subprocess.call([PYTHON, "-m", *command], cwd=ROOT if testing else None)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
