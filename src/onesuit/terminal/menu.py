"""The corrections that are needed too seldom for a key of their own."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from onesuit.agents.names import NAMES
from onesuit.errors import OnesuitError
from onesuit.files.settings import as_pairs, from_pairs, pairs_of
from onesuit.session import corrections
from onesuit.session.session import Session
from onesuit.terminal.drawing import Line, wrapped
from onesuit.terminal.screen import Page, Prompt


class Menu(Page):
    def __init__(self, session: Session, table: Page) -> None:
        self._session, self._table = session, table
        setup = replace(session.setup, rules=session.log.state.next_rules)
        self._settings = [pair for pair in as_pairs(setup) if not re.match("agent|opponents", pair)]
        change = f"Now: {' '.join(self._settings)}\nType what to change, such as seats=4 seat=2:"
        keyed = (
            "every seat's cards again"
            if session.log.state.only is not None
            else "only my cards and the dealer's"
        )
        # Each item's title, its question, and what takes the answer.
        self._items: list[tuple[str, str, Callable[[str], None]]] = [
            (
                "Correct the seats, my seat or the deck, from the start",
                change,
                partial(self._correct, True),
            ),
            ("Change them from this round on", change, partial(self._correct, False)),
            ("Correct a score", "The seat and its total score, such as 2 -3:", self._score),
            ("A seat sits out, or is back", "Which seat?", self._sit_out),
            (
                "I lost track, or joined late",
                "The number of the next round to be dealt, then every score, such as 7 2 -1 0:",
                self._resynchronise,
            ),
            (f"Key {keyed}, from this round's first card", "", self._only),
            ("Switch the agent", f"One of {', '.join(NAMES)}, or a file:", self._switch),
        ]

    def draw(self, width: int, height: int) -> list[Line]:
        items = "\n".join(f"{n}  {title}" for n, (title, _, _) in enumerate(self._items, 1))
        about = f"{self._session.log.state.rules}.\nSaved in {self._session.file.path}"
        return [
            *wrapped(items, width),
            ("", ""),
            *wrapped(about, width),
            ("bold reverse", " Which number? (Esc goes back) "),
        ]

    def press(self, key: str) -> None:
        self.screen.close()
        if key in map(str, range(1, len(self._items) + 1)):
            _, question, accept = self._items[int(key) - 1]
            if question:
                self.screen.open(Prompt(question, accept, self._table))
            else:
                accept("")

    def _correct(self, from_start: bool, text: str) -> None:
        pairs = pairs_of(self._settings)
        for word in re.sub(r"\s*=\s*", "=", text).replace(",", " ").lower().split():
            name, _, value = word.partition("=")
            if name not in pairs:
                raise OnesuitError(f"{word} is not a setting. Write it as in the list above.")
            pairs[name] = value
        new = from_pairs(self._session.setup, {**pairs, "agent": "", "opponents": ""})
        corrections.correct_table(self._session, new.rules, new.seat, new.rounds, from_start)

    def _score(self, text: str) -> None:
        seat, score = _numbers(text, 2)
        corrections.enter(self._session, f"score{seat}={score}")

    def _sit_out(self, text: str) -> None:
        [seat] = _numbers(text, 1)
        away = seat - 1 in self._session.log.state.sitting_out
        corrections.enter(self._session, f"{'in' if away else 'out'}={seat}")

    def _resynchronise(self, text: str) -> None:
        round, *scores = _numbers(text, 1 + self._session.log.state.rules.seats)
        corrections.resynchronise(self._session, round, scores)

    def _only(self, _: str) -> None:
        seat = self._session.setup.seat if self._session.log.state.only is None else "all"
        corrections.enter(self._session, f"only={seat}")

    def _switch(self, name: str) -> None:
        if name.lower() not in NAMES and not os.path.isfile(name):  # noqa: PTH113 - it never raises.
            raise OnesuitError(f"There is no agent or file named {name!r}.")
        self._session.change_setup(replace(self._session.setup, agent=name))


def _numbers(text: str, count: int) -> list[int]:
    words = text.replace(",", " ").split()
    if len(words) != count or not all(re.fullmatch(r"[+-]?[0-9]{1,5}", word) for word in words):
        raise OnesuitError(f"Give {count} whole number{'s' * (count > 1)}.")
    return [int(word) for word in words]
