"""Where slow work runs: on a background thread or, in a browser, on the spot."""

import queue
import threading
from collections.abc import Callable, Collection
from concurrent.futures import Future
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeVar

Answer = TypeVar("Answer")


class Worker:
    """One thread that does not hold up the program's exit, as a pool's would."""

    hung: Collection[str] = ()  # The digests of agents that never returned. Only the site has any.

    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._last: Future[Any] | None = None
        threading.Thread(target=self._work, daemon=True).start()

    @property
    def busy(self) -> bool:
        return self._last is not None and not self._last.done()

    def submit(self, function: Callable[[], Answer]) -> Future[Answer]:
        future: Future[Answer] = Future()

        def job() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(function())
                except Exception as error:
                    future.set_exception(error)

        self._run(job)
        self._last = future
        return future

    def running(self, digest: str) -> AbstractContextManager[None]:
        """Marks where a job runs the user's own code. Only the site has to watch that."""
        return nullcontext()

    def _run(self, job: Callable[[], None]) -> None:
        self._jobs.put(job)

    def _work(self) -> None:
        while True:
            self._jobs.get()()


class InlineWorker(Worker):
    """A job is done when `submit` returns, as Python has no threads in a browser."""

    def __init__(self) -> None:
        self._last = None

    def _run(self, job: Callable[[], None]) -> None:
        job()
