"""How commands print, and save what they made. No earlier file is destroyed."""

import json
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from onesuit.document import Document
from onesuit.files.settings import as_pairs, pairs_of
from onesuit.files.storage import check_writable, save_keeping
from onesuit.progress import note

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_WIDEST = 100


def print_document(document: Document) -> None:
    print(document.as_text(max(30, min(shutil.get_terminal_size().columns, _WIDEST))))


def print_json(content: dict[str, Any]) -> None:
    print(json.dumps(content, allow_nan=False))


def quoted(word: str) -> str:
    """The text as one word of a command that the user may copy."""
    return subprocess.list2cmdline([word]) if sys.platform == "win32" else shlex.quote(word)


def as_flags(settings: Any, usual: Any) -> str:
    """The options that turn `usual` into `settings`."""
    flags = []
    pairs = as_pairs(settings)
    usual_pairs = as_pairs(usual)
    several = "opponents-2" in pairs_of(pairs)  # Then each is named, the usual one too.
    for pair in pairs:
        key, _, value = pair.partition("=")
        name = "opponents" if key.startswith("opponents") else key
        if pair not in usual_pairs or (several and name == "opponents"):
            switches = {"yes": f"--{name}", "no": f"--no-{name}"}
            flags.append(switches.get(value, f"--{name} {quoted(value)}"))
    return " ".join(flags)


def save(path: Path, write: Callable[[Path], None], keep: bool = True) -> Path:
    """Write a file, and tell the user if another was in the way. Returns where it went."""
    saved = save_keeping(path, write, keep)
    if saved.note:
        note(saved.note)
    return saved.path


def check_plot(path: Path) -> None:
    from onesuit.explain.plots import check_plot_name  # It imports matplotlib.

    check_plot_name(path)
    check_writable(path)


def save_figure(figure: "Figure", path: Path) -> None:
    from onesuit.explain.plots import save_plot

    note(f"Saved {save(path, lambda to: save_plot(figure, to))}")
