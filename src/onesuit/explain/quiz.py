"""The mock oral and the drill. The terminal and the page are two views of `Quiz`."""

import contextlib
import json
import random
import re
from collections import deque
from dataclasses import dataclass, field

from onesuit.agents.base import Agent
from onesuit.agents.learners import learned_by
from onesuit.errors import FileError, OnesuitError
from onesuit.explain.calculations import KINDS, Calculation, calculation
from onesuit.explain.pages import load_data
from onesuit.explain.phrases import decision_process
from onesuit.explain.survey import Seating, survey
from onesuit.files.settings import as_pairs, pairs_of
from onesuit.files.storage import home, read_text, write_whole

MEMORY_VERSION = 1
_COST_OF_A_WRONG_ANSWER = 5
_ORAL_CONCEPTS, _DRILL_CONCEPTS = 2, 8
_RETURNS_AFTER = 3  # Questions.
_POSITION_ROUNDS = 100


@dataclass(frozen=True)
class Question:
    key: str
    text: str
    answer: str
    points: list[str] = field(default_factory=list)
    calculation: Calculation | None = None


def concepts_for(agent: Agent) -> list[Question]:
    data, learned = load_data("questions.toml"), learned_by(agent)
    audiences = {"all", agent.method}
    audiences |= {group for group, methods in data["groups"].items() if agent.method in methods}
    facts = {
        **decision_process(agent),
        **pairs_of(as_pairs(learned.hyperparameters) if learned else []),
    }
    return [
        Question(
            key, q["question"], re.sub(r"{(.+?)}", lambda m: facts[m[1]], q["answer"]), q["points"]
        )
        for key, q in data["questions"].items()
        if audiences & set(q["for"])
    ]


class Quiz:
    """Each question takes a `reply`. A concept's then waits for the student's own `mark`."""

    def __init__(self, agent: Agent, seating: Seating, drill: bool) -> None:
        self._agent, self._rng = agent.in_seat(seating.seat), random.Random(seating.seed)
        self._decisions = survey(self._agent, seating, max(1, _POSITION_ROUNDS // seating.rounds))
        self._missed = _recall_missed()
        concepts, kinds = concepts_for(self._agent), list(KINDS)
        self._rng.shuffle(concepts)
        if drill:
            concepts.sort(key=lambda question: question.key not in (self._missed or ()))
        else:
            kinds = [self._rng.choice(kinds if learned_by(self._agent) else kinds[1:])]
        chosen = concepts[: _DRILL_CONCEPTS if drill else _ORAL_CONCEPTS]
        self._queue = deque([*chosen, *map(self._calculation, kinds)])
        self.drill, self.right, self.wrong = drill, 0, 0

    @property
    def question(self) -> Question | None:
        return self._queue[0] if self._queue else None

    @property
    def position(self) -> str:
        asked = self.right + self.wrong
        return f"Question {asked + 1} of {asked + len(self._queue)}"

    @property
    def summary(self) -> str:
        tally = f"{self.right} right, {self.wrong} missed."
        if self.drill:
            return f"{tally} Each question was answered in the end."
        return f"{tally} In the oral that would cost {self.wrong * _COST_OF_A_WRONG_ANSWER} points."

    def check(self, reply: str) -> bool | None:
        """Whether a calculation is right. None for a concept, which only the student can mark."""
        sum_asked = self._current().calculation
        return None if sum_asked is None else bool(reply.strip()) and sum_asked.is_right(reply)

    def mark(self, right: bool) -> None:
        """Move on. In the drill, a miss comes back a few questions later."""
        question = self._current()
        self._queue.popleft()
        self.right, self.wrong = self.right + right, self.wrong + (not right)
        if self.drill and not right:
            again = self._calculation(question.key) if question.calculation else question
            self._queue.insert(_RETURNS_AFTER, again)
        if self._missed is not None:
            (self._missed.discard if right else self._missed.add)(question.key)
            _remember_missed(self._missed)

    def _current(self) -> Question:
        if not self._queue:
            raise OnesuitError("The quiz is over.")
        return self._queue[0]

    def _calculation(self, kind: str) -> Question:
        made = calculation(kind, self._agent, self._decisions, self._rng)
        return Question(kind, made.question, made.working, calculation=made)


def _recall_missed() -> set[str] | None:
    """None if a file is there that this version cannot read, and so must not replace."""
    path = home() / "quiz.json"
    if not path.exists():
        return set()
    with contextlib.suppress(ValueError, LookupError, TypeError):
        memory = json.loads(read_text(path, 1_000_000))
        if memory["version"] == MEMORY_VERSION:
            return set(memory["missed"])
    return None


def _remember_missed(missed: set[str]) -> None:
    memory = {"version": MEMORY_VERSION, "missed": sorted(missed)}
    with contextlib.suppress(FileError):  # The quiz is worth taking without a memory too.
        write_whole(home() / "quiz.json", json.dumps(memory))
