"""The routes of the Learn screen. A run trains only while the page asks for more."""

import contextlib
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from fastapi import Response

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
from onesuit.web.learn.runs import RunRecord, learner_path, saved_records
from onesuit.web.learn.view import Baselines, LessonView, Level, ListedRun
from onesuit.web.open_runs import OpenRun, Runs
from onesuit.web.router import Router
from onesuit.web.study_routes import new_practice

routes = Router()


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


@routes.get("/lessons")
def choices(runs: Runs) -> LessonChoices:
    records = runs.records()
    latest = next((record.choices for record in records.values()), NewLesson())
    listed = _listed(records)
    deleted = _listed(saved_records(deleted=True))
    return LessonChoices(list(METHODS), list(FEATURES), list(SYSTEMS), latest, listed, deleted)


@routes.post("/lessons", slow=True)
def begin_lesson(runs: Runs, form: NewLesson) -> LessonView:
    from onesuit.experiments.training import inputs_from  # These import numba.
    from onesuit.web.learn.lesson import Lesson

    form.check()
    inputs = inputs_from(
        replace(runs.shared.usual.rules, seats=form.seats, suits=form.suits, cut=0),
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
    lesson = Lesson(inputs, inputs.untrained(inputs.hyperparameters), form.episodes, [])
    return _view(runs, runs.begin(lesson, form))


@routes.get("/lessons/{name}", slow=True)
def look_at_lesson(runs: Runs, name: str) -> LessonView:
    return _view(runs, runs.get(name))


@routes.post("/lessons/{name}/steps", slow=True)
def step(runs: Runs, name: str, form: LessonStep) -> LessonView:
    run = runs.get(name)
    if form.at == run.lesson.learned.episodes:
        if form.kind == "hand":
            run.lesson.play_one_hand()
        else:
            run.lesson.train_on()
        run.changed()
    return _view(runs, run)


@routes.post("/lessons/{name}/comparison", slow=True)
def compare(runs: Runs, name: str, form: LessonComparison) -> LessonView:
    run = runs.get(name)
    if form.other is not None:
        runs.record_of(form.other)  # It refuses a run that is not there.
    run.record = replace(run.record, compared_with=form.other)
    run.changed()
    return _view(runs, run)


@routes.post("/lessons/{name}/deletion", slow=True)
def delete_or_restore(runs: Runs, name: str, form: LessonDeletion) -> LessonChoices:
    """A deleted run is only moved aside, so `deleted: false` brings it back."""
    runs.set_deleted(name, form.deleted)
    return choices(runs)


@routes.get("/lessons/{name}/baselines", slow=True)
def baselines(runs: Runs, name: str) -> Baselines:
    results = runs.get(name).lesson.baselines
    return Baselines([Level(r.agent, r.ev_per_round, r.ci95, r.wins) for r in results])


@routes.get("/lessons/{name}/file", slow=True)
def download(runs: Runs, name: str) -> CsvResponse:
    """Its file, written afresh: the way out for a run that cannot be saved in its own folder."""
    learned = runs.get(name).lesson.learned
    file = f"{name}-{learned.episodes}.csv"
    with reporting("write", Path(file)), tempfile.TemporaryDirectory() as folder:
        learned.save(Path(folder, file))
        content = Path(folder, file).read_bytes()
    return CsvResponse(content, headers={"Content-Disposition": f'attachment; filename="{file}"'})


@routes.post("/lessons/{name}/practice", slow=True)
def play(runs: Runs, name: str, watch: bool = False) -> PracticeView:
    """A game at the run's own table, against it or only to `watch` it."""
    runs.get(name).require_saved()
    agents = [str(learner_path(name))] + ["basic"] * (MAX_SEATS - 1)
    return new_practice(runs.shared, Setup(), forms.NewPractice(agents=agents, watch=watch)).view()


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
