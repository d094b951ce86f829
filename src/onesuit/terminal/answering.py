"""Showing one of the table's questions, and taking its answer."""

from string import ascii_lowercase

from onesuit.live.commands import Answer
from onesuit.live.live_game import LiveGame
from onesuit.live.views.game import OptionView, QuestionView
from onesuit.live.views.keyboard import CARDS, TABLE_KEYS
from onesuit.terminal.drawing import Line, wrapped
from onesuit.terminal.screen import Page

_NUMBERS = [*"1234567890-="]


def question_lines(question: QuestionView, width: int, style: str) -> list[Line]:
    """The question and its first answers, on one line if they fit."""
    options = [
        f"[{option.key}] {option.text}{' (my guess)' if option.is_guess else ''}"
        for option in question.mends
        if option.key
    ]
    if len(options) < len(question.mends):
        options.append("[f] More")
    in_a_row = "   ".join(options)
    listed = in_a_row if len(in_a_row) <= width else "\n".join(options)
    return wrapped(question.reason, width, style) + wrapped(listed, width)


class Answering(Page):
    """Takes the number of an answer, and then its place and its card if it needs them."""

    def __init__(self, live: LiveGame, options: list[OptionView], table: Page) -> None:
        self._live = live
        self._options = options
        self._table = table
        self._number: int | None = None
        self._place: int | None = None

    def draw(self, width: int, height: int) -> list[Line]:
        if self._number is None:
            ask = "Which one? Its number"
            listed = [f"{key}  {o.text}" for key, o in zip(_NUMBERS, self._options, strict=False)]
        elif self._place is None:
            ask = self._options[self._number].place_question
            places = zip(ascii_lowercase, self._options[self._number].places, strict=False)
            listed = [f"{key}  {place}" for key, place in places]
        else:
            ask = "Which card was it? Or ?"
            listed = []
        own = [*wrapped("\n".join(listed), width), ("bold reverse", f" {ask} (Esc cancels) ")]
        return self._table.draw(width, height)[: max(0, min(9, height - len(own)))] + own

    def choose(self, number: int) -> None:
        self._number = number
        if not self._options[number].places:
            self._choose_place(number, 0)

    def press(self, key: str) -> None:
        key = key.lower()
        number = self._number
        if number is None and key in _NUMBERS[: len(self._options)]:
            self.choose(_NUMBERS.index(key))
        elif number is None:
            self.screen.close()
        elif self._place is None and key in [*ascii_lowercase[: len(self._options[number].places)]]:
            self._choose_place(number, ascii_lowercase.index(key))
        elif self._place is not None and TABLE_KEYS.get(key) in CARDS:
            self.screen.close()
            self._live.do(Answer(number, TABLE_KEYS[key], self._place))
        elif key != "1":  # It may begin 10.
            self.screen.close()

    def _choose_place(self, number: int, place: int) -> None:
        self._place = place
        if not self._options[number].asks_card:
            self.screen.close()
            self._live.do(Answer(number, None, place))
