"""What can be said of any learner. Its prose is in `data/methods.toml`."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from onesuit.agents.learners import LENDERS, LearnedAgent
from onesuit.blackjack.cards import RANKS, Cards, gather, size, spread
from onesuit.blackjack.counting import HI_LO_TAGS, Tags, running_count, tag_of, true_count
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import ACTIONS
from onesuit.document import Document, Section
from onesuit.explain.calculations import ABOUT_THE_CARDS, Maker
from onesuit.explain.wording import (
    DOING,
    count_title,
    counted_cards,
    digits_apart,
    load_data,
    runner_up,
    signed,
    situation,
    tags_in_words,
    tie_break,
)
from onesuit.files.settings import as_pairs, pairs_of
from onesuit.learning import borrowing
from onesuit.learning.learner import NOWHERE, OWN_ROW, Learner, Reading
from onesuit.learning.training.steps import Update
from onesuit.learning.update_rules.base import UpdateRule, factor
from onesuit.solver.solve import Solution
from onesuit.transcript.wording import signed as signed_whole

Held = TypeVar("Held", bound=Learner, covariant=True)


class LearnerKind(ABC, Generic[Held]):
    # Whether its own values, averaged, give its chart. Otherwise its play is watched for that.
    HAS_OWN_CHART: ClassVar[bool] = False
    # What one of its values is learned from.
    SHARING: ClassVar[str] = "A Q-value comes from weights that many other positions share."

    def __init__(self, learned: Held) -> None:
        self.learned = learned
        self.hyper = learned.hyperparameters

    @property
    @abstractmethod
    def method_key(self) -> str:
        """Its entry in `methods.toml`."""

    @property
    def features_key(self) -> str:
        """Its entry under `features` there."""
        return self.hyper.features

    def facts(self) -> dict[str, str]:
        """What `methods.toml` and `questions.toml` may name in braces."""
        facts = pairs_of(as_pairs(self.hyper)) | {
            "episodes": f"{self.learned.episodes:,}",
            "count": count_title(self.hyper.count),
            "tags": tags_in_words(self.hyper),
            "first": "whether this is my first action, ",
            "fallback": borrowing.RULE,
            "file": self.hyper.algorithm,  # Asked for only where that names the user's own code.
        }
        if rule := self.learned.rule:
            facts.update(title=rule.title, formula=rule.formula, idea=rule.idea, limit=rule.limit)
        return facts

    def filled(self, text: str) -> str:
        return text.format_map(self.facts())

    # Its state.

    @property
    def holds(self) -> str:
        return self.filled(load_data("methods.toml")["features"][self.features_key]["holds"])

    @property
    def hides(self) -> str:
        return self.filled(load_data("methods.toml")["features"][self.features_key]["hides"])

    # Why?

    def explain(self, agent: LearnedAgent, seen: Observation, exact: Solution) -> Document:
        reading = self.learned.read(seen)
        reasons = self.reasons(seen, reading, agent.choose(seen).note)
        closing = [self._values(reading, exact), Section("What it cannot see", [self.hides])]
        return Document(reasons.lead, [*reasons.sections, *closing])

    @abstractmethod
    def reasons(self, seen: Observation, reading: Reading, note: str) -> Document:
        """The sentence to say aloud, and what it sees. `note` says why values are borrowed."""

    def _values(self, reading: Reading, exact: Solution) -> Section:
        header = ["action", "Q", *(["visits"] if reading.visits else []), "solver"]
        rows = []
        for index, value in enumerate(reading.values):
            row = [ACTIONS[index], signed(value)]
            if reading.visits:
                row.append(f"{reading.visits[index]:,}")
            rows.append([*row, signed(exact.values[ACTIONS[index]].points)])
        basis = "for" if exact.exact else "an estimate for"
        note = (
            f"The solver would {exact.action}. Its values are {basis} this very position, and the "
            f"learner never saw them. {self.SHARING}"
        )
        if self.learned.rule and (gamma := self.hyper.gamma) < 1:
            note += f" With γ = {gamma:g}, Q also discounts the points that follow a safe hit."
        own = reading.source in (OWN_ROW, NOWHERE)
        title = "Its values" if own else "The values that it borrows"
        return Section(title, table=[header, *rows], closing=[note])

    # The trace, for the kinds that have one.

    def state_in_words(self, state: Any) -> str:
        return str(state)

    def update_in_words(self, update: Update, working: str) -> list[str]:
        """`working` is the sum that gives its target."""
        old, target, new = (factor(value) for value in (update.old, update.target, update.new))
        has_two = self.learned.rule is not None and self.learned.rule.tables > 1
        name = "AB"[update.table] if has_two else "Q"
        coin = [f"It has two tables, A and B, and plays by their sum. A coin picked {name}."]
        return [
            *(coin if has_two else []),
            f"target = {working} = {target}",
            f"{name} ← old + α × (target − old) = {old} + {update.alpha:.6g} × ({target} − {old}) "
            f"= {new}",
        ]

    # The report.

    def settings(self) -> list[list[str]]:
        """A table of its hyperparameters."""
        methods = load_data("methods.toml")
        meanings = methods["hyperparameters"] | methods[self.method_key].get("hyperparameters", {})
        facts = self.facts()
        rows = [[key, facts[key], text] for key, text in meanings.items() if text]
        return [["hyperparameter", "value", "what it does"], *rows]

    def where_unsure(self) -> list[str]:
        """How it acts where training taught it too little."""
        return []

    def sections(self) -> list[Section]:
        """What only this kind's report has."""
        return []

    # The quiz.

    def traits(self) -> set[str]:
        """What is true of it. `questions.toml` picks its questions and their words by these."""
        hyper = self.hyper
        traits = {"learners", *_traits_of_rule(self.learned.rule)}
        traits.add("falling alpha" if hyper.alpha_decay else "constant alpha")
        traits.add("falling epsilon" if hyper.epsilon > hyper.epsilon_min else "constant epsilon")
        if hyper.alpha_decay > 0.5:  # The steps' squares then have a finite sum.
            traits.add("settling steps")
        if hyper.epsilon == 0 and self.learned.rule:
            traits.add("never explores")
        if hyper.gamma < 1:
            traits.add("discounts")
        if self.learned.earlier:
            traits.add("resumed")
        if self.learned.code:
            traits.add("own code")
        return traits

    def code_questions(self) -> dict[str, dict[str, Any]]:
        """Questions on the user's own code. What is `shown` follows the answer, just as it is."""
        return {}

    def sums(self) -> dict[str, Maker]:
        """The calculations that it is asked, by their keys in the quiz's memory."""
        return dict(ABOUT_THE_CARDS)


