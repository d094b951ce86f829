"""From the user's file or function to an `OwnCode`, which holds all the source that it needs."""

import ast
import hashlib
import inspect
import linecache
import sys
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from onesuit.agents.names import IMPORT_PATH
from onesuit.agents.own import folders
from onesuit.agents.own.agent import import_file, import_named, name_of
from onesuit.errors import AgentError
from onesuit.files.storage import read_bytes
from onesuit.learning.own.program import learner_class
from onesuit.learning.own_code import DocstringRemover, OwnCode, imported

_LARGEST_SOURCE = 10_000_000  # Bytes.
_MADE_UP_FILE = "_function.py"


def label_of(source: object) -> str:
    """How a learner's file names some code."""
    if isinstance(source, str | Path):
        return str(source)
    return f"{getattr(source, '__module__', '__main__')}:{name_of(source)}"


def capture(source: object, whole_file: bool = False) -> OwnCode:
    """A function or its name, or with `whole_file` a learner's file. It is trusted to run."""
    label = label_of(source)
    if whole_file:
        module = import_file(label)
        learner_class(module, label)
        return _from_file(label, Path(str(module.__file__)), "", module)
    if not (isinstance(source, str | Path) and IMPORT_PATH.fullmatch(label)):
        _require_function(source, source)
        return _from_function(label, source)
    module, name = import_named(label)
    function = getattr(module, name)
    _require_function(function, source)
    if module.__spec__ is None:  # It was named by its file.
        return _from_file(label, Path(str(module.__file__)), name, function)
    sources = _with_neighbours(_MADE_UP_FILE, f"from {module.__name__} import {name}\n", Path.cwd())
    return OwnCode(label, sources, name, fingerprint(function), trusted=True, given=function)


def read_sources(path: Path) -> dict[str, str]:
    """A Python file and the neighbours that it imports. Nothing runs."""
    file = f"{path.stem.replace('.', '_')}.py"
    return _with_neighbours(file, _read(path), path.resolve().parent)


def _require_function(function: object, source: object) -> None:
    if not callable(function):
        raise AgentError(f"{source} is not a function, or one's name such as file.py:name.")


def _from_file(label: str, path: Path, name: str, thing: Any) -> OwnCode:
    sources = read_sources(path)
    return OwnCode(label, sources, name, fingerprint(thing), trusted=True, folder=path.parent)


def _from_function(label: str, function: Any) -> OwnCode:
    """It may be a notebook's, or a script's that trains. So only what it uses is taken."""
    try:
        statements: dict[str, str] = {}
        _define("function", function, getattr(function, "__globals__", {}), statements)
        folder = Path(source_file(function)).resolve().parent
        sources = _with_neighbours(_MADE_UP_FILE, "\n".join(statements.values()), folder)
    except (ValueError, SyntaxError):
        sources = {}
    return OwnCode(label, sources, "function", fingerprint(function), trusted=True, given=function)


def _define(name: str, thing: Any, home: dict[str, Any], statements: dict[str, str]) -> None:
    """Add the statement that gives `name` its value, after those that it needs."""
    statements[name] = ""
    module = thing.__name__ if inspect.ismodule(thing) else getattr(thing, "__module__", "")
    is_importable = module and module != home.get("__name__") and not module.startswith("_own_")
    if inspect.isfunction(thing) and thing.__globals__ is home:
        [node] = definitions_of(thing, parsed(source_file(thing)))
        known = home | inspect.getclosurevars(thing).nonlocals  # type: ignore[operator]
        own_names = {*thing.__code__.co_varnames, *thing.__code__.co_cellvars}
        for used in ast.walk(node):
            if isinstance(used, ast.Name) and used.id in known.keys() - own_names - {*statements}:
                _define(used.id, known[used.id], home, statements)
        if isinstance(node, ast.FunctionDef):
            text = f"{ast.unparse(node)}\n{name} = {node.name}\n"
        else:
            text = f"{name} = {ast.unparse(node)}\n"
    elif is_importable and inspect.ismodule(thing):
        text = f"import {module} as {name}"
    elif is_importable and hasattr(thing, "__qualname__"):
        if vars(sys.modules["onesuit"]).get(thing.__qualname__) is thing:
            module = "onesuit"  # Its inner modules may have moved by the time that this runs.
        text = f"from {module} import {thing.__qualname__} as {name}"
    else:
        text = f"{name} = {ast.literal_eval(repr(thing))!r}"
    del statements[name]
    statements[name] = text


