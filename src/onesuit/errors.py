"""The errors that bad input raises. Each message is fit to show to the user as it is."""

import contextlib
import traceback
import warnings
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import PurePath


class OnesuitError(ValueError):
    """Bad input. Whatever was being changed is left as it was."""


class TranscriptError(OnesuitError):
    """A token of a transcript was refused."""

    _index = 0  # The token's place in the game, from 0.
    _line = 0  # Its line in the text, where it could not even be read.


class InvalidTokenError(TranscriptError):
    """The text is not a token at all."""


class IllegalActionError(TranscriptError):
    """The token is not allowed at this point of the round."""


class ImpossibleCardError(TranscriptError):
    """By the count, the card cannot have been dealt here."""


class NoDecisionError(OnesuitError):
    """Advice was asked for where there is nothing to decide."""


class FileError(OnesuitError):
    """A file cannot be read, understood or written."""


class AgentError(OnesuitError):
    """An agent cannot be loaded, raised an exception, or chose an illegal action."""


class UntrustedCodeError(AgentError):
    """A learner's file holds code that the user has not said may run."""


class OnesuitWarning(UserWarning):
    """Something works, but perhaps not as the user expects."""


# Each thread has its own. `warnings.catch_warnings` would hand one game's warning to another.
_collecting: ContextVar[list[str] | None] = ContextVar("collecting", default=None)


def warn(message: str, stacklevel: int = 2) -> None:
    """Raise an `OnesuitWarning`, unless a screen is collecting them."""
    collected = _collecting.get()
    if collected is None:
        warnings.warn(message, OnesuitWarning, stacklevel=stacklevel + 1)
    elif message not in collected:
        collected.append(message)


@contextlib.contextmanager
def collected_warnings() -> Iterator[list[str]]:
    """What this thread warns of, for a screen to show."""
    collected: list[str] = []
    before = _collecting.set(collected)
    try:
        yield collected
    finally:
        _collecting.reset(before)


def describe_raised(error: BaseException) -> str:
    """What someone else's code raised, and where."""
    frames = traceback.extract_tb(error.__traceback__)
    if len(frames) == 1:  # Only our call of it, which failed before their code ran.
        return repr(error)
    return f"{error!r} ({PurePath(frames[-1].filename).name}, line {frames[-1].lineno})"


@contextlib.contextmanager
def blaming(name: str) -> Iterator[None]:
    """Turn whatever the user's code raises into a message that names its line."""
    try:
        yield
    except OnesuitError:
        raise
    except (Exception, SystemExit) as error:
        raise AgentError(f"{name} raised {describe_raised(error)}.") from error


def require_range(name: str, value: object, low: int, high: int) -> None:
    """Refuse anything but a whole number from `low` to `high`."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise OnesuitError(f"{name} must be a whole number from {low} to {high:,}, not {value!r}.")
    if not low <= value.__index__() <= high:
        raise OnesuitError(f"{name} must be from {low} to {high:,}, not {value}.")


def require_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    """Refuse anything but one of `choices`."""
    if value not in choices:
        raise OnesuitError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
