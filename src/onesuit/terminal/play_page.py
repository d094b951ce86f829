"""A game against the agents."""

import time
from collections.abc import Callable

from onesuit.document import Document
from onesuit.errors import OnesuitError
from onesuit.session.adviser import AdviceView
from onesuit.session.practice import Practice
from onesuit.terminal.drawing import Line, advice_lines, final_lines, table_lines, wrapped
from onesuit.terminal.keys import ACTION_KEYS
from onesuit.terminal.screen import ENTER, Page, Reader

_REMINDER = (
    "h hit  s stand  d double  space deal, or skip ahead  Ctrl-C quit\n"
    "? hint  w why  c the count  a what the agents saw  r review"
)
_DEAL_SPEED_UP = 3
_WATCHER_PAUSE = 4  # Paces, between rounds.


class PlayPage(Page):
    def __init__(self, practice: Practice, pace: float) -> None:
        self._practice, self._pace = practice, pace
        self._last_step = 0.0
        self._hint: AdviceView | None = None

    def draw(self, width: int, height: int) -> list[Line]:
        self._step_if_due()
        view = self._practice.view()
        lines = [*table_lines(view, width, with_count=False), ("", "")]
        if view.over:
            lines += final_lines(view, width)
            lines += wrapped(
                f"Press r for the review. --seed {self._practice.seed} replays it.", width
            )
        elif self._hint:
            lines += advice_lines(self._hint, width)
        bottom = [("bold reverse", f" {view.prompt} "), *wrapped(_REMINDER, width)]
        return lines + [("", "")] * (min(height, 18) - len(lines) - len(bottom)) + bottom

    def press(self, key: str) -> None:
        practice, key = self._practice, key.lower()
        documents: dict[str, Callable[[], Document]] = {
            "w": practice.why,
            "c": practice.count,
            "a": practice.minds,
            "r": lambda: practice.review().document(),
        }
        if key in ACTION_KEYS:
            practice.act(ACTION_KEYS[key])
            self._hint, self._last_step = None, time.monotonic()
        elif key in (" ", ENTER) and practice.waits_for == "deal":
            practice.step()
        elif key in (" ", ENTER):
            practice.skip_ahead()
        elif key == "?":
            advice = practice.hint()
            self._hint = AdviceView(advice.action, advice, advice.note)
        elif key in documents:
            self.screen.open(Reader(documents[key]()))

    def _step_if_due(self) -> None:
        practice = self._practice
        pause = self._pace / (_DEAL_SPEED_UP if practice.said == "Dealing" else 1)
        if practice.waits_for == "deal":
            if practice.seat is not None and practice.log.tokens:
                return
            pause = self._pace * _WATCHER_PAUSE
        if time.monotonic() - self._last_step >= pause:
            try:
                practice.step()
            except OnesuitError as error:
                self.screen.message = str(error)
            self._last_step = time.monotonic()
