"""The user's own file. Its code is run and never read, so nothing is claimed about its method."""

from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import ACTIONS
from onesuit.document import Document, Section
from onesuit.explain.kinds.base import Kind
from onesuit.explain.learner_reasons import lead_for
from onesuit.explain.pages import load_data
from onesuit.explain.phrases import situation
from onesuit.learning.hyperparameters import is_own
from onesuit.learning.learner import Reading
from onesuit.learning.own.model import OwnLearner


class OwnLearnerKind(Kind[OwnLearner]):
    SHARING = "Its own values are what its `values` returns."

    @property
    def method_key(self) -> str:
        return "own-learner"

    @property
    def features_key(self) -> str:
        return "own" if is_own(self.hyper.features) else "handed"

    def facts(self) -> dict[str, str]:
        named = ", ".join(f"{name} = {text}" for name, text in self.learned.constants.items())
        constants = f"which set {named}" if named else "which names none in capitals"
        facts = super().facts() | {"file": self.learned.title, "constants": constants}
        if handed := load_data("methods.toml")["features"].get(self.hyper.features):
            facts["handed"] = handed["holds"].format_map(facts)
        return facts

    def reasons(self, seen: Observation, reading: Reading, note: str) -> Document:
        file = self.learned.title
        if reading.values and reading.values[reading.action] == max(reading.values):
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

    def traits(self) -> set[str]:
        return {"learners", "own file", "own code"}
