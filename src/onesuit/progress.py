"""A progress bar on standard error, and Ctrl-C between the steps of long work."""

import contextlib
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator


@contextlib.contextmanager
def progress_bar(
    title: str, total: int, show: bool = True, status: Callable[[], str] = str
) -> Iterator[Callable[[int], None]]:
    """Show a bar, and yield a function that advances it. `status` follows the title."""
    if not show:
        yield lambda _: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    console = Console(stderr=True, force_jupyter=False)
    hidden = not console.is_terminal
    if hidden:
        note(f"{title}...")
    with Progress(console=console, transient=True, disable=hidden, redirect_stdout=False) as bar:
        task = bar.add_task(escape(title), total=total)
        yield lambda done: bar.update(task, advance=done, description=escape(title + status()))


def note(text: str) -> None:
    """A line on standard error. It goes above a bar that is showing."""
    print(text, file=sys.stderr)


def run_with_progress(
    title: str,
    total: int,
    steps: Generator[int, None, None],
    show: bool = True,
    interruptible: bool = True,
    status: Callable[[], str] = str,
) -> bool:
    """Take the steps under a progress bar. Returns False if Ctrl-C stopped them early.

    Unless it is `interruptible`, Ctrl-C raises `KeyboardInterrupt` as usual.
    """
    stopping = threading.Event()
    catching = _on_ctrl_c(stopping) if interruptible else contextlib.nullcontext()
    with catching, progress_bar(title, total, show, status) as advance, contextlib.closing(steps):
        for done in steps:
            advance(done)
            if stopping.is_set():
                break
    return not stopping.is_set()


@contextlib.contextmanager
def _on_ctrl_c(stopping: threading.Event) -> Iterator[None]:
    def on_interrupt(*_: object) -> None:
        stopping.set()
        signal.signal(signal.SIGINT, usual)
        with contextlib.suppress(RuntimeError):  # It came in the middle of another write.
            note("Stopping after this step. A second Ctrl-C does not wait.")

    usual = signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
