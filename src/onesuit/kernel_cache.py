"""Compiled code on disk: all in one folder, where a damaged file is compiled again."""

import contextlib
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache


class _HealingCache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise anything.
            with contextlib.suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        # The code is in memory by now, so a full disk or a damaged index only costs the next run.
        with contextlib.suppress(Exception):
            super().save_overload(signature, compiled)


def _cache_named(name: str) -> _HealingCache | None:
    """numba picks the folder by a function's source file, so one from this file stands in."""

    def stand_in() -> None: ...

    stand_in.__qualname__ = name
    try:
        return _HealingCache(stand_in)
    except RuntimeError:  # No folder is writable: compile in every run.
        return None


def keep_on_disk(dispatcher: Any, name: str) -> None:
    """As `enable_caching`. The name must change whenever the code does."""
    if cache := _cache_named(name):
        dispatcher._cache = cache


def folder() -> Path | None:
    cache = _cache_named("any")
    return Path(cache.cache_path) if cache else None
