"""Changing what was keyed: in the history, or by one of the table's suggestions."""

from itertools import groupby
from string import ascii_lowercase

from onesuit.errors import OnesuitError
from onesuit.live.commands import Answer, Edit
from onesuit.live.live import LiveGame
from onesuit.live.views.game import OptionView, entries
from onesuit.live.views.keyboard import STEPS, TABLE_KEYS
from onesuit.terminal.drawing import Line, wrapped
from onesuit.terminal.screen import BACKSPACE, DELETE, DOWN, ENTER, ESCAPE, LEFT, RIGHT, UP, Page

_NUMBERS = [*"1234567890-="]
_HELP = (
    "←→ move  ↑↓ by a round  a card or action key replaces it\n"
    "i and a key inserts before it  Delete or Backspace deletes it  Esc goes back"
)


class Editor(Page):
    """One change closes it, so that the table shows what came of it."""

    def __init__(self, live: LiveGame) -> None:
        self._live = live
        self._entries = entries(live.game)
        if not self._entries:
            raise OnesuitError("Nothing has been keyed yet.")
        self._at = min(len(live.game.log.tokens), len(self._entries) - 1)
        self._inserting = False

    def draw(self, width: int, height: int) -> list[Line]:
        here = self._entries[self._at]
        lines = list[Line]()
        cursor_line = 0
        for round, group in groupby(self._entries, key=lambda entry: entry.round):
            if abs(round - here.round) > height:
                continue
            words = [f"[{entry.text}]" if entry is here else entry.text for entry in group]
            for line in wrapped(f"{round:>3}: {' '.join(words)}", width):
                cursor_line = len(lines) if "[" in line[1] else cursor_line
                lines.append(("bold", line[1]) if "[" in line[1] else line)
        doing = "Key what to insert before" if self._inserting else "Editing"
        footer = [
            ("", ""),
            ("bold reverse", f" {doing} {here.text}: round {here.round}, {here.place} "),
            *wrapped(_HELP, width),
        ]
        room = max(1, height - len(footer))
        top = max(0, min(cursor_line - room // 2, len(lines) - room))
        return lines[top : top + room] + footer

    def press(self, key: str) -> None:
        key = key.lower()
        index = self._entries[self._at].index
        if key in (LEFT, RIGHT):
            self._at = max(0, min(self._at + (1 if key == RIGHT else -1), len(self._entries) - 1))
        elif key in (UP, DOWN):
            self._jump(1 if key == DOWN else -1)
        elif key == "i":
            self._inserting = True
        elif key in (ESCAPE, ENTER):
            self.screen.close()
        elif key in (DELETE, BACKSPACE):
            self.screen.close()
            self._live.do(Edit(index, 1, ""))
        elif TABLE_KEYS.get(key, STEPS[0]) not in STEPS:
            self.screen.close()
            self._live.do(Edit(index, int(not self._inserting), TABLE_KEYS[key]))

    def _jump(self, step: int) -> None:
        """To the first token of the round before or after."""
        entries = self._entries
        starts = [at for at, e in enumerate(entries) if at == 0 or entries[at - 1].round != e.round]
        onward = [at for at in starts if (at - self._at) * step > 0]
        self._at = min(onward, key=lambda at: abs(at - self._at), default=self._at)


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
        elif self._place is not None and key in [*"a234567890tjqk?"]:
            self.screen.close()
            self._live.do(Answer(number, TABLE_KEYS[key], self._place))
        elif key != "1":  # It may begin 10.
            self.screen.close()

    def _choose_place(self, number: int, place: int) -> None:
        self._place = place
        if not self._options[number].asks_card:
            self.screen.close()
            self._live.do(Answer(number, None, place))
