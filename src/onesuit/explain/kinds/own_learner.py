"""The user's own file. What is said of it is either the textbook's, or was measured.

A function that is as it was in the textbook keeps the textbook's answers. For one that was changed
the answer shows the lines that differ, and one real step of the training.
"""

import ast
import difflib
import textwrap
from dataclasses import replace
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, NamedTuple

from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import ACTIONS
from onesuit.document import Document, Section
from onesuit.explain.calculations import Maker, table_update, weight_update, with_update
from onesuit.explain.kinds.base import LearnerKind, lead_for
from onesuit.explain.wording import load_data, situation
from onesuit.learning.learner import NOWHERE, Reading
from onesuit.learning.own.model import OwnLearner
from onesuit.learning.own_code import DocstringRemover
from onesuit.learning.update_rules import q_learning


class Definition(NamedTuple):
    """A function, or a constant in capitals."""

    lines: list[str]
    meaning: str  # Its code without comments, docstrings or layout.


class OwnLearnerKind(LearnerKind[OwnLearner]):
    SHARING = "Its own values are what its `values` returns."
    method_key = "own-learner"

    @property
    def features_key(self) -> str:
        return "handed" if self.hyper.features in load_data("methods.toml")["features"] else "own"

    def facts(self) -> dict[str, str]:
        constants = self.learned.constants
        named = ", ".join(f"{name} = {text}" for name, text in constants.items())
        facts = super().facts() | {
            "file": self.learned.title,
            "constants": f"which set {named}" if named else "which names none in capitals",
            "formula": q_learning.RULE.formula,  # Said only where the update is the textbook's.
            "changes": self._changes(),
            "real-step": self._real_step(),
        }
        for name in filter(str.isupper, self._original):
            facts[name] = f"{name} = {constants[name]}" if name in constants else name
        if handed := load_data("methods.toml")["features"].get(self.hyper.features):
            facts["handed"] = handed["holds"].format_map(facts)
        return facts

    def reasons(self, seen: Observation, reading: Reading, note: str) -> Document:
        file = self.learned.title
        is_greedy = reading.values and reading.values[reading.action] == max(reading.values)
        if is_greedy or reading.source == NOWHERE:
            lead = lead_for(seen, "", "my learner", reading)
        else:
            action = ACTIONS[reading.action]
            lead = f"With {situation(seen)}, I {action}, because best_action in {file} says so."
        state = f"{file} is handed {self.learned.state(seen)}. That is {self.holds}."
        return Document(lead, [Section("The state, as it sees it", [state])])

    def settings(self) -> list[list[str]]:
        rows = [[name, text] for name, text in self.learned.constants.items()]
        episodes = ["episodes", f"{self.learned.episodes:,}"]
        return [[f"as {self.learned.title} last trained", "value"], episodes, *rows]

    # The quiz.

    def traits(self) -> set[str]:
        traits = {"learners", "own file", "own code"}
        traits.add("a copy" if self._textbook else "no copy")
        if self._keeps_the_update():
            traits |= {"off-policy", "bootstraps"}
        return traits

    def sums(self) -> dict[str, Maker]:
        gamma = getattr(self.learned.player.module, "GAMMA", None)
        if not (self._keeps_the_update() and isinstance(gamma, int | float) and 0 <= gamma <= 1):
            return super().sums()
        by_the_book = replace(
            self.learned, rule=q_learning.RULE, hyperparameters=replace(self.hyper, gamma=gamma)
        )
        updates = table_update if self._textbook == "q_learning" else weight_update
        return with_update(updates, by_the_book)

    def code_questions(self) -> dict[str, dict[str, Any]]:
        questions = {}
        for name, entry in self._entries.get("questions", {}).items():
            changed = [each for each in entry.get("about", [name]) if not self._is_kept(each)]
            if changed:
                entry = entry | {
                    "answer": "I changed this, so the textbook's answer may not hold.",
                    "shown": "\n\n".join([*map(self._difference, changed), self._real_step()]),
                    "points": ["what your lines do", "how they differ from the textbook's"],
                }
            questions[f"own-{name}"] = entry
        return questions

    @cached_property
    def _mine(self) -> dict[str, Definition]:
        code = self.learned.code["algorithm"]
        return _definitions(code.sources[code.file])

    @cached_property
    def _textbook(self) -> str:
        """The file that it is a copy of, or "". That shares the most functions with it."""

        def likeness(name: str) -> tuple[int, int]:
            original = _textbook_definitions(name)
            shared = [key for key in original if key in self._mine and key.islower()]
            same = sum(original[key].meaning == self._mine[key].meaning for key in shared)
            return same, len(shared)

        best = max(load_data("textbook.toml"), key=likeness)
        return best if likeness(best)[0] else ""

    @property
    def _entries(self) -> dict[str, Any]:
        entries: dict[str, Any] = load_data("textbook.toml").get(self._textbook, {})
        return entries

    @property
    def _original(self) -> dict[str, Definition]:
        return _textbook_definitions(self._textbook) if self._textbook else {}

    def _is_kept(self, name: str) -> bool:
        mine, original = self._mine.get(name), self._original.get(name)
        return mine is not None and original is not None and mine.meaning == original.meaning

    def _keeps_the_update(self) -> bool:
        return bool(self._textbook) and all(map(self._is_kept, self._entries["update"]))

    def _changes(self) -> str:
        changed = [name for name in self._original | self._mine if not self._is_kept(name)]
        lead = f"{self.learned.title} is the textbook's {self._textbook}.py"
        if not changed:
            return f"{lead}, with every function and constant as it was."
        lead += f", but for {', '.join(changed)}. Only I can say why."
        return "\n\n".join([lead, *map(self._difference, changed)])

    def _difference(self, name: str) -> str:
        """The lines that differ, with one more on each side."""
        original, mine = (
            each[name].lines if name in each else [] for each in (self._original, self._mine)
        )
        lines = list(difflib.unified_diff(original, mine, n=1, lineterm=""))[3:]
        shown = ("  …" if line.startswith("@@") else line for line in lines)
        return "\n".join([f"In {name}, - marks the textbook's lines and + mine:", *shown])

    def _real_step(self) -> str:
        step = self.learned.last_step
        if step is None:
            return "Its file has no step of the training. Train it on to record one."
        text = (
            f"One real step, which ended episode {step.episode:,}: in the state {step.state} it "
            f"chose {ACTIONS[step.action]}, and the reward was {step.reward:g}."
        )
        if not step.before:
            return f"{text} It has no values(state) to show."
        pairs = zip(ACTIONS, step.before, step.after, strict=False)
        moves = "; ".join(f"{action} {old:.6f} → {new:.6f}" for action, old, new in pairs)
        return (
            f"{text} Its values there, before that step and when it next asked for cards: {moves}."
        )


@cache
def _textbook_definitions(name: str) -> dict[str, Definition]:
    return _definitions(files("onesuit.textbook").joinpath(f"{name}.py").read_text("utf-8"))


def _definitions(source: str) -> dict[str, Definition]:
    """By name, with a class's methods among them. A name that comes twice has both texts."""
    lines = source.split("\n")
    statements = DocstringRemover().visit(ast.parse(source)).body
    found: dict[str, Definition] = {}
    for outer in statements:
        for node in outer.body if isinstance(outer, ast.ClassDef) else [outer]:
            text = textwrap.dedent("\n".join(lines[node.lineno - 1 : node.end_lineno]))
            for name in _names_defined(node):
                earlier = found.get(name, Definition([], ""))
                found[name] = Definition(
                    earlier.lines + text.split("\n"), earlier.meaning + ast.dump(node)
                )
    return found


def _names_defined(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.FunctionDef):
        return [node.name]
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store) and name.id.isupper()]
