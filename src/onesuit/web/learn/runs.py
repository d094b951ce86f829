"""The runs that are in memory, and when each is saved. Only the studying thread changes them."""

import threading
import time
from dataclasses import replace
from typing import TYPE_CHECKING

from onesuit.errors import FileError
from onesuit.live.storage.records import write_record
from onesuit.live.worker import Worker
from onesuit.web.learn import run_files
from onesuit.web.learn.forms import NewLesson
from onesuit.web.learn.run_files import RunRecord

if TYPE_CHECKING:
    from onesuit.web.learn.lesson import Lesson

_KEPT_OPEN = 3
_QUICK_SAVE = 0.3  # Seconds.
_TRAINING_A_SAVE = 4  # After a slower save, it trains for this many times as long.
_AT_REST = 1.5  # Seconds without a step.


class OpenRun:
    def __init__(self, name: str, lesson: "Lesson", record: RunRecord, worker: Worker) -> None:
        self.name = name
        self.lesson = lesson
        self.record = record
        self.unsaved = ""  # Why the latest save failed.
        self._paths = run_files.learner_path(name), run_files.record_path(name)
        self._worker = worker
        self._has_changed = False
        self._next_save = 0.0
        self._timer: threading.Timer | None = None
        self._update_record()

    def changed(self) -> None:
        """Save at once. Only a table that takes seconds to write waits for its turn, or a rest."""
        self._update_record()
        self._has_changed = True
        if self._timer:
            self._timer.cancel()
        if self.lesson.is_finished or time.monotonic() >= self._next_save:
            self.save()
        else:
            self._timer = threading.Timer(_AT_REST, self._worker.submit, [self.save])
            self._timer.daemon = True
            self._timer.start()

    def compare_with(self, other: str | None) -> None:
        self.record = replace(self.record, compared_with=other)
        self.changed()

    def save(self) -> None:
        if not self._has_changed:
            return
        learner_path, record_path = self._paths
        started = time.monotonic()
        try:
            self.lesson.learned.save(learner_path)
            write_record(record_path, self.record)
        except FileError as error:
            self.unsaved = str(error)
        else:
            self.unsaved = ""
            self._has_changed = False
        seconds = time.monotonic() - started
        if seconds > _QUICK_SAVE:
            self._next_save = time.monotonic() + _TRAINING_A_SAVE * seconds

    def require_saved(self) -> None:
        self.save()
        if self.unsaved:
            raise FileError(self.unsaved)

    def _update_record(self) -> None:
        run = self.lesson.run(self.record.run.title)
        self.record = replace(self.record, episodes=self.lesson.learned.episodes, run=run)


class OpenRuns:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._open: dict[str, OpenRun] = {}  # The latest to be opened is last.

    def records(self) -> dict[str, RunRecord]:
        """Every run by name, the latest first, whether it could be saved or not."""
        records = run_files.read_all()
        records |= {run.name: run.record for run in list(self._open.values())}
        return dict(sorted(records.items(), key=lambda item: -item[1].begun))

    def record_of(self, name: str) -> RunRecord:
        return self._open[name].record if name in self._open else run_files.read(name)

    def begin(self, lesson: "Lesson", choices: NewLesson) -> OpenRun:
        """At first it is compared with the run before it."""
        name, title = run_files.unused_name(lesson.title, self._open)
        before = next(iter(self.records()), None)
        run = self._put(name, lesson, RunRecord(choices, time.time(), 0, lesson.run(title), before))
        run.changed()
        return run

    def get(self, name: str) -> OpenRun:
        from onesuit.web.learn.lesson import Lesson  # It imports numba.

        if name in self._open:
            return self._open[name]
        record = run_files.read(name)
        lesson = Lesson.resume(run_files.learner_path(name), record.choices.episodes)
        return self._put(name, lesson, record)

    def set_deleted(self, name: str, deleted: bool) -> None:
        if name in self._open:
            self._open[name].require_saved()  # Or there would be no way back.
        run_files.set_deleted(name, deleted)
        self._open.pop(name, None)

    def _put(self, name: str, lesson: "Lesson", record: RunRecord) -> OpenRun:
        self._open[name] = OpenRun(name, lesson, record, self._worker)
        for old in list(self._open.values())[:-_KEPT_OPEN]:
            old.save()
            if not old.unsaved:
                del self._open[old.name]
        return self._open[name]
