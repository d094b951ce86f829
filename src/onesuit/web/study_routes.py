"""The routes of play against the agents, the rehearsal and the quiz."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, TypeVar

from onesuit.agents.advice import Advice
from onesuit.agents.loading import load_opponents
from onesuit.document import Document
from onesuit.errors import OnesuitError
from onesuit.explain.plotted import PlottedDocument
from onesuit.files.settings import as_pairs
from onesuit.libraries import installing_notice
from onesuit.live.practice.rehearsal import Rehearsal
from onesuit.live.practice.script import fresh_seed, write_script
from onesuit.live.storage import saved
from onesuit.live.storage.records import read_record
from onesuit.live.storage.saved_game import Setup
from onesuit.live.views.game import GameView
from onesuit.live.views.table import PracticeView
from onesuit.web import forms
from onesuit.web.answers import Miss, ModelAnswer, Preparation, QuizView
from onesuit.web.router import Router
from onesuit.web.server_state import ServerState
from onesuit.web.table_routes import look_at, setup_from

if TYPE_CHECKING:
    from onesuit.explain.quiz import Quiz
    from onesuit.live.practice.play import Practice

Answer = TypeVar("Answer")
Note = Advice | PlottedDocument | Document


def study_routes(shared: ServerState) -> Router:
    router = Router(prefix="/api")

    def in_turn(job: Callable[[], Answer]) -> Answer:
        try:
            return shared.studying.submit(job).result()
        finally:
            shared.preparation = ""

    @router.get("/preparation")
    def preparation() -> Preparation:
        return Preparation(installing_notice() or shared.preparation)

    @router.post("/practices")
    def begin_practice(form: forms.NewPractice) -> PracticeView:
        return in_turn(lambda: new_practice(shared, shared.usual, form).view())

    @router.get("/practices/{name}")
    def look_at_practice(name: str) -> PracticeView:
        return in_turn(lambda: _practice(shared, name).view())

    @router.post("/practices/{name}/moves")
    def move(name: str, form: forms.Move) -> PracticeView:
        return in_turn(lambda: _move(_practice(shared, name), form))

    @router.get("/practices/{name}/notes/{topic}")
    def note(
        name: str,
        topic: Literal["hint", "why", "count", "minds", "review"],
        seat: int | None = None,
    ) -> Note:
        """`seat` is whose game the review is of."""
        return in_turn(lambda: _note(_practice(shared, name), topic, seat))

    @router.post("/rehearsals")
    def begin_rehearsal(form: forms.NewRehearsal) -> GameView:
        setup = setup_from(shared, form)
        script = in_turn(lambda: write_script(setup, _seed(form.seed), form.unknown_habits))
        rehearsal = Rehearsal.begin(setup, script, form.pace)
        return look_at(shared, shared.keep(rehearsal.kept, rehearsal))

    @router.post("/quizzes")
    def begin_quiz(form: forms.NewQuiz) -> QuizView:
        return in_turn(lambda: _quiz_view(shared, shared.quizzes.put(_quiz(shared, form))))

    @router.get("/quizzes/{name}")
    def look_at_quiz(name: str) -> QuizView:
        return in_turn(lambda: _quiz_view(shared, name))

    @router.post("/quizzes/{name}/reply")
    def reply(name: str, form: forms.Reply) -> ModelAnswer:
        return in_turn(lambda: _reply(shared.quizzes.get(name), form))

    @router.post("/quizzes/{name}/mark")
    def mark(name: str, form: forms.Mark) -> QuizView:
        return in_turn(lambda: _mark(shared, name, form))

    return router


def _seed(given: int | None) -> int:
    return fresh_seed() if given is None else given


def new_practice(shared: ServerState, usual: Setup, form: forms.NewPractice) -> "Practice":
    from onesuit.live.practice.play import Practice, PracticeRecord

    setup = form.over(usual)
    agents = list(map(shared.checked_agent, form.agents))
    seat = None if form.watch else setup.seat
    path = saved.new_path("practices")
    record = PracticeRecord(as_pairs(setup.rules), seat, agents, setup.rounds, _seed(form.seed))
    practice = Practice(record, shared.load_rival, path)
    practice.save()
    shared.practices.put(practice, path.name)
    return practice


def _practice(shared: ServerState, name: str) -> "Practice":
    from onesuit.live.practice.play import Practice, PracticeRecord

    if name not in shared.practices.items and (path := saved.find("practices", name)):
        shared.practices.put(
            Practice(read_record(path, PracticeRecord), shared.load_rival, path), name
        )
    return shared.practices.get(name)


def _move(practice: "Practice", form: forms.Move) -> PracticeView:
    if form.at == len(practice.log.tokens):
        moves: dict[str, Callable[[], None]] = {"step": practice.step, "skip": practice.skip_ahead}
        moves.get(form.move, lambda: practice.act(form.move))()
        practice.save()
    return practice.view()


def _note(practice: "Practice", topic: str, seat: int | None) -> Note:
    if topic == "hint":
        return practice.hint()
    if topic == "review":
        return practice.review(seat).for_page()
    return {"why": practice.why, "count": practice.count, "minds": practice.agent_reasons}[topic]()


def _quiz(shared: ServerState, form: forms.NewQuiz) -> "Quiz":
    from onesuit.explain.decisions import Seating
    from onesuit.explain.quiz import Quiz

    setup = setup_from(shared, form)
    others = load_opponents(setup.opponents_at(setup.rules.seats), setup.rules, setup.seat, False)
    agent = shared.for_study(setup.agent, setup.rules, others)
    return Quiz(agent, Seating(setup.rules, setup.seat, others, seed=_seed(form.seed)), form.drill)


def _quiz_view(shared: ServerState, name: str) -> QuizView:
    quiz = shared.quizzes.get(name)
    question = quiz.question
    return QuizView(
        name=name,
        at=quiz.at,
        position=quiz.position if question else None,
        question=question.text if question else None,
        is_calculation=bool(question and question.calculation),
        summary=None if question else quiz.summary,
        reply=quiz.reply.text if quiz.reply else None,
        revealed=_model_answer(quiz, quiz.reply.text) if quiz.reply else None,
        misses=[Miss(miss.text, miss.answer) for miss in quiz.misses.values()],
    )


def _reply(quiz: "Quiz", form: forms.Reply) -> ModelAnswer:
    if form.at not in (None, quiz.at):
        raise OnesuitError(
            "That question was marked in another window, so your reply was not used."
        )
    return _model_answer(quiz, form.text)


def _model_answer(quiz: "Quiz", reply: str) -> ModelAnswer:
    right = quiz.check(reply)
    question = quiz.question
    assert question is not None
    return ModelAnswer(right, question.answer, question.points)


def _mark(shared: ServerState, name: str, form: forms.Mark) -> QuizView:
    quiz = shared.quizzes.get(name)
    if form.at == quiz.at:
        quiz.mark(form.right)
    return _quiz_view(shared, name)
