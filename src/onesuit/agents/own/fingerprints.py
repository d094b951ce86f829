"""A short digest of the user's code, which tells whether it was edited after it trained a learner.

Comments, docstrings and layout do not count. Nor do other files that the code imports.
"""

import ast
import hashlib
import inspect
import linecache
from typing import Any

from onesuit.learning.own_code import without_docstrings

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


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
    """Of a whole module, or of a function and all in its file that it uses. "" without a source."""
    tree = without_docstrings(parsed(source_file(code)))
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
    if isinstance(statement, _DEFINITIONS):
        return {statement.name}
    if isinstance(statement, ast.Assign):
        targets = statement.targets
    elif isinstance(statement, ast.AnnAssign | ast.AugAssign):
        targets = [statement.target]
    else:
        return set()
    return {node.id for each in targets for node in ast.walk(each) if isinstance(node, ast.Name)}
