"""The live table's main page."""

import re
from functools import partial
from string import ascii_lowercase

from onesuit.document import Document, Section
from onesuit.errors import InvalidTokenError, OnesuitError
from onesuit.live import commands
from onesuit.live.game.setup import ORDER
from onesuit.live.live_game import LiveGame
from onesuit.live.views.controls import ANSWER_KEYS, CARDS, STEPS, TABLE_KEYS
from onesuit.live.views.game import GameView, OptionView
from onesuit.terminal.drawing import (
    Line,
    advice_lines,
    cue_lines,
    final_lines,
    question_lines,
    table_lines,
    waiting_lines,
    wrapped,
)
from onesuit.terminal.forms import FormPage, menu_page
from onesuit.terminal.pointer import Pointer
from onesuit.terminal.screen import ARROWS, FUNCTION_KEYS, Chooser, Page, Prompt, Reader
from onesuit.transcript.tokens import parse

_PATIENCE = 0.03  # Seconds that a redraw waits for advice.
_NUMBERS = "1234567890-="  # For a list of answers.
_CARDS = [key for key, text in TABLE_KEYS.items() if text in CARDS]
_UNSURE_SCORE = "A score with ? lacks a hand. Point at it with the arrows to set it."
_REMINDER = (
    "a 2-9 t card  s stand  d double  ? missed  x shuffle  n next  u undo  y redo\n"
    "arrows correct  e history  w why  o deal order  m more  i help  Ctrl-C quit"
)
_HELP_LEAD = (
    "Key each card as it is shown. It goes to whoever is due one, and on a seat's turn it is a "
    "hit. Key s whenever a seat stands, even on 21. The hole card is keyed when it is turned up."
)
_HELP_KEYS = [
    ["key", "what it does"],
    ["a 2-9 t j q k", "a card; 0 and 10 are tens too"],
    ["s  d", "the seat stands; the seat doubles, and its card follows"],
    ["?", "a card was dealt and I missed it"],
    ["x  n  b", "the dealer shuffled early; the round ended early; a burned card"],
    ["u  y", "undo (also Backspace); redo"],
    ["arrows", "point at a card, an empty place, a seat, a score or a key"],
    ["<", "the same in the round before"],
    ["e", "the same, beginning at the round's keys"],
    ["z c v g", "take a mend, or answer a question; F1-F6 do too"],
    ["f", "list all the mends"],
    ["w  r", "why this action; a review of the game so far"],
    ["o  m", "change the deal's order; the menu of other corrections"],
    [":", "type tokens, such as burn=7 or gather=3; pasting works too"],
    ["p", "pause a rehearsal, or go on with it"],
    ["Ctrl-C", "quit; every key is already saved"],
]


