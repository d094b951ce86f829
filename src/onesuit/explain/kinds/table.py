"""A table, over a built-in state or over the user's own."""

from functools import partial
from typing import TypeVar

from onesuit.blackjack.counting import running_count
from onesuit.blackjack.features import COMPOSITION, COUNT_LIMIT, TOTAL, TRUE_COUNT, count_of
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import ACTIONS
from onesuit.blackjack.rules import house_of
from onesuit.document import Document, Section
from onesuit.explain.calculations import Maker, counts, table_update, with_update
from onesuit.explain.kinds.base import LearnerKind, borrows, count_section, lead_for
from onesuit.explain.wording import in_words, situation
from onesuit.learning.learner import OWN_ROW, Reading
from onesuit.learning.storage.state_names import state_columns, state_names
from onesuit.learning.tabular.model import SELDOM, QTable, TableLearner
from onesuit.learning.tabular.own_features import OwnTable
from onesuit.transcript.wording import signed as signed_whole

HeldTable = TypeVar("HeldTable", bound=TableLearner, covariant=True)


class TableKind(LearnerKind[HeldTable]):
    SHARING = "A Q-value is learned from all the positions that look alike to the learner."

    @property
    def method_key(self) -> str:
        return "table" if self.learned.rule else "own-rule"

    def traits(self) -> set[str]:
        traits = super().traits() | {"tables"}
        if self.learned.tables == 2:
            traits.add("two tables")
        return traits

    def sums(self) -> dict[str, Maker]:
        if self.learned.rule is None:
            return super().sums()
        return with_update(table_update, self.learned)


class QTableKind(TableKind[QTable]):
    HAS_OWN_CHART = True

    def facts(self) -> dict[str, str]:
        start = running_count(house_of(self.hyper.rules).deck, self.hyper.tags)
        facts = super().facts() | {
            "seldom": str(SELDOM),
            "count-start": signed_whole(start),
            "count-limit": str(COUNT_LIMIT),
        }
        if not self.learned.tells_first:
            facts["first"] = ""
        return facts

    def reasons(self, seen: Observation, reading: Reading, note: str) -> Document:
        features = self.hyper.feature_set
        detail = ""
        state = note
        if reading.source == OWN_ROW:
            state = f"It sees {self.state_in_words(self.learned.state(seen))}."
            if self.hyper.counts:
                count = count_of(features, seen.position.unseen, self.hyper.tags)
                name = "true count" if features == TRUE_COUNT else "count"
                detail = f" at a {name} of {signed_whole(count)}"
                if abs(count) == COUNT_LIMIT:
                    state += f" Every count beyond {signed_whole(count)} shares this state."
            elif features == COMPOSITION:
                detail = " and these unseen cards"
        sections = [Section("The state, as it sees it", [state])]
        if self.hyper.counts and seen.counted:
            deck = house_of(seen.rules).deck
            sections.append(
                count_section(deck, seen.deck.unseen, features == TRUE_COUNT, self.hyper.tags)
            )
        return Document(lead_for(seen, detail, "my table", reading), sections)

    def state_in_words(self, state: int) -> str:
        features = self.hyper.feature_set
        tells_first = self.learned.tells_first
        columns = state_columns(features, tells_first)
        return in_words(columns, state_names(features, int(state), tells_first))

    def where_unsure(self) -> list[str]:
        if self.hyper.feature_set == TOTAL:
            return borrows("For a row that training never met")
        return borrows(
            f"Where some legal action has fewer than {SELDOM} visits, or the count is lost"
        )

    def traits(self) -> set[str]:
        features = self.hyper.feature_set
        traits = super().traits()
        traits.add("plain state" if features == TOTAL else "fine state")
        traits.add("sees hole" if features == COMPOSITION else "blind to hole")
        if self.hyper.counts:
            traits.add("counts")
            traits.add("hi-lo" if self.hyper.count == "hi-lo" else "another count")
        if features == TRUE_COUNT:
            traits.add("true count")
        return traits

    def sums(self) -> dict[str, Maker]:
        sums = super().sums()
        if self.hyper.counts:
            sums["count"] = partial(counts, self.hyper)
        return sums


class OwnTableKind(TableKind[OwnTable]):
    features_key = "own"

    def reasons(self, seen: Observation, reading: Reading, note: str) -> Document:
        state = f"The function {self.hyper.features} gives {self.learned.state(seen)} here."
        return Document(
            lead_for(seen, "", "my table", reading), [Section("The state, as it sees it", [state])]
        )

    def where_unsure(self) -> list[str]:
        return ["In a state that it never met it stands, and the table shows the chart's action."]

    def traits(self) -> set[str]:
        return super().traits() | {"own features"}


class PolicyKind(QTableKind):
    """A table from `from_policy`. Nothing is known of how it was trained."""

    SHARING = "Q is what the policy gave: its values or, if it gave only an action, 1 for that one."

    method_key = "policy"

    def facts(self) -> dict[str, str]:
        return super().facts() | {"file": "my own script", "experience": self.learned.experience}

    def reasons(self, seen: Observation, reading: Reading, note: str) -> Document:
        where = "this state" if reading.source == OWN_ROW else "the states that it borrows from"
        action = ACTIONS[reading.action]
        lead = f"With {situation(seen)}, I {action}, as my policy rates that highest in {where}."
        return Document(lead, super().reasons(seen, reading, note).sections)

    def settings(self) -> list[list[str]]:
        facts = self.facts()
        rows = [[name, facts[name]] for name in ("seat", "opponents", "rounds", "double")]
        return [["its environment's option", "value"], *rows]

    def where_unsure(self) -> list[str]:
        return borrows("For a state that the policy never met, or where the count is lost")

    def traits(self) -> set[str]:
        of_its_state = super().traits() & {"counts", "hi-lo", "another count", "blind to hole"}
        return of_its_state | {"learners", "own file", "own code", "policy"}
