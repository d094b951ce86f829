"""Settings as `name=value` text, which both saved games and Q-tables carry."""

import dataclasses
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from onesuit.errors import FileError, OnesuitError
from onesuit.files.sheets import decimal

Settings = TypeVar("Settings")
_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}


def as_pairs(settings: Any) -> list[str]:
    """A dataclass's fields. Those that are dataclasses themselves are spelled out."""
    pairs = []
    for field in dataclasses.fields(settings):
        value = getattr(settings, field.name)
        if dataclasses.is_dataclass(value):
            pairs += as_pairs(value)
        else:
            text = ("no", "yes")[value] if isinstance(value, bool) else value
            pairs.append(f"{_key(field.name)}={text}")
    return pairs


def pairs_of(texts: Iterable[str]) -> dict[str, str]:
    parts = (text.partition("=") for text in texts if "=" in text)
    return {name.strip().lower(): value.strip() for name, _, value in parts}


def from_pairs(defaults: Settings, pairs: Mapping[str, str]) -> Settings:
    """The inverse of `as_pairs`. `defaults` gives each field's type; every field is required."""
    values = {}
    for field in dataclasses.fields(defaults):  # type: ignore[arg-type]
        example = getattr(defaults, field.name)
        if dataclasses.is_dataclass(example):
            values[field.name] = from_pairs(example, pairs)
        else:
            values[field.name] = read_setting(pairs, _key(field.name), type(example))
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


def _key(name: str) -> str:
    return name.replace("_", "-")
