"""Fetches Pyodide, which is Python for a browser, and NumPy for it. npm and pip cache them."""

import base64
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from onesuit.errors import OnesuitError

# Some releases have crashed on iPhones, so try a new one on a phone. `npm view` gives its hash.
VERSION = "314.0.7"
_SHA512 = "0YvXxEhfEdpLfb/XkM2BFAeMROq0iMUX2bzzH9pOttyMcWkwq+HbE5uyuGD82LN7y2q+SNvi/6V5JEsOlD2R1A=="
NUMPY_VERSION = "2.6.0"
_NUMPY_SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
_PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
NOTICE = f"""Pyodide {VERSION}, under the Mozilla Public License 2.0.
Its source and licences are at https://github.com/pyodide/pyodide.
"""
_BAKE = """
import { loadPyodide } from "./pyodide.mjs";
try {
  const python = await loadPyodide({ env: { ONESUIT_HOME: "/data", PYTHONHASHSEED: "0" } });
  python.mountNodeFS("/build", process.cwd());
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(python.FS.readFile("/build/sources.zip"), "zip", { extractDir });
  python.pyimport("onesuit.web.site.baking").bake("/build");
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
"""


class Baked(NamedTuple):
    runtime: dict[str, bytes]
    core: bytes
    stdlib: bytes
    numpy: bytes  # Its wheel.
    answers: dict[str, Any]  # What the page shows before its own Python has started.


def baked(sources: bytes) -> Baked:
    """Fetch Pyodide, and run `baking` in it. `sources` is a zip of onesuit and its libraries."""
    npm, node = shutil.which("npm"), shutil.which("node")
    if not (npm and node):
        raise OnesuitError(
            "Building the site needs npm, to fetch Pyodide. Install Node.js from nodejs.org, "
            "which includes it, or let GitHub build the site: see docs/site.md."
        )
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _fetch_pyodide(npm, folder)
        runtime = {file: (folder / file).read_bytes() for file in _RUNTIME}
        require_iphone_guard(runtime)
        numpy = _fetch_numpy(folder)
        (folder / "sources.zip").write_bytes(sources)
        (folder / "bake.mjs").write_text(_BAKE)
        _run([node, "bake.mjs"], folder, "Pyodide did not run. It needs Node.js 18 or later.")
        return Baked(
            runtime,
            (folder / "core.zip").read_bytes(),
            (folder / "stdlib.zip").read_bytes(),
            numpy,
            json.loads((folder / "answers.json").read_bytes()),
        )


def require_iphone_guard(runtime: dict[str, bytes]) -> None:
    """Raise unless Pyodide checks for an iPhone, where it may otherwise crash as it starts."""
    for file in ("pyodide.mjs", "pyodide.asm.mjs"):
        if b"iPhone" not in runtime[file]:
            raise OnesuitError(f"Pyodide's {file} has no guard for iPhones. Pin another version.")


def _fetch_numpy(folder: Path) -> bytes:
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
    _run([*pip, *_PLATFORM, f"numpy=={NUMPY_VERSION}"], folder, "pip could not fetch NumPy.")
    wheel = next(folder.glob("numpy-*.whl")).read_bytes()
    if hashlib.sha256(wheel).hexdigest() != _NUMPY_SHA256:
        raise OnesuitError(f"What pip fetched is not NumPy {NUMPY_VERSION}: its hash differs.")
    return wheel


def _fetch_pyodide(npm: str, folder: Path) -> None:
    words = [npm, "pack", f"pyodide@{VERSION}", "--prefer-offline", "--loglevel=error"]
    _run(words, folder, f"npm could not fetch Pyodide {VERSION}. Is there a network?")
    path = folder / f"pyodide-{VERSION}.tgz"
    if base64.b64encode(hashlib.sha512(path.read_bytes()).digest()).decode() != _SHA512:
        raise OnesuitError(f"What npm fetched is not Pyodide {VERSION}: its hash differs.")
    with tarfile.open(path) as archive:
        for file in (*_RUNTIME, "python_stdlib.zip"):
            member = archive.extractfile(f"package/{file}")
            assert member is not None
            (folder / file).write_bytes(member.read())


def _run(words: list[str], folder: Path, failure: str) -> None:
    unpinned = os.environ | {"PIP_CONSTRAINT": os.devnull}  # The laptop's pins are not the phone's.
    done = subprocess.run(words, cwd=folder, env=unpinned, capture_output=True, errors="replace")
    if done.returncode != 0:
        raise OnesuitError(f"{failure}\n{done.stderr.strip()[-1000:]}")
