"""What the Learn screen may send, and refusals in the words of its form."""

from typing import Literal

from onesuit.blackjack.features import FEATURES
from onesuit.errors import OnesuitError, require_choice
from onesuit.learning.algorithms import TABULAR
from onesuit.web import forms
from onesuit.web.learn.view import USUAL_GOAL

METHODS = (*TABULAR, "linear")


class NewLesson(forms.Form):
    algorithm: forms.Word = "q-learning"
    features: forms.Word = "hi-lo"  # A linear learner has its own.
    count: forms.Word = "hi-lo"  # Only for features that have a count.
    alpha: float | None = None
    gamma: float | None = None
    epsilon: float | None = None
    epsilon_decay: float | None = None
    episodes: forms.Number = USUAL_GOAL
    seats: forms.Number = 5
    suits: forms.Number = 1
    seat: forms.Number = 0  # 0 for any.
    double: bool = True

    @property
    def is_table(self) -> bool:
        return self.algorithm in TABULAR

    def check(self) -> None:
        # Only built-in names: a request from a browser must never name code to import.
        require_choice("The method", self.algorithm, METHODS)
        require_choice("The state", self.features, FEATURES)
        if self.is_table and self.features == "composition" and self.suits > 1:
            raise OnesuitError(
                "A table cannot hold each drawable card of a deck this big. Choose 13 cards, "
                "a state with a count, or the method linear."
            )
        if self.alpha is not None and not 0 < self.alpha <= 1:
            raise OnesuitError("The step size α must be above 0, and at most 1.")
        if self.gamma is not None and not 0 <= self.gamma <= 1:
            raise OnesuitError("The discount γ must be from 0 to 1.")
        if self.epsilon is not None and not 0 <= self.epsilon <= 1:
            raise OnesuitError("The chance of exploring, ε, must be from 0 to 1.")
        if self.epsilon_decay is not None and not 0 < self.epsilon_decay <= 1:
            raise OnesuitError("ε's decay is a share of the training: above 0, and at most 1.")
        if self.seat > self.seats > 0:
            raise OnesuitError(
                f"The learner's seat is {self.seat}, and the last seat is {self.seats}. "
                "Change one of them under “The table”."
            )


class LessonStep(forms.Form):
    kind: Literal["stretch", "hand"]
    at: forms.Number  # The episodes that the page has seen. A repeated step is then ignored.


class LessonComparison(forms.Form):
    other: forms.Word | None  # A run's name.


class LessonDeletion(forms.Form):
    deleted: bool
