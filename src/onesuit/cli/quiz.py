"""`onesuit quiz`: a mock oral."""

from dataclasses import asdict
from typing import Annotated

from typer import Option

from onesuit.agents.loading import load_agent
from onesuit.cli.inputs import seating_from
from onesuit.cli.options import AgentName, FreshSeed, GivenRules, Opponents, Rounds, Seat
from onesuit.cli.output import print_document
from onesuit.document import Document, Section
from onesuit.errors import OnesuitError
from onesuit.explain.concepts import QuizQuestion
from onesuit.explain.quiz import Quiz
from onesuit.live.practice.script import fresh_seed
from onesuit.live.practice.seating import oral_seat, own_table
from onesuit.progress import note


def quiz(
    given: GivenRules,
    agent: AgentName = "q-learning",
    drill: Annotated[
        bool, Option("--drill", help="More questions; missed ones come back.")
    ] = False,
    seat: Seat = None,
    opponents: Opponents = None,
    rounds: Rounds = None,
    seed: FreshSeed = None,
) -> None:
    """Practise the oral on your own agent: three questions, or a longer drill.

    A learner's file brings its own table and seat, unless the options say otherwise.

    Example: onesuit quiz --agent exact --drill
    """
    mine = load_agent(agent)
    rules = given.over(own_table([mine]))
    seat = oral_seat(mine, rules) if seat is None else seat
    seed = fresh_seed() if seed is None else seed
    seating = seating_from(GivenRules(asdict(rules)), seat, opponents, rounds, seed)
    note("Drawing the questions.")
    oral = Quiz(load_agent(mine, rules, seating.opponents, seat), seating, drill)
    try:
        while question := oral.question:
            print(f"\n{oral.position}")
            print_document(Document(question.text))
            oral.mark(_ask(oral, question))
    except (EOFError, KeyboardInterrupt):
        print(f"\nStopped: {oral.right} right, {oral.wrong} missed.")
    else:
        print(f"\n{oral.summary}")
    if oral.misses:
        missed = [Section("", [miss.text, miss.answer]) for miss in oral.misses.values()]
        print_document(Document("To go over again:", missed))


def _ask(oral: Quiz, question: QuizQuestion) -> bool:
    while True:
        try:
            right = oral.check(input("Your answer: "))
            break
        except OnesuitError as error:
            print(error)
    verdict = {True: "Right.", False: "Not quite.", None: "A model answer:"}[right]
    points = "".join(f"\n  - {point}" for point in question.points)
    print_document(Document(f"\n{verdict} {question.answer}{points}"))
    while right is None:
        right = {"y": True, "n": False}.get(input("Did you make those points? y/n: ")[:1].lower())
    return right
