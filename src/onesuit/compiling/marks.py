"""Marks on the functions that numba may compile. Each leaves its function as plain Python."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

STARTED = time.time()  # Every marked function is read from its file after this.
DISPATCHERS: dict[Callable[..., Any], Any] = {}  # numba's, for each `separate` function.

_WORD = 2**64 - 1


class JitMark(NamedTuple):
    function: Callable[..., Any]
    body: Callable[..., Any]  # What is compiled in its place. Nearly always the function itself.
    inline: bool = False
    separate: bool = False


_marks: list[JitMark] = []
_listeners: list[Callable[[JitMark], None]] = []


def listen(listener: Callable[[JitMark], None]) -> None:
    """Hear of every mark, those made so far and those to come."""
    _listeners.append(listener)
    for mark in _marks[:]:
        listener(mark)


def _add(mark: JitMark) -> None:
    _marks.append(mark)
    for listener in _listeners:
        listener(mark)


def jitable(function: Function) -> Function:
    """Let compiled code call `function`."""
    _add(JitMark(function, function))
    return function


def inlined(function: Function) -> Function:
    """A `jitable` that numba pastes into its caller.

    Each compiled function optimises all its callees again, which takes seconds above the solver.
    """
    _add(JitMark(function, function, inline=True))
    return function


def separate(function: Function) -> Function:
    """A `jitable` that is compiled and cached on its own. It may call itself."""
    _add(JitMark(function, function, separate=True))
    return function


def compiled_as(body: Callable[..., Any]) -> Callable[[Function], Function]:
    """Have compiled code run `body` instead, where a step uses something of Python's own."""

    def mark(function: Function) -> Function:
        _add(JitMark(function, body))
        return function

    return mark


def uint64(number: int) -> int:
    """The low 64 bits. Compiled, it has no sign, so an index needs no check for a negative."""
    return int(number) & _WORD


def int64(number: int) -> int:
    """A number of less than 63 bits. Compiled, it is a whole word with a sign."""
    return int(number)
