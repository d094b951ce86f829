"""A Q-table over the states of the user's own `features` function, each kept as its text."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from onesuit.blackjack.observation import Observation
from onesuit.errors import AgentError, OnesuitError, describe_raised
from onesuit.learning.learner import NOWHERE, OWN_ROW, Reading
from onesuit.learning.tabular.model import TableLearner, values_in
from onesuit.simulation.policies import without_doubling


@dataclass
class OwnTable(TableLearner):
    PLAYS_BY = "features"

    def state(self, seen: Observation) -> str:
        code = self.code["features"]
        try:  # Not `blaming`, which would slow every step of training.
            state = code.function(seen if self.hyperparameters.double else without_doubling(seen))
        except AgentError:
            raise
        except (Exception, SystemExit) as error:
            raise AgentError(f"{code.label} raised {describe_raised(error)}.") from error
        text = _text(state)
        if not isinstance(state, Hashable) or state is None or " at 0x" in text:
            raise AgentError(
                f"{code.label} gave {text[:60]}, which cannot be a state. "
                "Return a number, a string or a tuple of them."
            )
        return text

    def read(self, seen: Observation) -> Reading:
        row = self.rows.get(self.state(seen))
        legal = self.legal(seen)
        if row is None:
            return Reading(NOWHERE, [0.0] * legal, [0] * legal)
        return Reading(OWN_ROW, values_in(row, legal), row.visits[:legal])

    def _state_columns(self) -> list[str]:
        return ["state"]

    def _names_of(self, state: str) -> Sequence[str]:
        """The brackets stop a spreadsheet from taking it for a number or a formula."""
        return [f"[{state}]"]

    def _state_named(self, names: list[str]) -> str:
        [name] = names
        if name.startswith("[") and name.endswith("]"):
            return name[1:-1]
        if name.startswith("(") and name.endswith(")"):  # Before version 3 a tuple stood bare.
            return name
        raise OnesuitError(f"the state {name[:40]!r} has lost its brackets, as in a spreadsheet.")


def _text(state: object) -> str:
    """The same for equal states, in every run."""
    if isinstance(state, tuple):
        return f"({', '.join(map(_text, state))})"
    if isinstance(state, frozenset):
        return f"{{{', '.join(sorted(map(_text, state)))}}}"
    if getattr(state, "shape", None) == () and hasattr(state, "item"):  # A number of numpy's.
        state = state.item()
    if isinstance(state, bool) or (isinstance(state, float) and state.is_integer()):
        state = int(state)
    return repr(state)
