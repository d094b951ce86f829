"""The routes of play against the agents, and of the oral."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal

from onesuit.agents.advice import Advice
from onesuit.agents.base import Agent
from onesuit.agents.loading import load_opponents
from onesuit.blackjack.rules import HABITS, Rules, check_seat
from onesuit.document import Document
from onesuit.errors import OnesuitError, collected_warnings
from onesuit.explain.decisions import Seating
from onesuit.explain.review import PlottedDocument
from onesuit.files.settings import as_pairs
from onesuit.live.game.setup import Field, Setup, table_fields
from onesuit.live.practice.oral import Oral, OralRecord
from onesuit.live.practice.play import Practice, PracticeRecord
from onesuit.live.practice.seating import free_seat, in_seats, oral_seat, own_table
from onesuit.live.storage import catalogue
from onesuit.live.storage.catalogue import read_record
from onesuit.live.views.table import PracticeView
from onesuit.web import forms
from onesuit.web.router import Router
from onesuit.web.server_state import ServerState, saved_path

Topic = Literal["hint", "why", "count", "minds", "review"]

routes = Router()


@dataclass(frozen=True)
class ModelAnswer:
    right: bool | None  # None where only the student can tell.
    answer: str
    points: list[str]


@dataclass(frozen=True)
class Miss:
    question: str
    answer: str


@dataclass(frozen=True)
class QuizView:
    name: str
    at: int  # How many questions are marked.
    position: str | None
    question: str | None
    is_calculation: bool
    summary: str | None  # Only at the end.
    reply: str | None  # These two are there once the question is answered, until it is marked.
    revealed: ModelAnswer | None
    misses: list[Miss]
    unsaved: str


@routes.post("/tables", slow=True)
def table_for(shared: ServerState, form: forms.NewPractice) -> list[Field]:
    """The set-up's fields, filled in for a game with these agents."""
    return table_fields(_practice_setup(shared.usual, form, _loaded(shared, form.agents)))


@routes.post("/practices", slow=True)
def begin_practice(shared: ServerState, form: forms.NewPractice) -> PracticeView:
    return new_practice(shared, shared.usual, form).view()


@routes.get("/practices/{name}", slow=True)
def look_at_practice(shared: ServerState, name: str) -> PracticeView:
    return _practice(shared, name).view()


@routes.post("/practices/{name}/moves", slow=True)
def move(shared: ServerState, name: str, form: forms.Move) -> PracticeView:
    practice = _practice(shared, name)
    if form.at == len(practice.log.tokens):
        moves: dict[str, Callable[[], None]] = {"step": practice.step, "skip": practice.skip_ahead}
        moves.get(form.move, lambda: practice.act(form.move))()
        practice.save()
    return practice.view()


@routes.get("/practices/{name}/notes/{topic}", slow=True)
def note(
    shared: ServerState, name: str, topic: Topic, seat: int | None = None
) -> Advice | PlottedDocument | Document:
    """`seat` is whose game the review is of."""
    practice = _practice(shared, name)
    if topic == "hint":
        return practice.hint()
    if topic == "review":
        return practice.review(seat).for_page()
    return {"why": practice.why, "count": practice.count, "minds": practice.agent_reasons}[topic]()


@routes.post("/quizzes", slow=True)
def begin_quiz(shared: ServerState, form: forms.NewQuiz) -> QuizView:
    [agent] = _loaded(shared, [form.agent])
    setup = _as_told(shared.usual, form, own_table([agent]), partial(oral_seat, agent))
    name = shared.lasting_agent(form.agent)
    record = OralRecord(name, as_pairs(setup.rules), setup.seat, form.seed_or_fresh(), form.drill)
    oral = _open_oral(shared, catalogue.new_path("quizzes"), record)
    oral.save()
    return _quiz_view(oral)


@routes.get("/quizzes/{name}", slow=True)
def look_at_quiz(shared: ServerState, name: str) -> QuizView:
    return _quiz_view(_oral(shared, name))


@routes.post("/quizzes/{name}/reply", slow=True)
def reply(shared: ServerState, name: str, form: forms.QuizReply) -> ModelAnswer:
    oral = _oral(shared, name)
    if form.at not in (None, oral.at):
        raise OnesuitError(
            "That question was marked in another window, so your reply was not used."
        )
    answer = _model_answer(oral, form.text)
    oral.save()
    return answer


@routes.post("/quizzes/{name}/mark", slow=True)
def mark(shared: ServerState, name: str, form: forms.Mark) -> QuizView:
    oral = _oral(shared, name)
    if form.at == oral.at:
        oral.mark(form.right)
        oral.save()
    return _quiz_view(oral)


def new_practice(shared: ServerState, usual: Setup, form: forms.NewPractice) -> Practice:
    agents = _loaded(shared, form.agents)
    setup = _practice_setup(usual, form, agents)
    seat = None if form.watch else setup.seat
    names = in_seats(list(map(shared.lasting_agent, form.agents)), agents, setup.rules, seat)
    record = PracticeRecord(as_pairs(setup.rules), seat, names, setup.rounds, form.seed_or_fresh())
    path = catalogue.new_path("practices")
    practice = Practice(record, shared.load_rival, path)
    practice.save()
    return shared.practices.put(path.name, practice)


def _loaded(shared: ServerState, names: list[str]) -> list[Agent]:
    """The agents, to ask where they trained. They warn only once their table is settled."""
    with collected_warnings():
        return [shared.load_rival(shared.lasting_agent(name), Rules()) for name in names]


def _practice_setup(usual: Setup, form: forms.NewPractice, agents: list[Agent]) -> Setup:
    rules = own_table(agents, with_me=not form.watch)
    return _as_told(usual, form, rules, partial(free_seat, agents))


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


def _practice(shared: ServerState, name: str) -> Practice:
    if practice := shared.practices.recall(name):
        return practice
    path = saved_path("practices", name)
    record = read_record(path, PracticeRecord)
    return shared.practices.put(name, Practice(record, shared.load_rival, path))


def _oral(shared: ServerState, name: str) -> Oral:
    if oral := shared.quizzes.recall(name):
        return oral
    path = saved_path("quizzes", name)
    return _open_oral(shared, path, read_record(path, OralRecord))


def _open_oral(shared: ServerState, path: Path, record: OralRecord) -> Oral:
    rules = record.table
    check_seat(rules, record.seat)
    others = load_opponents(shared.usual.opponents_at(rules.seats), rules, record.seat, False)
    agent = shared.for_study(record.agent, rules, others)
    seating = Seating(rules, record.seat, others, seed=record.seed)
    return shared.quizzes.put(path.name, Oral(path, record, agent, seating))


def _quiz_view(oral: Oral) -> QuizView:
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


def _model_answer(oral: Oral, text: str) -> ModelAnswer:
    right = oral.check(text)
    question = oral.question
    assert question is not None
    return ModelAnswer(right, question.answer, question.points)
