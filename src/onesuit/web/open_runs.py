"""Learn's runs that are in memory, and when each is saved."""

import re
import threading
import time
from dataclasses import replace
from typing import TYPE_CHECKING

from onesuit.errors import FileError
from onesuit.live.storage import catalogue
from onesuit.live.storage.catalogue import write_record
from onesuit.live.worker import Worker
from onesuit.web.learn.forms import NewLesson
from onesuit.web.learn.runs import RunRecord, learner_path, record_beside, saved_records
from onesuit.web.server_state import ServerState, saved_path

if TYPE_CHECKING:
    from onesuit.web.learn.lesson import Lesson

_KEPT_OPEN = 3
_QUICK_SAVE = 0.3  # Seconds.
_TRAINING_A_SAVE = 4  # After a slower save, it trains for this many times as long.
_AT_REST = 1.5  # Seconds without a step.
_SPELLED_OUT = str.maketrans({"α": "alpha", "γ": "gamma", "ε": "epsilon", ",": ""})


class OpenRun:
    """A run in memory, which saves itself as it changes."""

    def __init__(self, name: str, lesson: "Lesson", record: RunRecord, worker: Worker) -> None:
        self.name = name
        self.lesson = lesson
        self.record = record
        self.unsaved = ""  # Why the latest save failed.
        self._path = learner_path(name)
        self._worker = worker
        self._has_changed = False
        self._next_save = 0.0
        self._timer: threading.Timer | None = None
        self._update_record()

    def changed(self) -> None:
        """Save now or, if the last save was slow, after more training or once the page pauses."""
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

    def save(self) -> None:
        if not self._has_changed:
            return
        started = time.monotonic()
        try:
            self.lesson.learned.save(self._path)
            write_record(self._path.with_suffix(".json"), self.record)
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


class Runs:
    """The runs in memory and those on disk. Only the studying thread changes them."""

    def __init__(self, shared: ServerState) -> None:
        self.shared = shared
        self._open: dict[str, OpenRun] = {}  # The latest to be opened is last.

    def records(self) -> dict[str, RunRecord]:
        """Every run by name, the latest first, whether it could be saved or not."""
        records = saved_records()
        records |= {run.name: run.record for run in list(self._open.values())}
        return dict(sorted(records.items(), key=lambda item: -item[1].begun))

    def record_of(self, name: str) -> RunRecord:
        if name in self._open:
            return self._open[name].record
        return record_beside(saved_path("runs", f"{name}.csv"))

    def begin(self, lesson: "Lesson", choices: NewLesson) -> OpenRun:
        """Save a new run. At first it is compared with the run before it."""
        title = self._unused(lesson.title)
        name = _name_for(title)
        before = next(iter(self.records()), None)
        run = self._put(name, lesson, RunRecord(choices, time.time(), 0, lesson.run(title), before))
        run.changed()
        return run

    def get(self, name: str) -> OpenRun:
        from onesuit.web.learn.lesson import Lesson  # It imports numba.

        if name in self._open:
            return self._open[name]
        record = self.record_of(name)
        lesson = Lesson.resume(learner_path(name), record.choices.episodes, record.run.exploring)
        return self._put(name, lesson, record)

    def set_deleted(self, name: str, deleted: bool) -> None:
        if name in self._open:
            self._open[name].require_saved()  # Or there would be no way back.
        catalogue.set_deleted("runs", f"{name}.csv", deleted)
        self._open.pop(name, None)

    def _unused(self, title: str) -> str:
        """The title, numbered if another run has it. A deleted run keeps its own."""
        taken = {path.stem for path in catalogue.folder("runs").rglob("*.*")} | set(self._open)
        numbered = title
        number = 1
        while _name_for(numbered) in taken:
            number += 1
            numbered = f"{title} ({number})"
        return numbered

    def _put(self, name: str, lesson: "Lesson", record: RunRecord) -> OpenRun:
        self._open[name] = OpenRun(name, lesson, record, self.shared.studying)
        for old in list(self._open.values())[:-_KEPT_OPEN]:
            old.save()
            if not old.unsaved:
                del self._open[old.name]
        return self._open[name]


def _name_for(title: str) -> str:
    return "-".join(re.findall(r"[a-z0-9.]+", title.lower().translate(_SPELLED_OUT)))
