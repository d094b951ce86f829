"""Dataclasses from JSON. cattrs does it, as it is pure Python and so runs in a browser too."""

from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from cattrs import Converter

Record = TypeVar("Record")


def from_json(value: Any, kind: type[Record]) -> Record:
    """Build a `kind` from what `json.loads` gave, or raise ValueError."""
    try:
        return _converter().structure(value, kind)
    except (TypeError, LookupError, AttributeError, OverflowError, ExceptionGroup) as error:
        raise ValueError(f"This is no {kind}.") from error


@cache
def _converter() -> "Converter":
    from cattrs import Converter  # The table starts without it.

    converter = Converter()
    converter.register_structure_hook(str, _require_type)
    converter.register_structure_hook(bool, _require_type)
    return converter


def _require_type(value: Any, kind: type) -> Any:
    """Refuse a value of another type. Left to itself, cattrs would make text of null."""
    if not isinstance(value, kind):
        raise TypeError(f"{value!r} is no {kind.__name__}.")
    return value
