"""Compiled code on disk: all in one folder, where a damaged file is compiled again."""

import contextlib
import hashlib
import pickle
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache
from numba.core.serialize import dumps

from onesuit.files.storage import write_whole

_CHECKSUM = hashlib.sha256().digest_size


class _Files:
    """One file for each set of argument types, which says inside what it was compiled for.

    numba's own store keeps an index to numbered files. After a failed write, or two programs
    writing at once, that index can lead to code for other types, which runs and is wrong.
    """

    def __init__(self, folder: str, name: str) -> None:
        self._folder = Path(folder)
        self._name = name

    def load(self, key: Any) -> Any:
        content = self._path(key).read_bytes()
        checksum = content[:_CHECKSUM]
        body = content[_CHECKSUM:]
        if hashlib.sha256(body).digest() != checksum:
            return None
        path, stored_key, code = pickle.loads(body)
        return code if (path, stored_key) == (self._path(key).name, key) else None

    def save(self, key: Any, code: Any) -> None:
        body = dumps((self._path(key).name, key, code))
        write_whole(self._path(key), hashlib.sha256(body).digest() + body)

    def _path(self, key: Any) -> Path:
        compiled_for = repr((key, numba.__version__, numba.config.BOUNDSCHECK))
        digest = hashlib.sha256(compiled_for.encode()).hexdigest()
        return self._folder / f"{self._name}.{digest[:12]}.nbc"


class _HealingCache(FunctionCache):  # type: ignore[misc]
    """numba's cache, where a file that cannot be read or written only costs a compilation."""

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        self._cache_file = _Files(self.cache_path, self._impl.filename_base)

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # The file is missing, or is of libraries that have since changed.
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        # The code is in memory by now, so a full disk only costs the next run.
        with contextlib.suppress(Exception):
            super().save_overload(signature, compiled)


def _cache_named(name: str) -> _HealingCache | None:
    """A cache in the one folder. numba picks that by a function's file, so one here stands in."""

    def stand_in() -> None: ...

    stand_in.__qualname__ = name
    try:
        return _HealingCache(stand_in)
    except RuntimeError:  # No folder is writable: compile in every run.
        return None


def cache_on_disk(dispatcher: Any, name: str) -> None:
    """Cache a compiled function, as `enable_caching` does. The name must follow its code."""
    if cache := _cache_named(name):
        dispatcher._cache = cache


def folder() -> Path | None:
    cache = _cache_named("any")
    return Path(cache.cache_path) if cache else None