def _with_neighbours(file: str, text: str, folder: Path) -> dict[str, str]:
    sources = {file: text}
    waiting = [file]
    places = [str(folder), str(Path.cwd()), *sys.path]
    while waiting:
        importer = waiting.pop()
        for name in sorted(imported(importer, sources[importer])):
            for neighbour, path in _files_of(name, places).items():
                if neighbour not in sources:
                    sources[neighbour] = _read(path)
                    waiting.append(neighbour)
    return sources


def _files_of(name: str, places: list[str]) -> dict[str, Path]:
    """The user's own files that importing this dotted name would run."""
    parts = name.split(".")
    files: dict[str, Path] = {}
    if folders.is_taken(parts[0]):
        return files
    for depth, part in enumerate(parts, 1):
        spec: ModuleSpec | None = PathFinder.find_spec(part, places)
        if spec is None:
            break
        places = list(spec.submodule_search_locations or ())
        if spec.origin and spec.origin.endswith(".py"):
            stem = "/".join(parts[:depth])
            files[f"{stem}/__init__.py" if places else f"{stem}.py"] = Path(spec.origin)
    return files


def _read(path: Path) -> str:
    try:
        return decode_source(read_bytes(path, _LARGEST_SOURCE))
    except (SyntaxError, UnicodeError):
        raise AgentError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None


def source_file(code: Any) -> str:
    """Where a module or a function was written. A notebook's cell has a made-up name."""
    if inspect.ismodule(code):
        return code.__file__ or ""
    function = _function_in(code)
    return str(function.__code__.co_filename) if function else ""


def parsed(file: str) -> ast.Module:
    """A file or a notebook's cell, as it now is. Empty if it cannot be read."""
    linecache.checkcache(file)
    try:
        return ast.parse("".join(linecache.getlines(file)))
    except (SyntaxError, ValueError):
        return ast.parse("")


def definitions_of(function: Any, tree: ast.Module) -> list[ast.AST]:
    """The functions that begin on its first line. Lambdas may share one."""
    return [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and _first_line(node) == function.__code__.co_firstlineno
    ]


def fingerprint(code: Any) -> str:
    """A short digest of a module, or of a function and what it uses of its file. It shows an edit.

    Comments, docstrings, layout and other files do not count. Without a source it is "".
    """
    tree = DocstringRemover().visit(parsed(source_file(code)))
    parts = tree.body if inspect.ismodule(code) else _used_by(_function_in(code), tree)
    if not parts:
        return ""
    text = "\n".join(sorted(map(ast.unparse, parts)))
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _function_in(code: Any) -> Any:
    """Under any decorator or `partial`. For an object that is called, its `__call__`."""
    code = inspect.unwrap(getattr(code, "func", code))
    candidates = code, inspect.getattr_static(type(code), "__call__", None)
    return next((each for each in candidates if hasattr(each, "__code__")), None)


def _used_by(function: Any, tree: ast.Module) -> list[ast.AST]:
    if function is None:
        return []
    parts = definitions_of(function, tree)
    for part in parts:  # The list grows, until it holds all that its parts name.
        names = {node.id for node in ast.walk(part) if isinstance(node, ast.Name)}
        names -= {node.arg for node in ast.walk(part) if isinstance(node, ast.arg)}
        parts += [other for other in tree.body if other not in parts and _defines(other) & names]
    return parts


def _first_line(node: ast.FunctionDef | ast.Lambda) -> int:
    return min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])


def _defines(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.Assign):
        targets = statement.targets
    elif isinstance(statement, ast.AnnAssign | ast.AugAssign):
        targets = [statement.target]
    else:
        return set()
    return {node.id for each in targets for node in ast.walk(each) if isinstance(node, ast.Name)}
