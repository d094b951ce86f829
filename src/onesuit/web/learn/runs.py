"""Learn's runs on disk. Each is an ordinary learner's file, with a record beside it for Home."""

import contextlib
import re
from dataclasses import dataclass
from pathlib import Path

from onesuit.agents.copies import copies_of, digest_of
from onesuit.errors import FileError
from onesuit.files.storage import read_bytes, write_whole
from onesuit.learning.algorithms import MAX_BYTES
from onesuit.live.storage import catalogue
from onesuit.live.storage.catalogue import read_record
from onesuit.web.learn.forms import NewLesson
from onesuit.web.learn.view import Run


@dataclass(frozen=True)
class RunRecord:
    choices: NewLesson  # Their `episodes` are its goal.
    begun: float  # In seconds since 1970.
    episodes: int  # Single hands can take it past its curve's last point.
    run: Run
    compared_with: str | None


def learner_path(name: str) -> Path:
    return catalogue.folder("runs") / f"{name}.csv"


def saved_records(deleted: bool = False) -> dict[str, RunRecord]:
    """By name, every run whose record can be read."""
    records = {}
    for path in catalogue.paths("runs", deleted):
        with contextlib.suppress(FileError):
            records[path.stem] = record_beside(path)
    return records


def as_agents() -> dict[str, str]:
    """Each run's file, with its title."""
    return {str(learner_path(name)): each.run.title for name, each in saved_records().items()}


def copy_for_a_game(agent: str) -> str:
    """A copy of a run, as it may train on or be deleted. Any other agent stays as it is."""
    run = Path(agent)
    if run.parent != catalogue.folder("runs"):
        return agent
    digest = digest_of(agent)
    title = re.sub(r"[^\w ,.()-]", "", record_beside(run).run.title)
    copy = copies_of(digest) / f"{title}.{digest}.csv"
    if not copy.exists():
        write_whole(copy, read_bytes(run, MAX_BYTES))
    return str(copy)


def record_beside(learner: Path) -> RunRecord:
    return read_record(learner.with_suffix(".json"), RunRecord)
