"""How one piece of code runs both as plain Python and compiled.

A `jitable` function is plain Python that compiled code may also call. Its state lives in a record
(`records.py`): Python's is made by `blank`, and compiled code's by `allocate`.

This file is the core's one door to numba and numpy (`kernels.py`), and opens it on first use. With
`NUMBA_DISABLE_JIT=1` nothing is compiled, and a debugger can step through the simulator too.
"""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any, cast

from onesuit.compiling.marks import (
    DISPATCHERS,
    Function,
    compiled_as,
    inlined,
    int64,
    jitable,
    separate,
    uint64,
)
from onesuit.compiling.records import Fixed, Packed, Record, Unsigned, blank, copied, fill

__all__ = [
    "Fixed",
    "Packed",
    "Unsigned",
    "allocate",
    "allocate_many",
    "blank",
    "cache_folder",
    "can_compile",
    "compiled",
    "compiled_as",
    "copied",
    "fill",
    "inlined",
    "int64",
    "is_compiling",
    "is_loaded",
    "jitable",
    "kernel",
    "load_if_cached",
    "separate",
    "uint64",
]


def can_compile() -> bool:
    """Whether numba is installed. Asking does not import it."""
    return find_spec("numba") is not None


def is_compiling() -> bool:
    """Whether kernels are compiled. Under `NUMBA_DISABLE_JIT=1` they run as Python."""
    from onesuit.compiling.kernels import is_on

    return is_on()


def kernel(function: Function) -> Function:
    """A function that Python calls compiled. It compiles on first use, and releases the GIL."""
    return compiled(separate(function))


def compiled(function: Function) -> Function:
    """The compiled form of a `separate` function."""
    from onesuit.compiling.kernels import dispatcher_of

    return cast("Function", dispatcher_of(function))


def is_loaded(function: Callable[..., Any]) -> bool:
    """Whether this run already holds compiled code for a `separate` function."""
    return function in DISPATCHERS and bool(DISPATCHERS[function].overloads)


def load_if_cached(function: Callable[..., Any], layout: type) -> bool:
    """Load a `separate` function of one record from the disk. It never waits for the compiler."""
    try:
        from onesuit.compiling.kernels import load_from_disk
    except Exception:  # numba is missing, or broken in any way. Plain Python still answers.
        return False
    return load_from_disk(function, layout)


def cache_folder() -> Path | None:
    """Where compiled code is cached, or None if no folder is writable. It is safe to delete."""
    from onesuit.compiling.cache import folder

    return folder()


def allocate(layout: type[Record]) -> Record:
    """A zeroed record for compiled code."""
    return allocate_many(layout, 1)[0]


def allocate_many(layout: type[Record], count: int) -> list[Record]:
    """An array of zeroed records. Memory is taken only where it is written to."""
    from onesuit.compiling.kernels import zeros

    return cast("list[Record]", zeros(layout, count))