class TablePage(Page):
    """Takes each key of the game, and opens the other pages."""

    def __init__(self, live: LiveGame) -> None:
        self._live = live

    def draw(self, width: int, height: int) -> list[Line]:
        self._live.saved.refresh()
        view = self._live.view(_PATIENCE)
        top = _heading(view, width)
        prompt = "Press r for the review." if view.table.over else view.table.prompt
        bottom = [("bold reverse", f" {prompt} "), *wrapped(_REMINDER, width)]
        middle = self._main_lines(view, width)
        if len(top + middle + bottom) > height:  # On a small screen the reminder goes first.
            bottom = bottom[:1]
        room = height - len(top) - len(bottom)
        if len(middle) < room:
            middle.insert(0, ("", ""))
        return top + (middle + [("", "")] * room)[: max(0, min(room, 24))] + bottom

    def heading(self, width: int) -> list[Line]:
        return _heading(self._live.view(0), width)

    def press(self, key: str) -> None:
        key = key.lower()
        live = self._live
        text = TABLE_KEYS.get(key)
        if text in STEPS:
            live.do(commands.Step("undo" if text == "undo" else "redo"))
        elif text:
            live.do(commands.Key(text))
            if live.game.waiting:
                self.screen.ring()
        elif key == "1":
            self.screen.message = "An ace is a. A ten is t, or go on with 0."
        elif key == "p" and live.rehearsal:
            live.rehearsal.pause(not live.rehearsal.paused)
        elif key in ("f", *ANSWER_KEYS, *FUNCTION_KEYS):
            self._answer(key)
        elif page := self._page_for(key):
            if live.rehearsal and not isinstance(page, Pointer | Prompt):
                live.rehearsal.pause(True)  # That page hides the dealer's cards.
            self.screen.open(page)
            if key == "<":
                page.press(key)
        elif len(key) == 1 and key not in " ,;":
            raise OnesuitError(f"{key} does nothing here. Press i for the keys.")

    def burst(self, keys: list[str]) -> bool:
        """Take the keys as a paste if they look like one, as some terminals do not say so."""
        text = "".join("\n" if key == "enter" else key for key in keys)
        if not re.search(r"[\s,;=]|[a-z]{4}", text, re.IGNORECASE) or text[0] in ":mo<":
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
        self._live.do(commands.Enter(text))

    def _answer(self, key: str) -> None:
        view = self._live.view(0)
        asked = view.trouble or view.question
        if asked is None:
            raise OnesuitError("There is nothing to answer.")
        options = asked.mends
        direct = FUNCTION_KEYS if key in FUNCTION_KEYS else [option.key for option in options]
        if key == "f":
            texts = dict(zip(_NUMBERS, (option.text for option in options), strict=False))
            self.screen.open(Chooser("Which one? Its number", texts, partial(self._take, options)))
        elif key in direct[: len(options)]:
            self._take(options, direct.index(key))
        else:
            raise OnesuitError("That answer is not on offer.")

    def _take(self, options: list[OptionView], number: int, place: int | None = None) -> None:
        """Take an answer, once the user has given any place and card that it needs."""
        option = options[number]
        if option.places and place is None:
            places = dict(zip(ascii_lowercase, option.places, strict=False))
            take = partial(self._take, options, number)
            self.screen.open(Chooser(option.place_question, places, take))
        elif option.asks_card:
            take = partial(self._name_card, number, place or 0)
            self.screen.open(Chooser("Which card was it? Or ?", dict.fromkeys(_CARDS, ""), take))
        else:
            self._live.do(commands.Answer(number, None, place or 0))

    def _name_card(self, number: int, place: int, card: int) -> None:
        self._live.do(commands.Answer(number, TABLE_KEYS[_CARDS[card]], place))

    def _page_for(self, key: str) -> Page | None:
        live = self._live
        if key in (*ARROWS, "<", "e"):
            return Pointer(live, at_the_keys=key == "e")
        if key == "m":
            return menu_page(live, self.screen)
        if key == "o":
            return FormPage(live, next(item for item in live.menu() if item.name == ORDER))
        if key == ":":
            return Prompt("Tokens, such as burn=7 or gather=3:", self.paste)
        if key == "w":
            return Reader(live.adviser.why(live.game))
        if key == "r":
            return Reader(live.review())
        return Reader(Document(_HELP_LEAD, [Section("", table=_HELP_KEYS)])) if key == "i" else None

    def _main_lines(self, view: GameView, width: int) -> list[Line]:
        lines = wrapped(view.said, width, "bold")
        if view.trouble:
            return lines + question_lines(view.trouble, width, "bold ansired")
        if view.table.over:
            lines += final_lines(view.table, width)
        elif view.advice:
            lines += advice_lines(view.advice, width)
        if view.question:
            lines += question_lines(view.question, width, "bold ansiyellow")
        if not view.table.scores_are_sure and not view.only_mine:
            lines += wrapped(_UNSURE_SCORE, width)
        if keyed := " ".join(key.label for key in view.recent if key.round == view.table.round):
            lines += [("", ""), ("", f"Keyed: {keyed}"[-width:])]
        return lines + wrapped(view.notice, width)


def _heading(view: GameView, width: int) -> list[Line]:
    """The table, with what must never be hidden: waiting keys, a failed save, the dealer's cue."""
    lines = table_lines(view.table, width) + waiting_lines(view.waiting, width)
    lines += wrapped(view.unsaved, width, "bold ansired")
    return lines + (cue_lines(view.rehearsal, width) if view.rehearsal else [])
