"""Putting the site together.

index.html, sw.js, manifest.json, icons    what must keep its address
app-HASH/                                  the page, and the Python in two zip files
pyodide-VERSION/                           the runtime
numpy-VERSION/                             fetched only for an agent that imports it
licences/

A folder's name changes with its content, so no browser can mix two versions.
"""

import base64
import hashlib
import json
import re
import shutil
from importlib.metadata import distribution
from pathlib import Path

import onesuit
from onesuit.errors import FileError
from onesuit.files.storage import check_writable, reporting, write_whole
from onesuit.web.site import pyodide
from onesuit.web.site.baking import unzipped, zipped

Files = dict[str, bytes]

_PACKAGE = Path(onesuit.__file__).parent
_STATIC = _PACKAGE / "web" / "static"
_LAPTOP_ONLY = ("cli/", "terminal/", "envs/", "betting/", "web/static/")
_LIBRARIES = ("cattrs", "attrs", "typing_extensions")  # All are pure Python.
_AT_THE_TOP = ("manifest.json", "icon-192.png", "icon-512.png", "sw.js")
_OUR_FOLDER = re.compile(r"app-[0-9a-f]{12}|(pyodide|numpy)-[\d.]+")
_PLACEHOLDER = b'"The build puts it here."'
_MARK = '<meta name="generator" content="onesuit site">'
_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'"
_HEAD = f"""{_MARK}
  <meta http-equiv="Content-Security-Policy" content="{_POLICY}">
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="icon-192.png">
  <link rel="stylesheet" href="APP/site/site.css">
  <script src="APP/site/browser.js"></script>
  <script type="module" src="APP/site/host.js"></script>
  """


def build_site(out: Path) -> int:
    """Returns its size in bytes. An earlier build in `out` is replaced, and other files stay."""
    _check_folder(out)
    files = site_files()
    for name, content in files.items():
        write_whole(out / name, content)
    with reporting("clear", out):
        current = {name.partition("/")[0] for name in files}
        for path in out.iterdir():
            if _OUR_FOLDER.fullmatch(path.name) and path.name not in current:
                shutil.rmtree(path)
    return sum(map(len, files.values()))


def site_files() -> Files:
    """By their paths. Those that name the others come last, so a build cut short does no harm."""
    python = pyodide.baked(_sources())
    runtime_folder = f"pyodide-{pyodide.VERSION}"
    numpy = f"numpy-{pyodide.NUMPY_VERSION}/numpy.whl"
    app = _files_in(_STATIC) | {"site/core.zip": python.core, "site/stdlib.zip": python.stdlib}
    page = app.pop("index.html").decode()
    name = _digest(app | {"index.html": (page + _HEAD + runtime_folder + numpy).encode()})
    top = {file: app.pop(f"site/{file}") for file in _AT_THE_TOP}
    service_worker = top.pop("sw.js")

    fetched = [python.core, python.stdlib, python.runtime["pyodide.asm.wasm"]]
    version = {"name": name, "numpy": numpy}
    build = {"runtime": runtime_folder, "bytes": sum(map(len, fetched))}
    app["site/build.js"] = _filled_in(app["site/build.js"], version | build | python.answers)

    files = _under(runtime_folder, python.runtime) | _under(f"app-{name}", app) | top
    files[numpy] = python.numpy
    page = _site_page(page, f"app-{name}")
    hashes = {path: _integrity(content) for path, content in files.items()}
    files |= _under("licences", _licences(python.numpy))
    files["index.html"] = page.encode()
    files["sw.js"] = _filled_in(service_worker, version | {"page": page, "files": hashes})
    return files


def _check_folder(out: Path) -> None:
    page = out / "index.html"
    check_writable(page)
    with reporting("read", page):
        if page.exists() and _MARK.encode() not in page.read_bytes():
            raise FileError(f"{out} holds another site's index.html. Name a new folder.")


def _files_in(folder: Path) -> Files:
    paths = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        path.as_posix(): (folder / path).read_bytes()
        for path in paths
        if not any(part.startswith((".", "__pycache__")) for part in path.parts)
    }


def _sources() -> bytes:
    own = _files_in(_PACKAGE)
    wanted = {name: own[name] for name in own if not name.startswith(_LAPTOP_ONLY)}
    files = _under("onesuit", wanted)
    for library in _LIBRARIES:
        for path in distribution(library).files or []:
            if path.suffix == ".py" or path.name.startswith(("LICENSE", "METADATA")):
                files[path.as_posix()] = path.read_binary()
    return zipped(files)


def _licences(numpy_wheel: bytes) -> Files:
    """Those of the pure Python libraries are beside them, in core.zip."""
    numpy = unzipped(numpy_wheel)
    numpy_texts = [numpy[name] for name in numpy if ".dist-info/licenses/" in name]
    return {
        "onesuit.txt": str(distribution("onesuit").read_text("licenses/LICENSE")).encode(),
        "CPython.txt": Path(__file__).with_name("CPython-LICENSE.txt").read_bytes(),
        "NumPy.txt": b"\n\n".join(numpy_texts),
        "Pyodide.txt": pyodide.NOTICE.encode(),
    }


def _site_page(page: str, folder: str) -> str:
    page = re.sub(r'(href|src)="', rf'\1="{folder}/', page)
    return page.replace("<link", _HEAD.replace("APP", folder) + "<link", 1)


def _filled_in(script: bytes, value: object) -> bytes:
    return script.replace(_PLACEHOLDER, json.dumps(json.dumps(value)).encode())


def _under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def _digest(files: Files) -> str:
    listing = [(name, _integrity(content)) for name, content in sorted(files.items())]
    return hashlib.sha256(json.dumps(listing).encode()).hexdigest()[:12]


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