def _traits_of_rule(rule: UpdateRule | None) -> set[str]:
    if rule is None:
        return {"own rule"}
    return {
        "known rule",
        "on-policy" if rule.on_policy else "off-policy",
        "bootstraps" if rule.bootstraps else "whole returns",
    }


def borrows(when: str) -> list[str]:
    return [f"{when}, it {borrowing.RULE} Its advice says when a value is borrowed."]


def tagged(cards: Cards, tag: int, tags: Tags = HI_LO_TAGS) -> Cards:
    """Those of the cards that have this tag."""
    return gather(card for card in spread(cards) if tag_of(card, tags) == tag)


def count_section(
    deck: Cards, unseen: Cards, with_true_count: bool = False, tags: Tags = HI_LO_TAGS
) -> Section:
    used = sorted({tag_of(card, tags) for card in RANKS}, reverse=True)
    by_tag = {tag: tagged(deck - unseen, tag, tags) for tag in used}
    rows = [
        [signed_whole(tag), counted_cards(c), signed_whole(tag * size(c))]
        for tag, c in by_tag.items()
    ]
    result = f"The running count is {signed_whole(running_count(unseen, tags))}."
    if start := running_count(deck, tags):
        result = (
            f"These tags do not balance, so the count starts at {signed_whole(start)}. {result}"
        )
    if with_true_count:
        result += (
            f" The true count is that × 52 / {max(1, size(unseen))}, the number of unseen cards, "
            f"which rounds to {signed_whole(true_count(unseen, tags))}."
        )
    return Section(
        "The count", table=[["each counts", "seen in this deck", "sum"], *rows], closing=[result]
    )


def lead_for(seen: Observation, detail: str, holder: str, reading: Reading) -> str:
    """It never calls a value learned that is borrowed, or that is still the 0 it started as."""
    values = dict(zip(ACTIONS, reading.values, strict=False))
    best = ACTIONS[reading.action]
    start = f"With {situation(seen)}{detail}, I {best}"
    if reading.source == NOWHERE:
        return (
            f"{start}, only because {holder} has learned nothing here that tells the actions "
            "apart. At the table, the basic chart's action is shown in its place."
        )
    untried = [action for action, n in zip(ACTIONS, reading.visits, strict=False) if n == 0]
    rival = runner_up(values, best)
    tied = values[best] == values[rival]
    digits = 2 if tied else min(4, digits_apart(values[best], values[rival], 2))
    compared = ", and ".join(
        f"{DOING[action]} was never tried and so still has its starting value, 0"
        if action in untried
        else f"{DOING[action]} is worth about {signed(values[action], digits)} points"
        for action in (best, rival)
    )
    if tied:
        compared += f"; {tie_break(best, rival)}"
    if reading.source != OWN_ROW:
        return (
            f"{start}. {holder.capitalize()} has too little to go on here, so I borrow its "
            f"average for {LENDERS[reading.source]}. There, {compared}."
        )
    how = f"in {holder}" if untried else f"{holder} has learned that here"
    return f"{start}, because {how} {compared}."
