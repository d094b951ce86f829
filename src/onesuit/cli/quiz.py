"""`onesuit quiz`: a mock oral."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from onesuit.cli.inputs import agent_in, seating_from
from onesuit.cli.options import AgentName, FreshSeed, GivenRules, Opponents, Rounds, Seat
from onesuit.cli.output import note, print_document
from onesuit.document import Document, Section
from onesuit.errors import OnesuitError
from onesuit.live.practice.script import fresh_seed

if TYPE_CHECKING:
    from onesuit.explain.concepts import QuizQuestion
    from onesuit.explain.quiz import Quiz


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

    Example: onesuit quiz --agent exact --drill
    """
    from onesuit.explain.quiz import Quiz

    seating = seating_from(given, seat, opponents, rounds, fresh_seed() if seed is None else seed)
    note("Drawing the questions.")
    oral = Quiz(agent_in(seating, agent), seating, drill)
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


def _ask(oral: "Quiz", question: "QuizQuestion") -> bool:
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
