"""The user's own code as a learner keeps it: the text of its files, which runs without them."""

import ast
import builtins
import hashlib
import importlib
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib.machinery import ModuleSpec
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

from onesuit.errors import UntrustedCodeError, blaming
from onesuit.learning.hyperparameters import is_own_file

_NEVER_TRUE = ("__name__ == '__main__'", "TYPE_CHECKING", "typing.TYPE_CHECKING")


@dataclass(frozen=True)
class OwnCode:
    """A learner's file, a features function or an update rule.

    Attributes:
        label: What the user called it, such as "mine.py" or "mine.py:state".
        sources: The text of its file, and then of each neighbour that it imports, by their names.
            Empty where the source is not known, as in the first formats.
        name: The function's name in the first file. Empty for a whole file.
        fingerprint: A short digest of that function or file, without comments or layout.
        trusted: Whether it may run. What is read from a learner's file may not, at first.
        folder: Where it was just read from, so that it finds the files beside it.
        given: The function itself, where the user handed it over in Python.
    """

    label: str
    sources: Mapping[str, str] = field(default_factory=dict)
    name: str = ""
    fingerprint: str = ""
    trusted: bool = False
    folder: Path = Path()
    given: Any = None

    def is_whole_file(self, role: str) -> bool:
        """Whether it is a learner's file, and not one function."""
        return role == "algorithm" and is_own_file(self.label)

    @property
    def file(self) -> str:
        return next(iter(self.sources))

    @property
    def neighbours(self) -> dict[str, str]:
        return {file: text for file, text in self.sources.items() if file != self.file}

    @property
    def digest(self) -> str:
        """A hash of all that would run, to the letter."""
        return hashlib.sha256(ascii([self.name, *self.sources.items()]).encode()).hexdigest()

    @property
    def imports(self) -> set[str]:
        """The top-level modules that it imports, other than its own files."""
        names = (name for file, text in self.sources.items() for name in imported(file, text))
        return {name.partition(".")[0] for name in names} - self.module_names

    @property
    def libraries(self) -> set[str]:
        """What must be installed for it to run."""
        return self.imports - {*sys.stdlib_module_names, "onesuit"}

    @cached_property
    def module_names(self) -> set[str]:
        """The top-level names of its files. A file called random.py never hides Python's own."""
        names = {module_name(file).partition(".")[0] for file in self.sources}
        return names - sys.stdlib_module_names

    @cached_property
    def function(self) -> Any:
        return self.given or getattr(self.run(), self.name)

    def run(self) -> ModuleType:
        """Import its file afresh. No two runs share a module, or anything in one."""
        if not self.trusted:
            raise UntrustedCodeError(f"{self.label} is not trusted to run.")
        package = _IMPORTER.new_package(self)
        with blaming(self.label):
            return importlib.import_module(f"{package}.{module_name(self.file)}")


def module_name(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def imported(file: str, text: str) -> Iterator[str]:
    """The dotted names in a file's import statements, but for those that only a script runs."""
    try:
        nodes: list[ast.AST] = [ast.parse(text)]
    except (SyntaxError, ValueError):  # Running it will say so, with the line.
        return
    while nodes:
        node = nodes.pop()
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = file.split("/")[: -node.level] if node.level else []
            for alias in node.names:
                yield ".".join(filter(None, [*package, node.module, alias.name]))
        elif isinstance(node, ast.If) and ast.unparse(node.test) in _NEVER_TRUE:
            nodes += node.orelse
        else:
            nodes += ast.iter_child_nodes(node)


class DocstringRemover(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.Expr | None:
        return None if isinstance(node.value, ast.Constant) else node


class _Importer:
    """Finds and loads kept sources. Each run is a package of its own, with its files inside."""

    def __init__(self) -> None:
        self._code: dict[str, OwnCode] = {}  # By package.
        self._numbers = count()

    def new_package(self, code: OwnCode) -> str:
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)
        package = f"_own_run_{next(self._numbers)}"
        self._code[package] = code
        return package

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        package, _dot, inner = name.partition(".")
        if package not in self._code:
            return None
        stem = inner.replace(".", "/")
        sources = self._code[package].sources
        is_folder = not inner or any(file.startswith(f"{stem}/") for file in sources)
        if not is_folder and f"{stem}.py" not in sources:
            return None
        file = f"{stem}/__init__.py" if is_folder else f"{stem}.py"
        return ModuleSpec(name, self, origin=file, is_package=is_folder)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """None asks Python for an ordinary module."""

    def exec_module(self, module: Any) -> None:
        package = module.__name__.partition(".")[0]
        code = self._code[package]

        def own_import(
            name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
        ) -> ModuleType:
            top = name.partition(".")[0]
            if level or top not in code.module_names:
                return builtins.__import__(name, globals, locals, fromlist, level)
            found = builtins.__import__(f"{package}.{name}", globals, locals, fromlist)
            return found if fromlist else sys.modules[f"{package}.{top}"]

        file = module.__spec__.origin
        module.__file__ = str(code.folder / file)
        module.__builtins__ = vars(builtins) | {"__import__": own_import}
        exec(compile(code.sources.get(file, ""), file, "exec", dont_inherit=True), vars(module))


_IMPORTER = _Importer()
