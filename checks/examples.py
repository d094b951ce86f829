"""Run each `onesuit` command that the docs or a --help show, and the example notebook.

python -m checks.examples
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
import typer
from nbclient import NotebookClient

from onesuit.cli.app import app
from tests.support.browser import Server
from tests.support.helpers import ROOT

# Training for minutes, and what needs a person: these are run in a smaller form.
_SMALLER = {
    r"--episodes \d{8,}": "--episodes 200000",
    r"--algorithm linear(?!.*--episodes)": "--algorithm linear --episodes 1000000",
    r"--algorithm dqn": "--algorithm dqn --episodes 50000",
    r"^onesuit tune(?!.*--trials)": "onesuit tune --trials 2",
    r" --rehearse( --unknown-habits)?": "",
    r"--lan": "--lan --address 127.0.0.1",
}


def commands():
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]:
        for block in re.findall(r"```sh\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
            yield from re.findall(r"^onesuit .*", block.replace("\\\n", ""), re.MULTILINE)
    for command in typer.main.get_command(app).commands.values():
        yield command.help.partition("Example: ")[2].strip()


def run(line):
    for pattern, smaller in _SMALLER.items():
        line = re.sub(pattern, smaller, line)
    _, *words = shlex.split(line, comments=True)
    if words[0] == "serve":
        Server(*words[1:]).kill()
    else:
        keys = b"?\n" if words[0] == "table" else b""  # Only a game with a card can be resumed.
        done = subprocess.run(
            [sys.executable, "-m", "onesuit", *words], input=keys, capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode()


def run_notebook(path):
    notebook = NotebookClient(nbformat.read(path, 4), timeout=600).execute()
    shown = [
        kind
        for cell in notebook.cells
        for out in cell.get("outputs", [])
        for kind in out.get("data", {})
    ]
    assert {"image/png", "text/html"} <= set(shown), "It shows no plot, or no table."
    assert all(len(cell.get("outputs", [])) <= 1 for cell in notebook.cells), "It is cluttered."
    return notebook


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "examples", Path(folder, "examples"))
        os.environ["ONESUIT_HOME"] = folder
        os.chdir(folder)
        for example in dict.fromkeys(commands()):
            print(example, flush=True)
            run(example)
        run_notebook("examples/learning_to_count.ipynb")
        os.chdir(ROOT)
