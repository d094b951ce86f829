"""The routes of the Learn screen. A run trains only while the page asks for more."""

import contextlib
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from fastapi import APIRouter, Response

from onesuit.blackjack.cards import card_name
from onesuit.blackjack.charts import UP_CARDS
from onesuit.blackjack.counting import SYSTEMS
from onesuit.blackjack.deal import MAX_SEATS
from onesuit.blackjack.features import FEATURE_SETS, FEATURES
from onesuit.errors import OnesuitError
from onesuit.files.storage import reporting
from onesuit.live.game.setup import Setup
from onesuit.live.views.table import PracticeView
from onesuit.web import forms
from onesuit.web.learn.forms import METHODS, LessonComparison, LessonDeletion, LessonStep, NewLesson
from onesuit.web.learn.open_runs import OpenRun, Runs
from onesuit.web.learn.runs import RunRecord, learner_path, saved_records
from onesuit.web.learn.view import Baselines, LessonView, Level, ListedRun
from onesuit.web.server_state import ServerState
from onesuit.web.study_routes import new_practice

if TYPE_CHECKING:
    from onesuit.web.learn.lesson import Lesson

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class LessonChoices:
    algorithms: list[str]
    features: list[str]
    counts: list[str]
    latest: NewLesson  # The latest run's choices, or else the usual ones.
    runs: list[ListedRun]  # The latest first.
    deleted: list[ListedRun]


class CsvResponse(Response):
    media_type = "text/csv"


def learn_routes(shared: ServerState) -> APIRouter:
    router = APIRouter(prefix="/api/lessons")
    runs = Runs(shared.studying)

    def in_turn(job: Callable[[], Answer]) -> Answer:
        return shared.studying.submit(job).result()

    @router.get("")
    def choices() -> LessonChoices:
        records = runs.records()
        latest = next((record.choices for record in records.values()), NewLesson())
        listed = _listed(records)
        deleted = _listed(saved_records(deleted=True))
        return LessonChoices(list(METHODS), list(FEATURES), list(SYSTEMS), latest, listed, deleted)

    @router.post("")
    def begin_lesson(form: NewLesson) -> LessonView:
        form.check()
        return in_turn(lambda: _view(runs, runs.begin(_new_lesson(shared, form), form)))

    @router.get("/{name}")
    def look_at_lesson(name: str) -> LessonView:
        return in_turn(lambda: _view(runs, runs.get(name)))

    @router.post("/{name}/steps")
    def step(name: str, form: LessonStep) -> LessonView:
        return in_turn(lambda: _step(runs, runs.get(name), form))

    @router.post("/{name}/comparison")
    def compare(name: str, form: LessonComparison) -> LessonView:
        return in_turn(lambda: _compare(runs, runs.get(name), form.other))

    @router.post("/{name}/deletion")
    def delete_or_restore(name: str, form: LessonDeletion) -> LessonChoices:
        """A deleted run is only moved aside, so `deleted: false` brings it back."""
        in_turn(lambda: runs.set_deleted(name, form.deleted))
        return choices()

    @router.get("/{name}/baselines")
    def baselines(name: str) -> Baselines:
        results = in_turn(lambda: runs.get(name).lesson.baselines)
        return Baselines([Level(r.agent, r.ev_per_round, r.ci95, r.wins) for r in results])

    @router.get("/{name}/file", response_class=CsvResponse)
    def file(name: str) -> Response:
        return in_turn(lambda: _download(runs.get(name)))

    @router.post("/{name}/practice")
    def play(name: str, watch: bool = False) -> PracticeView:
        """A game at the run's own table, against it or only to `watch` it."""
        return in_turn(lambda: _play(shared, runs.get(name), watch))

    return router


def _new_lesson(shared: ServerState, form: NewLesson) -> "Lesson":
    from onesuit.experiments.inputs import inputs_from  # These import numba.
    from onesuit.web.learn.lesson import Lesson

    inputs = inputs_from(
        replace(shared.usual.rules, seats=form.seats, suits=form.suits, cut=0),
        None,
        features=form.features if form.is_table else None,
        count=form.count if form.is_table and FEATURE_SETS[form.features].counts else None,
        seat=form.seat or "any",
        algorithm=form.algorithm,
        alpha=form.alpha,
        gamma=form.gamma,
        epsilon=form.epsilon,
        epsilon_decay=form.epsilon_decay,
        double=form.double,
    )
    return Lesson.begin(inputs, form.episodes)


def _listed(records: dict[str, RunRecord]) -> list[ListedRun]:
    return [
        ListedRun(name, r.run.title, r.episodes, r.choices.episodes, r.run.points[-1], r.run.ci95)
        for name, r in records.items()
    ]


def _view(runs: Runs, run: OpenRun) -> LessonView:
    other = None
    if run.record.compared_with:
        with contextlib.suppress(OnesuitError):  # It may have been deleted since.
            other = runs.record_of(run.record.compared_with).run
    return LessonView(
        name=run.name,
        episodes=run.lesson.learned.episodes,
        goal=run.lesson.goal,
        epsilon=run.lesson.epsilon,
        run=run.record.run,
        before=other,
        compared_with=run.record.compared_with if other else None,
        up_cards=list(map(card_name, UP_CARDS)),
        grid=run.lesson.grid,
        hand=run.lesson.hand,
        unsaved=run.unsaved,
    )


def _step(runs: Runs, run: OpenRun, form: LessonStep) -> LessonView:
    if form.at == run.lesson.learned.episodes:
        if form.kind == "hand":
            run.lesson.play_one_hand()
        else:
            run.lesson.train_on()
        run.changed()
    return _view(runs, run)


def _compare(runs: Runs, run: OpenRun, other: str | None) -> LessonView:
    if other is not None:
        runs.record_of(other)  # It refuses a run that is not there.
    run.compare_with(other)
    return _view(runs, run)


def _download(run: OpenRun) -> Response:
    """Its file, written afresh: the way out for a run that cannot be saved in its own folder."""
    name = f"{run.name}-{run.lesson.learned.episodes}.csv"
    with reporting("write", Path(name)), tempfile.TemporaryDirectory() as folder:
        run.lesson.learned.save(Path(folder, name))
        content = Path(folder, name).read_bytes()
    return CsvResponse(content, headers={"Content-Disposition": f'attachment; filename="{name}"'})


def _play(shared: ServerState, run: OpenRun, watch: bool) -> PracticeView:
    run.require_saved()
    agents = [str(learner_path(run.name))] + ["basic"] * (MAX_SEATS - 1)
    return new_practice(shared, Setup(), forms.NewPractice(agents=agents, watch=watch)).view()
