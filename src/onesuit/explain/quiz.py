"""The mock oral and the drill. The terminal and the page are two views of `Quiz`."""

import contextlib
import json
import random
from collections import deque
from dataclasses import dataclass

from onesuit.agents.base import Agent
from onesuit.errors import FileError, OnesuitError
from onesuit.explain.calculations import ABOUT_THE_CARDS, Calculation, calculation
from onesuit.explain.concepts import QuizQuestion, concepts_for
from onesuit.explain.decisions import Seating
from onesuit.explain.kinds import learners_kind
from onesuit.files.storage import home, read_text, write_whole

MEMORY_VERSION = 1
_COST_OF_A_WRONG_ANSWER = 5
_ORAL_CONCEPTS = 2
_DRILL_QUESTIONS = 12
_RETURNS_AFTER = 3  # Questions.
_IN_EVERY_DRILL = {"beats-chart", "own-update", "own-changes"}  # An examiner's likeliest.
# Earlier releases remembered a concept and a calculation under this one key.
_SHARED_KEYS = {"update": ("update-rule", "update-sum")}


@dataclass(frozen=True)
class Reply:
    text: str
    right: bool | None  # None for a concept, which only the student can mark.


@dataclass(frozen=True)
class Asked:
    """A question as it is saved: a concept by its key, and a calculation whole."""

    key: str
    calculation: Calculation | None


@dataclass(frozen=True)
class QuizState:
    """Where a quiz stands. It needs no seed, so it outlasts a change in how questions are drawn."""

    queue: list[Asked]
    misses: list[Asked]
    right: int
    wrong: int
    reply: Reply | None


class Quiz:
    """Each question takes a `reply`. A concept's then waits for the student's own `mark`."""

    def __init__(
        self, agent: Agent, seating: Seating, drill: bool, state: QuizState | None = None
    ) -> None:
        self._agent = agent.in_seat(seating.seat)
        self._seating = seating
        self._rng = random.Random(seating.seed)
        self._remembered = _recall_missed()
        kind = learners_kind(self._agent)
        self._sums = kind.sums() if kind else ABOUT_THE_CARDS
        concepts = concepts_for(self._agent, seating)
        self.drill = drill
        self.right = 0
        self.wrong = 0
        self.reply: Reply | None = None  # To the current question, once its answer is shown.
        self.misses: dict[str, QuizQuestion] = {}  # Of this quiz, by key.
        if state is None:
            self._rng.shuffle(concepts)
            self._queue = deque(self._for_drill(concepts) if drill else self._for_oral(concepts))
        else:
            self._resume(state, concepts)

    @property
    def state(self) -> QuizState:
        queue = [Asked(question.key, question.calculation) for question in self._queue]
        misses = [Asked(question.key, question.calculation) for question in self.misses.values()]
        return QuizState(queue, misses, self.right, self.wrong, self.reply)

    @property
    def at(self) -> int:
        """How many questions are marked."""
        return self.right + self.wrong

    @property
    def question(self) -> QuizQuestion | None:
        return self._queue[0] if self._queue else None

    @property
    def position(self) -> str:
        return f"Question {self.at + 1} of {self.at + len(self._queue)}"

    @property
    def summary(self) -> str:
        tally = f"{self.right} right, {self.wrong} missed."
        if self.drill:
            return f"{tally} The next drill opens with the misses." if self.misses else tally
        return f"{tally} In the oral that would cost {self.wrong * _COST_OF_A_WRONG_ANSWER} points."

    def check(self, reply: str) -> bool | None:
        """Whether a calculation is right. The first reply stands, as the answer is then known."""
        if self.reply is None:
            asked = self._current().calculation
            right = None if asked is None else bool(reply.strip()) and asked.is_right(reply)
            self.reply = Reply(reply, right)
        return self.reply.right

    def mark(self, right: bool) -> None:
        """Move on. In the drill, a miss comes back a few questions later."""
        question = self._current()
        right = right and not (self.reply and self.reply.right is False)
        self._queue.popleft()
        self.reply = None
        if right:
            self.right += 1
        else:
            self.wrong += 1
            self.misses.setdefault(question.key, question)
            if self.drill:
                has_another = question.calculation and question.key in self._sums
                again = self._calculation(question.key) if has_another else question
                self._queue.insert(_RETURNS_AFTER, again)
        if self._remembered is not None:  # Right only at the second try, it opens the next drill.
            self._remembered = (self._remembered - {question.key}) | self.misses.keys()
            _remember_missed(self._remembered)

    def _resume(self, state: QuizState, concepts: list[QuizQuestion]) -> None:
        """Go on from `state`. A concept that is no longer asked is left out."""
        by_key = {concept.key: concept for concept in concepts}

        def restored(questions: list[Asked]) -> list[QuizQuestion]:
            return [
                _question_for(each.key, each.calculation) if each.calculation else by_key[each.key]
                for each in questions
                if each.calculation or each.key in by_key
            ]

        self._queue = deque(restored(state.queue))
        self.misses = {question.key: question for question in restored(state.misses)}
        self.right = state.right
        self.wrong = state.wrong
        self.reply = state.reply if restored(state.queue[:1]) else None
        self._rng.seed(self._seating.seed + self.at)  # Or a missed sum would come back unchanged.

    def _current(self) -> QuizQuestion:
        if not self._queue:
            raise OnesuitError("The quiz is over.")
        return self._queue[0]

    def _for_oral(self, concepts: list[QuizQuestion]) -> list[QuizQuestion]:
        return [*concepts[:_ORAL_CONCEPTS], self._calculation(self._rng.choice(list(self._sums)))]

    def _for_drill(self, concepts: list[QuizQuestion]) -> list[QuizQuestion]:
        """It opens with what was missed before."""
        missed = self._remembered or set()
        wanted = missed | _IN_EVERY_DRILL
        concepts = sorted(concepts, key=lambda question: question.key not in wanted)
        chosen = concepts[: _DRILL_QUESTIONS - len(self._sums)]
        self._rng.shuffle(chosen)
        chosen += map(self._calculation, self._sums)
        return sorted(chosen, key=lambda question: question.key not in missed)

    def _calculation(self, key: str) -> QuizQuestion:
        made = calculation(self._sums[key], self._seating, self._agent.doubles, self._rng)
        return _question_for(key, made)


def _question_for(key: str, made: Calculation) -> QuizQuestion:
    return QuizQuestion(key, made.question, lambda: made.working, calculation=made)


def _recall_missed() -> set[str] | None:
    """None if a later release wrote the file, which must then stay. A damaged one is replaced."""
    try:
        memory = json.loads(read_text(home() / "quiz.json", 1_000_000))
    except (ValueError, RecursionError):
        return set()
    match memory:
        case {"version": int(version)} if version > MEMORY_VERSION:
            return None
        case {"missed": list(keys)}:
            texts = [key for key in keys if isinstance(key, str)]
            return {key for text in texts for key in _SHARED_KEYS.get(text, [text])}
    return set()


def _remember_missed(missed: set[str]) -> None:
    memory = {"version": MEMORY_VERSION, "missed": sorted(missed)}
    with contextlib.suppress(FileError):  # The quiz is worth taking without a memory too.
        write_whole(home() / "quiz.json", json.dumps(memory))
