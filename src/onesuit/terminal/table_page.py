"""The live table's main page."""

import re
from concurrent.futures import Future
from typing import TYPE_CHECKING

from onesuit.document import Document
from onesuit.errors import InvalidTokenError, OnesuitError, TranscriptError
from onesuit.session import corrections
from onesuit.session.adviser import Adviser
from onesuit.session.session import Session
from onesuit.session.trouble import Trouble
from onesuit.session.view import TableView, table_view
from onesuit.table.tokens import parse
from onesuit.terminal import keys
from onesuit.terminal.drawing import Line, advice_lines, final_lines, table_lines, wrapped
from onesuit.terminal.editing import Editor, Mending
from onesuit.terminal.menu import Menu
from onesuit.terminal.screen import BACKSPACE, ENTER, ESCAPE, Page, Prompt, Reader

if TYPE_CHECKING:
    from onesuit.session.rehearsal import Rehearsal

_PATIENCE = 0.03  # Seconds that a redraw waits for advice.


class TablePage(Page):
    def __init__(self, session: Session, adviser: Adviser, rehearsal: "Rehearsal | None") -> None:
        self.session, self._adviser, self._rehearsal = session, adviser, rehearsal
        self._revision = -1
        self._trouble: Trouble | None = None
        self._view: TableView

    def draw(self, width: int, height: int) -> list[Line]:
        if self.screen.pages[-1] is self:
            self.session.refresh()
        self._catch_up()
        view, session = self._view, self.session
        top = table_lines(view, width) + wrapped(session.unsaved, width, "bold ansired")
        prompt = "Press r for the review." if view.over else view.prompt
        bottom = [("bold reverse", f" {prompt} "), *wrapped(keys.REMINDER, width)]
        middle = self._cue_lines(width) + self._main_lines(width)
        room = height - len(top) - len(bottom)
        if len(middle) > room:  # On a small screen the reminder goes first.
            bottom, room = bottom[:1], height - len(top) - 1
        middle = [("", "")] * (len(middle) < room) + middle
        return top + (middle + [("", "")] * room)[: max(0, min(room, 24))] + bottom

    def press(self, key: str) -> None:
        self._catch_up()
        key, session = key.lower(), self.session
        if key in keys.TOKEN_KEYS:
            self._enter(keys.TOKEN_KEYS[key])
        elif key in ("u", BACKSPACE):
            session.undo()
        elif key == "y":
            session.redo()
        elif key == "1":
            self.screen.message = "An ace is a. A ten is t, or go on with 0."
        elif key == ESCAPE:
            self._trouble = Trouble.of_waiting(session)
        elif page := self._page_for(key):
            self.screen.open(page)
        elif len(key) == 1 and key not in " ,;":
            raise OnesuitError(f"{key} does nothing here. Press i for the keys.")
        self._catch_up()

    def burst(self, keys: list[str]) -> bool:
        """Some terminals paste without saying so. Words must not be taken letter by letter."""
        text = "".join("\n" if key == ENTER else key for key in keys)
        if not re.search(r"[\s,;=]|[a-z]{4}", text, re.IGNORECASE) or text[0] in ":m":
            return False
        try:
            parse(text)
        except InvalidTokenError:
            if " " in text or "=" in text:
                raise
            return False
        self.paste(text)
        return True

    def paste(self, text: str) -> None:
        self._enter(text)
        self._catch_up()

    def _enter(self, text: str) -> None:
        try:
            corrections.enter(self.session, text)
        except TranscriptError as refusal:
            if isinstance(refusal, InvalidTokenError) or len(parse(text)) > 1:
                raise
            if not (trouble := Trouble.of_key(self.session, parse(text)[0])):
                raise
            self._trouble = trouble
            self.screen.refuse()
            if self._rehearsal:
                self._rehearsal.refusals += 1

    def _page_for(self, key: str) -> Page | None:
        if key == "e":
            return Editor(self.session)
        if key == "f" and self._trouble:
            return Mending(self._trouble, self)
        if key == "m":
            return Menu(self.session, self)
        if key == ":":
            return Prompt("Tokens, such as burn=7 or score2=-3:", self.paste, self)
        if key == "w":
            return Reader(self._adviser.why(self.session))
        if key == "r":
            return Reader(self._rehearsal.report() if self._rehearsal else self._review())
        return Reader(keys.HELP) if key == "i" else None

    def _review(self) -> Future[Document]:
        found = self._adviser.review(self.session)
        return self._adviser.worker.submit(lambda: found.result().document())

    def _catch_up(self) -> None:
        session = self.session
        if self._revision != session.revision:
            if self._rehearsal and self._revision >= 0:
                self._rehearsal.note_change()
            self._revision, self._trouble = session.revision, Trouble.of_waiting(session)
            self._view = table_view(session.log.state, session.setup.seat, session.setup.rounds)

    def _cue_lines(self, width: int) -> list[Line]:
        if self._rehearsal is None:
            return []
        *earlier, latest = self._rehearsal.recent()
        ending = "  That was the last. Press r for your report." * self._rehearsal.done
        return [
            ("", " | ".join(earlier)[-width:]),
            ("bold reverse ansigreen", f" {latest}{ending} "),
        ]

    def _main_lines(self, width: int) -> list[Line]:
        view, session = self._view, self.session
        if self._trouble:
            mends = [f"f{n}  {mend.text}" for n, mend in enumerate(self._trouble.mends, 1)]
            return wrapped(self._trouble.reason, width, "bold ansired") + [("", m) for m in mends]
        lines = []
        if view.over:
            lines = final_lines(view, width)
        elif view.my_turn:
            lines = advice_lines(self._adviser.view(session, _PATIENCE), width)
        if any(seat.flagged for seat in view.seats):
            lines += wrapped(
                "A score with ? lacks a hand. Mend it with e, or set it with m.", width
            )
        keyed = session.log.tokens[session.log.round_starts[-1] :]
        lines += [
            ("", ""),
            ("", f"Keyed: {' '.join(token.text for token in keyed)}"[-width:]),
        ] * bool(keyed)
        return lines + wrapped(self._adviser.notice(session), width)
