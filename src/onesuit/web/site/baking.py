"""What the build runs inside Pyodide, under Node: the work that no phone should have to repeat.

Compiling Python's sources takes most of a start, and only that very Python can do it beforehand.
"""

import io
import json
import py_compile
import sys
import zipfile
from importlib.util import cache_from_source
from pathlib import Path

import onesuit
from onesuit.web.site.backend import Backend

_LIBRARIES = Path(onesuit.__file__).parent.parent
_NEVER_IMPORTED = ("_pyrepl/", "wsgiref/", "xmlrpc/", "imaplib", "mailbox", "smtplib")
_WITHOUT_DOCSTRINGS = 2  # As python -OO. It makes the first visit smaller.
_SCRATCH = Path("/tmp/baking")


def bake(folder: str) -> None:
    """Write answers.json, core.zip and stdlib.zip there. The same sources give the same bytes."""
    backend = Backend()
    home = _content(backend.answer("/api/home"))
    blank = _content(backend.answer("/api/games", "{}")) | {"name": ""}
    Path(folder, "answers.json").write_text(json.dumps({"home": home, "blank": blank}))

    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    Path(folder, "core.zip").write_bytes(zipped(_core(Path(folder, "sources.zip"), used)))
    Path(folder, "stdlib.zip").write_bytes(zipped(_standard_library(used)))


def unzipped(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files: dict[str, bytes]) -> bytes:
    """A zip file. It holds no dates, so the same files always give the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _content(answer: str) -> dict[str, object]:
    reply = json.loads(answer)
    assert reply["status"] == 200, reply
    return dict(reply["content"])


def _core(sources: Path, used: set[str | None]) -> dict[str, bytes]:
    """Each source stays, so that a traceback can show its lines."""
    files = unzipped(sources.read_bytes())
    for name in list(files):
        is_ours = name.startswith("onesuit/") and name.endswith(".py")
        if is_ours or str(_LIBRARIES / name) in used:
            files[cache_from_source(name)] = _compiled(name, files[name])
    return files


def _standard_library(used: set[str | None]) -> dict[str, bytes]:
    archive = next(path for path in sys.path if path.endswith(".zip"))
    whole = unzipped(Path(archive).read_bytes())
    files = {name: whole[name] for name in whole if not name.startswith(_NEVER_IMPORTED)}
    for name in list(files):
        if f"{archive}/{name}" in used:
            files[f"{name}c"] = _compiled(name, files.pop(name), _WITHOUT_DOCSTRINGS)
    return files


def _compiled(name: str, source: bytes, optimize: int = 0) -> bytes:
    _SCRATCH.write_bytes(source)
    trusted = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(_SCRATCH), f"{_SCRATCH}.pyc", name, True, optimize, trusted)
    return Path(f"{_SCRATCH}.pyc").read_bytes()
