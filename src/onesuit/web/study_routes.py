"""The routes of play against the agents, the rehearsal and the quiz."""

from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeVar

from onesuit.agents.advice import Advice
from onesuit.agents.base import Agent
from onesuit.agents.loading import load_opponents
from onesuit.blackjack.rules import HABITS, Rules, check_seat
from onesuit.document import Document
from onesuit.errors import OnesuitError, collected_warnings
from onesuit.explain.review import PlottedDocument
from onesuit.files.settings import as_pairs
from onesuit.libraries import installing_notice
from onesuit.live.game.fields import Field, table_fields
from onesuit.live.game.setup import Setup
from onesuit.live.practice.rehearsal import Rehearsal
from onesuit.live.practice.script import fresh_seed, write_script
from onesuit.live.practice.seating import free_seat, in_seats, oral_seat, own_table
from onesuit.live.storage import catalogue
from onesuit.live.storage.catalogue import read_record
from onesuit.live.views.game import GameView
from onesuit.live.views.table import PracticeView
from onesuit.web import forms
from onesuit.web.answers import Miss, ModelAnswer, Preparation, QuizView
from onesuit.web.router import Router
from onesuit.web.server_state import ServerState
from onesuit.web.table_routes import look_at, setup_from

if TYPE_CHECKING:
    from onesuit.live.practice.oral import Oral, OralRecord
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

    @router.post("/tables")
    def table_for(form: forms.NewPractice) -> list[Field]:
        """The set-up's fields, filled in for a game with these agents."""
        return in_turn(lambda: table_fields(_practice_setup(shared, shared.usual, form)))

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
        return look_at(shared, shared.keep(rehearsal.saved, rehearsal))

    @router.post("/quizzes")
    def begin_quiz(form: forms.NewQuiz) -> QuizView:
        return in_turn(lambda: _quiz_view(_new_oral(shared, form)))

    @router.get("/quizzes/{name}")
    def look_at_quiz(name: str) -> QuizView:
        return in_turn(lambda: _quiz_view(_oral(shared, name)))

    @router.post("/quizzes/{name}/reply")
    def reply(name: str, form: forms.QuizReply) -> ModelAnswer:
        return in_turn(lambda: _reply(_oral(shared, name), form))

    @router.post("/quizzes/{name}/mark")
    def mark(name: str, form: forms.Mark) -> QuizView:
        return in_turn(lambda: _mark(_oral(shared, name), form))

    return router


def _seed(given: int | None) -> int:
    return fresh_seed() if given is None else given


def _loaded(shared: ServerState, names: list[str]) -> list[Agent]:
    """The agents, to ask where they trained. They warn only once their table is settled."""
    with collected_warnings():
        return [shared.load_rival(shared.checked_agent(name), Rules()) for name in names]


def _as_told(
    usual: Setup, form: forms.TableForm, own: Rules, seat_at: Callable[[Rules], int]
) -> Setup:
    """A learner's `own` table, but for what the form and the options of `onesuit serve` set."""
    options = {key: v for key, v in asdict(usual.rules).items() if v != getattr(Rules(), key)}
    rules = replace(own, **options)
    known = HABITS if rules != usual.rules else usual.known
    setup = form.over(replace(usual, rules=rules, seat=1, known=known))
    if "seat" in form.answers:
        return setup
    is_told = 1 < usual.seat <= setup.rules.seats
    return replace(setup, seat=usual.seat if is_told else seat_at(setup.rules))


def _practice_setup(shared: ServerState, usual: Setup, form: forms.NewPractice) -> Setup:
    agents = _loaded(shared, form.agents)
    rules = own_table(agents, with_me=not form.watch)
    return _as_told(usual, form, rules, partial(free_seat, agents))


def new_practice(shared: ServerState, usual: Setup, form: forms.NewPractice) -> "Practice":
    from onesuit.live.practice.play import Practice, PracticeRecord

    setup = _practice_setup(shared, usual, form)
    seat = None if form.watch else setup.seat
    names = list(map(shared.lasting_agent, form.agents))
    agents = in_seats(names, _loaded(shared, form.agents), setup.rules, seat)
    path = catalogue.new_path("practices")
    record = PracticeRecord(as_pairs(setup.rules), seat, agents, setup.rounds, _seed(form.seed))
    practice = Practice(record, shared.load_rival, path)
    practice.save()
    shared.practices.put(practice, path.name)
    return practice


def _practice(shared: ServerState, name: str) -> "Practice":
    from onesuit.live.practice.play import Practice, PracticeRecord

    if name not in shared.practices.items and (path := catalogue.find("practices", name)):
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


def _new_oral(shared: ServerState, form: forms.NewQuiz) -> "Oral":
    from onesuit.live.practice.oral import OralRecord

    [agent] = _loaded(shared, [form.agent])
    setup = _as_told(shared.usual, form, own_table([agent]), partial(oral_seat, agent))
    name = shared.lasting_agent(form.agent)
    record = OralRecord(name, as_pairs(setup.rules), setup.seat, _seed(form.seed), form.drill)
    oral = _open_oral(shared, catalogue.new_path("quizzes"), record)
    oral.save()
    return oral


def _oral(shared: ServerState, name: str) -> "Oral":
    from onesuit.live.practice.oral import OralRecord

    if name not in shared.quizzes.items and (path := catalogue.find("quizzes", name)):
        _open_oral(shared, path, read_record(path, OralRecord))
    return shared.quizzes.get(name)


def _open_oral(shared: ServerState, path: Path, record: "OralRecord") -> "Oral":
    from onesuit.explain.decisions import Seating
    from onesuit.live.practice.oral import Oral

    rules = record.table
    check_seat(rules, record.seat)
    others = load_opponents(shared.usual.opponents_at(rules.seats), rules, record.seat, False)
    agent = shared.for_study(shared.checked_saved_agent(record.agent), rules, others)
    oral = Oral(path, record, agent, Seating(rules, record.seat, others, seed=record.seed))
    shared.quizzes.put(oral, path.name)
    return oral


def _quiz_view(oral: "Oral") -> QuizView:
    question = oral.question
    return QuizView(
        name=oral.path.name,
        at=oral.at,
        position=oral.position if question else None,
        question=question.text if question else None,
        is_calculation=bool(question and question.calculation),
        summary=None if question else oral.summary,
        reply=oral.reply.text if oral.reply else None,
        revealed=_model_answer(oral, oral.reply.text) if oral.reply else None,
        misses=[Miss(miss.text, miss.answer) for miss in oral.misses.values()],
        unsaved=oral.unsaved,
    )


def _reply(oral: "Oral", form: forms.QuizReply) -> ModelAnswer:
    if form.at not in (None, oral.at):
        raise OnesuitError(
            "That question was marked in another window, so your reply was not used."
        )
    answer = _model_answer(oral, form.text)
    oral.save()
    return answer


def _model_answer(oral: "Oral", reply: str) -> ModelAnswer:
    right = oral.check(reply)
    question = oral.question
    assert question is not None
    return ModelAnswer(right, question.answer, question.points)


def _mark(oral: "Oral", form: forms.Mark) -> QuizView:
    if form.at == oral.at:
        oral.mark(form.right)
        oral.save()
    return _quiz_view(oral)
