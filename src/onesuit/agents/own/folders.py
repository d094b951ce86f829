"""Each folder of the users' code keeps its own modules.

Python has one table of modules and one search path. So where anna/agent.py and bob/agent.py each
`import helper`, both would get whichever came first. Here only one folder at a time is *entered*:
its modules are in that table, and every other folder's are put away.
"""

import builtins
import inspect
import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType
from typing import Any

_INSTALL_FOLDERS = {"site-packages", "dist-packages"}


class _Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        # A classmate's file may be called random.py, and must not replace Python's own.
        self.names = {found.name for found in iter_modules([path]) if not is_taken(found.name)}
        self._modules: dict[str, ModuleType] = {}  # Those that its code has imported from it.
        self._places = [str(path)]  # Its part of the search path, to which its code may add.
        self._displaced: dict[str, ModuleType] = {}  # Others of its names, while it is entered.
        self._others = set(sys.modules)  # The modules that are known not to be its code's.
        self._module_count = 0
        self._places_before: list[str] = []

    def bring_out(self) -> None:
        self._displaced = {}
        for name in self.names & sys.modules.keys():
            if not self._is_source_of(sys.modules[name]):
                parts = [each for each in list(sys.modules) if each.partition(".")[0] == name]
                self._displaced |= {each: sys.modules.pop(each) for each in parts}
        self._others -= self._displaced.keys()
        sys.modules.update(self._modules)
        self._module_count = len(sys.modules)
        self._places_before = sys.path[:]
        sys.path += [place for place in self._places if place not in sys.path]

    def put_away(self) -> None:
        # Agents take turns at every decision, so it looks only if something was imported.
        if len(sys.modules) != self._module_count:
            self._note_imports()
        for name in self._modules:
            sys.modules.pop(name, None)
        sys.modules.update(self._displaced)
        for place in self._places:
            while place in sys.path and place not in self._places_before:
                sys.path.remove(place)

    def _note_imports(self) -> None:
        for name, module in sys.modules.copy().items():
            if name in self._others:
                continue
            if self._is_source_of(module) and name.partition(".")[0] != "onesuit":
                self._modules[name] = module
            elif name.partition(".")[0] not in self.names:
                self._others.add(name)
        for place in sys.path:
            if place not in self._places and place not in self._places_before and self._has(place):
                self._places.append(place)

    def _is_source_of(self, module: ModuleType) -> bool:
        spec = inspect.getattr_static(module, "__spec__", None)
        if not isinstance(spec, ModuleSpec):
            return False
        if spec.has_location:
            return self._has(str(spec.origin))
        return any(map(self._has, spec.submodule_search_locations or ()))  # A bare folder.

    def _has(self, place: str) -> bool:
        """A virtual environment may lie in the folder too."""
        return Path(place).absolute().is_relative_to(self.path) and not _is_installed(place)


class _NeighboursFirst:
    """A file's neighbours come before any others of their names, such as the current folder's."""

    @staticmethod
    def find_spec(name: str, *_: object) -> ModuleSpec | None:
        if _entered is None or name not in _entered.names:
            return None
        return PathFinder.find_spec(name, [str(_entered.path)])


_folders: dict[Path, _Folder] = {}
_entered: _Folder | None = None


def current() -> Path | None:
    """Just after a file was imported, this is its folder."""
    return None if _entered is None else _entered.path


def enter(path: Path | None) -> None:
    """Call this before running any of that folder's code, which may import at any time."""
    global _entered
    if path == current():
        return
    if _entered is not None:
        _entered.put_away()
    _entered = None
    if path is None:
        return
    if _NeighboursFirst not in sys.meta_path:
        sys.meta_path.insert(0, _NeighboursFirst)
    if path not in _folders:
        _folders[path] = _Folder(path)
    _entered = _folders[path]
    _entered.bring_out()


def builtins_for(path: Path) -> dict[str, Any]:
    """With these, a file's `import` enters its folder, whoever has called the function."""

    def importing(*arguments: Any, **options: Any) -> ModuleType:
        enter(path)
        return builtins.__import__(*arguments, **options)

    return vars(builtins) | {"__import__": importing}


def is_taken(name: str) -> bool:
    """Whether Python or an installed package has a module of this name."""
    if name in (*sys.stdlib_module_names, "onesuit", "__main__"):
        return True
    return PathFinder.find_spec(name, list(filter(_is_installed, sys.path))) is not None


def _is_installed(place: str) -> bool:
    return not _INSTALL_FOLDERS.isdisjoint(Path(place).parts)
