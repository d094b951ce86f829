"""The routes of play against the agents, the rehearsal and the quiz."""

from collections.abc import Callable
from dataclasses import asdict
from typing import TYPE_CHECKING, Literal

from fastapi import APIRouter

from onesuit.web import forms
from onesuit.web.desk import Desk
from onesuit.web.table_routes import Json, game_state, setup_from

if TYPE_CHECKING:
    from onesuit.explain.quiz import Quiz
    from onesuit.session.practice import Practice
    from onesuit.session.rehearsal import Rehearsal


def study_routes(desk: Desk) -> APIRouter:
    router = APIRouter(prefix="/api")

    def in_turn(job: Callable[[], Json]) -> Json:
        return desk.studying.submit(job).result()

    @router.post("/practices")
    def begin_practice(form: forms.NewPractice) -> Json:
        return in_turn(lambda: _practice_state(desk, desk.practices.put(_practice(desk, form))))

    @router.get("/practices/{name}")
    def look_at_practice(name: str) -> Json:
        return in_turn(lambda: _practice_state(desk, name))

    @router.post("/practices/{name}/moves")
    def move(name: str, form: forms.Move) -> Json:
        return in_turn(lambda: _move(desk, name, form))

    @router.get("/practices/{name}/notes/{topic}")
    def note(name: str, topic: Literal["hint", "why", "count", "minds", "review"]) -> Json:
        return in_turn(lambda: _note(desk.practices.get(name), topic))

    @router.post("/rehearsals")
    def begin_rehearsal(form: forms.NewRehearsal) -> Json:
        rehearsal = desk.studying.submit(lambda: _rehearsal(desk, form)).result()
        with desk.lock:
            return game_state(desk.keep(rehearsal.session, rehearsal))

    @router.post("/quizzes")
    def begin_quiz(form: forms.NewQuiz) -> Json:
        return in_turn(lambda: _quiz_state(desk, desk.quizzes.put(_quiz(desk, form))))

    @router.get("/quizzes/{name}")
    def look_at_quiz(name: str) -> Json:
        return in_turn(lambda: _quiz_state(desk, name))

    @router.post("/quizzes/{name}/reply")
    def reply(name: str, form: forms.Reply) -> Json:
        return in_turn(lambda: _model_answer(desk.quizzes.get(name), form.text))

    @router.post("/quizzes/{name}/mark")
    def mark(name: str, form: forms.Mark) -> Json:
        return in_turn(lambda: _mark(desk, name, form))

    return router


def _seed(given: int | None) -> int:
    from onesuit.session.practice import fresh_seed

    return fresh_seed() if given is None else given


def _practice(desk: Desk, form: forms.NewPractice) -> "Practice":
    from onesuit.agents.loading import load_agent
    from onesuit.session.practice import Practice

    rules, names = form.rules(), map(desk.checked_agent, form.agents)
    rivals = [load_agent(name, rules, show_progress=False) for name in names]
    return Practice(rules, None if form.watch else form.seat, rivals, form.rounds, _seed(form.seed))


def _practice_state(desk: Desk, name: str) -> Json:
    practice = desk.practices.get(name)
    return {
        "name": name,
        "at": len(practice.log.tokens),
        "table": asdict(practice.view()),
        "waits_for": practice.waits_for,
        "watching": practice.seat is None,
        "seed": practice.seed if practice.waits_for == "nothing" else None,  # It gives the order.
    }


def _move(desk: Desk, name: str, form: forms.Move) -> Json:
    practice = desk.practices.get(name)
    if form.at == len(practice.log.tokens):
        moves = {"step": practice.step, "skip": practice.skip_ahead}
        moves.get(form.move, lambda: practice.act(form.move))()
    return _practice_state(desk, name)


def _note(practice: "Practice", topic: str) -> Json:
    if topic == "hint":
        return practice.hint().to_dict()
    if topic == "review":
        return practice.review().for_page()
    return asdict({"why": practice.why, "count": practice.count, "minds": practice.minds}[topic]())


def _rehearsal(desk: Desk, form: forms.NewRehearsal) -> "Rehearsal":
    from onesuit.session.rehearsal import Rehearsal

    return Rehearsal(setup_from(desk, form), _seed(form.seed), form.pace)


def _quiz(desk: Desk, form: forms.NewQuiz) -> "Quiz":
    from onesuit.agents.loading import load_agent, load_opponents
    from onesuit.explain.quiz import Quiz
    from onesuit.explain.survey import Setting

    setup = setup_from(desk, form)
    others = load_opponents(setup.opponents_at(setup.rules.seats), setup.rules, setup.seat, False)
    agent = load_agent(setup.agent, setup.rules, others, show_progress=False)
    return Quiz(agent, Setting(setup.rules, setup.seat, others, seed=_seed(form.seed)), form.drill)


def _quiz_state(desk: Desk, name: str) -> Json:
    quiz = desk.quizzes.get(name)
    question = quiz.question
    return {
        "name": name,
        "at": quiz.right + quiz.wrong,
        "position": quiz.position if question else None,
        "question": question.text if question else None,
        "is_calculation": bool(question and question.calculation),
        "summary": None if question else quiz.summary,
    }


def _model_answer(quiz: "Quiz", reply: str) -> Json:
    right, question = quiz.check(reply), quiz.question
    assert question is not None
    return {"right": right, "answer": question.answer, "points": question.points}


def _mark(desk: Desk, name: str, form: forms.Mark) -> Json:
    quiz = desk.quizzes.get(name)
    if form.at == quiz.right + quiz.wrong:
        quiz.mark(form.right)
    return _quiz_state(desk, name)
