"""Install onesuit as users do, outside the checkout, and try what they would try.

python -m checks.installs wheel-pip [wheel-uv git-pip git-uv]

The installed files are made read-only, and every path has a space and an accent. As root,
which ignores permissions, numba is given no place to write beside them in another way.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx

from tests.support.helpers import HOLE_IS_TEN, ROOT


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def install(way, folder):
    source, installer = way.split("-")
    target = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
        [target] = folder.glob("*.whl")
    run(sys.executable, "-m", "venv", folder / "env")
    python = shutil.which("python", path=folder / "env" / ("Scripts" if os.name == "nt" else "bin"))
    if installer == "pip":
        run(python, "-m", "pip", "install", target)
    else:
        run("uv", "pip", "install", "--python", python, target)
    return python


def make_read_only(python):
    package = Path(run(python, "-c", "import onesuit; print(onesuit.__path__[0])").strip())
    for folder in [
        path for path in package.rglob("*") if path.is_dir() and path.name != "__pycache__"
    ]:
        shutil.rmtree(folder / "__pycache__", ignore_errors=True)
        (folder / "__pycache__").touch()  # A file, where numba would make its folder.
    for path in [*package.rglob("*"), package]:
        path.chmod(0o555)


def try_it(python, folder):
    variables = {"ONESUIT_HOME": str(folder / "home"), "XDG_CACHE_HOME": str(folder / "cache")}
    options = {"cwd": folder, "env": os.environ | variables | {"PYTHONUTF8": "1"}}
    onesuit = shutil.which("onesuit", path=Path(python).parent)
    assert "STAND" in run(onesuit, "advise", HOLE_IS_TEN, **options)
    assert "says grade" in run(onesuit, "table", "--seat", "5", input=HOLE_IS_TEN, **options)
    run(onesuit, "train", "--episodes", "100000", "--out", "q é.csv", **options)
    run(onesuit, "report", "--agent", "q é.csv", "--out", "report.html", **options)
    assert "Q-learning" in (folder / "report.html").read_text("utf-8")
    assert "3 missed" in run(onesuit, "quiz", "--agent", "q é.csv", input="\nn\n\nn\n\n", **options)
    missing = subprocess.run(
        [onesuit, "train", "--algorithm", "dqn"], capture_output=True, **options
    )
    assert (missing.returncode, b"[dqn]" in missing.stderr) == (2, True)
    run(onesuit, "site", "--out", "site é", **options)
    assert list(folder.glob("site é/app-*/site/core.zip"))
    words = [onesuit, "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            url = server.stdout.readline().split()[3]
            for path in ("", "main.js", "api/home"):
                httpx.get(url + path, trust_env=False, timeout=60).raise_for_status()
        finally:
            server.kill()


if __name__ == "__main__":
    for way in sys.argv[1:]:
        with tempfile.TemporaryDirectory(suffix=" é") as name:
            installed = install(way, Path(name))
            make_read_only(installed)
            try_it(installed, Path(name))
        print(f"{way}: the table, training, the report, the quiz, the page and the site work.")
