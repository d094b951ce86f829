"""Settings as `name=value` text, which both saved games and Q-tables carry."""

import dataclasses
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, count, islice, takewhile
from pathlib import Path
from typing import Any, TypeVar

from onesuit.errors import FileError, OnesuitError
from onesuit.files.sheets import decimal

Settings = TypeVar("Settings")
# A field's metadata. Older files lack the first kind, which then takes its default. The
# second may name a file, as a tuple's items may, so its letter case counts.
ADDED_LATER = {"setting": "added later"}
KEEPS_CASE = {"setting": "keeps case"}
_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}


def as_pairs(settings: Any, as_released: bool = False) -> list[str]:
    """A dataclass's fields as `name=value`. Inner ones are spelled out, and items are numbered.

    `as_released` leaves out later settings at their defaults, so that a name which is worked
    out from the pairs stays the same in every release.
    """
    pairs = []
    for field in dataclasses.fields(settings):
        value = getattr(settings, field.name)
        key = _key(field.name)
        if dataclasses.is_dataclass(value):
            pairs += as_pairs(value, as_released)
        elif isinstance(value, tuple):
            keys = islice(_numbered(key), len(value))
            pairs += map("{}={}".format, keys, value)
        elif not (as_released and _is(field, ADDED_LATER) and value == field.default):
            pairs.append(f"{key}={spelled_setting(value)}")
    return pairs


def spelled_setting(value: object) -> str:
    """A setting as a file or a token writes it."""
    return ("no", "yes")[value] if isinstance(value, bool) else str(value)


def pairs_of(texts: Iterable[str]) -> dict[str, str]:
    parts = (text.partition("=") for text in texts if "=" in text)
    return {name.strip().lower(): value.strip() for name, _, value in parts}


def from_pairs(defaults: Settings, pairs: Mapping[str, str]) -> Settings:
    """The inverse of `as_pairs`. `defaults` gives each field's type."""
    values: dict[str, Any] = {}
    for field in dataclasses.fields(defaults):  # type: ignore[arg-type]
        example = getattr(defaults, field.name)
        key = _key(field.name)
        if dataclasses.is_dataclass(example):
            values[field.name] = from_pairs(example, pairs)
        elif key not in pairs and _is(field, ADDED_LATER):
            continue
        elif isinstance(example, tuple) or _is(field, KEEPS_CASE):
            read_setting(pairs, key, str)
            texts = tuple(_name(pairs[at]) for at in takewhile(pairs.__contains__, _numbered(key)))
            values[field.name] = texts if isinstance(example, tuple) else texts[0]
        else:
            values[field.name] = read_setting(pairs, key, type(example))
    return type(defaults)(**values)


def read_setting(pairs: Mapping[str, str], key: str, kind: type) -> Any:
    if key not in pairs:
        raise OnesuitError(f"the setting {key}= is missing.")
    text = pairs[key].lower()
    try:
        return _TRUTHS[text] if kind is bool else decimal(text) if kind is float else kind(text)
    except (KeyError, ValueError):
        raise OnesuitError(f"the setting {key} cannot be {pairs[key][:40]!r}.") from None


def check_version(path: Path, pairs: Mapping[str, str], newest: int) -> None:
    version = pairs.get("version", "")
    if not version.isdecimal() or len(version) > 6 or int(version) < 1:
        raise FileError(f"{path} does not say which version of its format it is in (version=).")
    if int(version) > newest:
        raise FileError(f"{path} is in format version {version}. Upgrade onesuit to open it.")


def _is(field: dataclasses.Field[Any], kind: Mapping[str, str]) -> bool:
    return field.metadata.get("setting") == kind["setting"]


def _key(name: str) -> str:
    return name.replace("_", "-")


def _numbered(key: str) -> Iterator[str]:
    return chain([key], (f"{key}-{number}" for number in count(2)))


def _name(text: str) -> str:
    """Put a built-in name in lower case. A file's name keeps its case."""
    return text.lower() if re.fullmatch("[A-Z-]+", text) else text
