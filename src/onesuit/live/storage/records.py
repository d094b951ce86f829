"""The files that keep a practice game, rehearsal, oral or run: a dataclass as versioned JSON."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

from onesuit.errors import FileError
from onesuit.files.records import from_json
from onesuit.files.settings import check_version
from onesuit.files.storage import read_text, write_whole
from onesuit.live.storage.parsing import MAX_BYTES

VERSION = 1

Kept = TypeVar("Kept")


def write_record(path: Path, record: Any) -> None:
    write_whole(path, json.dumps({"version": VERSION, **asdict(record)}))


def read_record(path: Path, kind: type[Kept]) -> Kept:
    text = read_text(path, MAX_BYTES)
    try:
        content = from_json(json.loads(text), dict[str, Any])
        check_version(path, {"version": str(content.get("version"))}, VERSION)
        return from_json(content, kind)
    except FileError:
        raise
    except (ValueError, RecursionError):
        raise FileError(f"{path} is damaged, or was not written by onesuit.") from None
