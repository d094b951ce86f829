"""How commands print."""

import contextlib
import json
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Generator
from typing import Any

from onesuit.document import Document
from onesuit.files.settings import as_pairs, pairs_of
from onesuit.progress import progress_bar

_WIDEST = 100


def print_document(document: Document) -> None:
    print(document.as_text(max(30, min(shutil.get_terminal_size().columns, _WIDEST))))


def print_json(content: dict[str, Any]) -> None:
    print(json.dumps(content, allow_nan=False))


def note(text: str) -> None:
    print(text, file=sys.stderr)


def run_with_progress(title: str, total: int, steps: Generator[int, None, None]) -> bool:
    """Returns False if Ctrl-C stopped it early, which it does only between steps."""
    stopping = False

    def on_interrupt(*_: object) -> None:
        nonlocal stopping
        stopping = True
        signal.signal(signal.SIGINT, usual)  # A second Ctrl-C does not wait.

    usual = signal.signal(signal.SIGINT, on_interrupt)
    try:
        with progress_bar(title, total) as advance, contextlib.closing(steps):
            for done in steps:
                advance(done)
                if stopping:
                    break
    finally:
        signal.signal(signal.SIGINT, usual)
    return not stopping


def quoted(word: str) -> str:
    """As one word of a command that the user may copy."""
    return subprocess.list2cmdline([word]) if sys.platform == "win32" else shlex.quote(word)


def as_flags(settings: Any, usual: Any) -> str:
    """The options that turn `usual` into `settings`."""
    flags, pairs, usual_pairs = [], as_pairs(settings), as_pairs(usual)
    several = "opponents-2" in pairs_of(pairs)  # Then each is named, the usual one too.
    for pair in pairs:
        key, _, value = pair.partition("=")
        name = "opponents" if key.startswith("opponents") else key
        if pair not in usual_pairs or (several and name == "opponents"):
            switches = {"yes": f"--{name}", "no": f"--no-{name}"}
            flags.append(switches.get(value, f"--{name} {quoted(value)}"))
    return " ".join(flags)
