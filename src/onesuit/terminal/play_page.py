"""A game against the agents."""

import time
from collections.abc import Callable

from onesuit.blackjack.round import ACTIONS
from onesuit.document import Document
from onesuit.errors import OnesuitError
from onesuit.live.practice.play import Practice
from onesuit.live.views.controls import PLAY_KEYS
from onesuit.live.views.table import AdviceView
from onesuit.terminal.drawing import Line, advice_lines, final_lines, table_lines, wrapped
from onesuit.terminal.screen import Page, Reader

_REMINDER = (
    "h hit  s stand  {double}space deal, or skip ahead  p pause  Ctrl-C quit\n"
    "? hint  w why  c the count  a what the agents saw  r review (1-5: of that seat)"
)
_DEAL_SPEED_UP = 3
_WATCHER_PAUSE = 4  # Paces, between rounds.


class PlayPage(Page):
    """Deals at its pace whenever it is drawn, and takes the user's actions."""

    def __init__(self, practice: Practice, pace: float) -> None:
        self._practice = practice
        self._pace = pace
        self._last_step = 0.0
        self._paused = False
        self._hint: AdviceView | None = None

    def draw(self, width: int, height: int) -> list[Line]:
        self._step_if_due()
        whole = self._practice.view()
        view = whole.table
        lines = table_lines(view, width, with_count=False) + wrapped(whole.notice, width)
        lines.append(("", ""))
        if view.over:
            ending = f"Press r for the review. --seed {whole.seed} replays it."
            lines += final_lines(view, width) + wrapped(ending, width)
        elif self._hint:
            lines += advice_lines(self._hint, width)
        bottom = [
            ("bold reverse", f" {'Paused' if self._paused else view.prompt} "),
            *wrapped(_REMINDER.format(double="d double  " if self._practice.double else ""), width),
        ]
        return lines + [("", "")] * (min(height, 18) - len(lines) - len(bottom)) + bottom

    def press(self, key: str) -> None:
        practice = self._practice
        name = PLAY_KEYS.get(" " if key == "enter" else key.lower())
        documents: dict[str, Callable[[], Document]] = {
            "why": practice.why,
            "count": practice.count,
            "minds": practice.agent_reasons,
            "review": lambda: practice.review().document(),
        }
        if name in ACTIONS:
            practice.act(name)
            self._hint = None
            self._last_step = time.monotonic()
        elif name == "onward":
            (practice.step if practice.waits_for == "deal" else practice.skip_ahead)()
        elif name == "pause":
            self._paused = not self._paused
        elif name == "hint":
            advice = practice.hint()
            self._hint = AdviceView(advice.action, advice, advice.note)
        elif name in documents:
            self.screen.open(Reader(documents[name]()))
        elif key in list("12345"):
            self.screen.open(Reader(practice.review(int(key)).document()))

    def _step_if_due(self) -> None:
        practice = self._practice
        pause = self._pace / (_DEAL_SPEED_UP if practice.view().dealing else 1)
        if practice.waits_for == "deal":
            if practice.seat is not None and practice.log.tokens:
                return
            pause = self._pace * _WATCHER_PAUSE
        if not self._paused and time.monotonic() - self._last_step >= pause:
            try:
                practice.step()
            except OnesuitError as error:
                self.screen.message = str(error)
            self._last_step = time.monotonic()
