"""A network's file: NumPy's .npz, with its settings as text and no pickles."""

import io
import zipfile
import zlib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from onesuit.errors import FileError
from onesuit.files.settings import pairs_of
from onesuit.files.storage import read_bytes, write_whole

MAX_BYTES = 50_000_000

DAMAGE = (
    ValueError,
    LookupError,
    TypeError,
    EOFError,
    OSError,
    RuntimeError,
    MemoryError,
    zipfile.BadZipFile,
    zlib.error,
)


class Archive(NamedTuple):
    settings: dict[str, str]
    layers: list[tuple[Any, Any]]  # Each layer's weights and biases.


def write_archive(path: Path, about: list[str], layers: list[tuple[Any, Any]]) -> None:
    arrays: dict[str, Any] = {"about": np.array(about)}
    for number, (weights, biases) in enumerate(layers):
        arrays |= {f"weights_{number}": weights, f"biases_{number}": biases}
    content = io.BytesIO()
    np.savez(content, **arrays)
    write_whole(path, content.getvalue())


def read_archive(path: Path) -> Archive:
    content = read_bytes(path, MAX_BYTES)
    try:
        with np.load(io.BytesIO(content), allow_pickle=False) as arrays:
            if sum(member.file_size for member in arrays.zip.infolist()) > MAX_BYTES:
                raise ValueError("it unpacks to more than the limit")
            count = len(arrays.files) // 2
            layers = [(arrays[f"weights_{n}"], arrays[f"biases_{n}"]) for n in range(count)]
            return Archive(pairs_of(map(str, arrays["about"])), layers)
    except DAMAGE as error:
        raise damaged(path, error) from None


def damaged(path: Path, cause: object) -> FileError:
    return FileError(f"{path} is not a onesuit network, or is damaged: {cause}.")
