"""All that numba is told: the marked functions, the records' layouts, and the cache's names."""

import functools
import hashlib
import time
import typing
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.compiler_lock import global_compiler_lock
from numba.core.typing.templates import infer_global
from numba.extending import overload, typeof_impl

from onesuit.compiling.cache import cache_on_disk
from onesuit.compiling.marks import (
    DISPATCHERS,
    STARTED,
    JitMark,
    compiled_as,
    int64,
    listen,
    uint64,
)
from onesuit.compiling.records import Packed, Unsigned, fields_of

# Each of these packages calls only itself and those before it. Any other may call them all.
_LAYERS = ("compiling", "blackjack", "solver", "simulation", "learning")
# Compiled code never allocates, so it can do without counting references to its arrays.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def is_on() -> bool:
    return not numba.config.DISABLE_JIT


def dispatcher_of(function: Callable[..., Any]) -> Any:
    return DISPATCHERS[function] if is_on() else function


def load_from_disk(function: Callable[..., Any], layout: Any) -> bool:
    """Load cached code, unless another thread holds the compiler's lock, which takes a minute."""
    lock = global_compiler_lock._lock
    if not is_on() or not lock.acquire(blocking=False):
        return False
    try:
        dispatcher = DISPATCHERS[function]
        if dispatcher.overloads:  # Another thread has just compiled it.
            return True
        signature = (numba.from_dtype(_record_dtype(layout)),)
        context = dispatcher.targetctx
        if code := dispatcher._cache.load_overload(signature, context):
            # As `Dispatcher.compile` does with a file that it finds.
            context.insert_user_function(code.entry_point, code.fndesc, [code.library])
            dispatcher.add_overload(code)
        return code is not None
    finally:
        lock.release()


def zeros(layout: Any, count: int) -> Any:
    return np.zeros(count, _record_dtype(layout))


@functools.cache
def _record_dtype(layout: Any) -> Any:
    """The layout's dtype. It is always the same object, as numba knows a dtype by identity."""
    return np.dtype((np.record, _dtype(layout)))


@functools.cache
def _dtype(annotation: Any) -> Any:
    if typing.get_origin(annotation) is typing.Annotated:
        form = annotation.__metadata__[0]
        if isinstance(form, Packed):
            return _dtype(form.element)
        return np.dtype((_dtype(form.element), form.shape))
    if annotation is int:
        return np.dtype(np.int64)
    if isinstance(annotation, str) or issubclass(annotation, float | bool | np.generic):
        return np.dtype(annotation)
    fields = fields_of(annotation)
    assert not any(hasattr(np.record, name) for name in fields), "A numpy method hides a field."
    return np.dtype([(name, _dtype(kind)) for name, kind in fields.items()], align=True)


def _register(mark: JitMark) -> None:
    if not is_on() or mark.function in DISPATCHERS:
        return
    if mark.separate:
        DISPATCHERS[mark.function] = dispatcher = _cached_dispatcher(mark.function)
        infer_global(mark.function, numba.types.Dispatcher(dispatcher))
        return
    options = {**_OPTIONS, "forceinline": True}
    inline = "always" if mark.inline else "never"
    overload(mark.function, options, strict=False, inline=inline)(lambda *_, **__: mark.body)


def _cached_dispatcher(function: Callable[..., Any]) -> Any:
    """numba's form of a function, cached under a hash of all the sources that it may call."""
    dispatcher = numba.njit(**_OPTIONS, nogil=True)(function)
    module = function.__module__.removeprefix("onesuit.")
    sources = _sources_of(module.split(".")[0])
    # After an edit during this run, there is no telling which code was imported.
    if not any(STARTED < source.stat().st_mtime <= time.time() for source in sources):
        function.__qualname__ += f"_{_hash_of(sources)}"
        cache_on_disk(dispatcher, f"{module}.{function.__qualname__}")
    return dispatcher


def _sources_of(package: str) -> tuple[Path, ...]:
    callees = _LAYERS[: _LAYERS.index(package)] if package in _LAYERS else _LAYERS
    folders = [Path(__file__).parent.parent / name for name in (*callees, package)]
    return tuple(source for folder in folders for source in sorted(folder.rglob("*.py")))


@functools.cache
def _hash_of(sources: tuple[Path, ...]) -> str:
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:12]


typeof_impl.register(Unsigned)(lambda *_: numba.uint64)
compiled_as(lambda number: np.uint64(number))(uint64)
compiled_as(lambda number: np.int64(number))(int64)
listen(_register)
