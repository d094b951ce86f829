"""A full-screen program as a stack of pages. The top page draws itself and takes the keys."""

import asyncio
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from prompt_toolkit.application import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.output import ColorDepth

from onesuit.document import Document
from onesuit.errors import OnesuitError
from onesuit.terminal.drawing import Line, wrapped

ARROWS = ("up", "down", "left", "right")
FUNCTION_KEYS = ("f1", "f2", "f3", "f4", "f5", "f6")
# A page is given a key's character, or its name. These are prompt_toolkit's names, and ours.
_NAMES = {name: name for name in (*ARROWS, *FUNCTION_KEYS, "escape", "delete", "pageup")}
_NAMES |= {"c-m": "enter", "c-j": "enter", "c-h": "backspace", "c-i": " ", "pagedown": " "}
_TICK = 0.1  # Seconds between redraws.
MOST_TYPED = 200  # Characters.


class Page(ABC):
    """One full screen of the program."""

    screen: "Screen"

    @abstractmethod
    def draw(self, width: int, height: int) -> list[Line]: ...

    @abstractmethod
    def press(self, key: str) -> None: ...

    def heading(self, width: int) -> list[Line]:
        """The lines that stay in view while a question is asked below them."""
        return []

    def burst(self, keys: list[str]) -> bool:
        """Take keys that came all at once, as from a paste. False leaves them to `press`."""
        return False

    def paste(self, text: str) -> None:
        """Take text that the terminal marked as pasted."""
        return


class Screen:
    """Draws the top page, hands it the keys, and shows the error that one of them raises."""

    def __init__(self) -> None:
        self.pages: list[Page] = []
        self.message = ""  # Shown until the next key.
        self._keys: list[str] = []
        self._failed = False  # Whether the latest key raised an error.
        bindings = KeyBindings()
        for key in (Keys.Any, *_NAMES):
            bindings.add(key, eager=True)(self._on_key)
        bindings.add(Keys.BracketedPaste, eager=True)(self._on_paste)
        for key in (Keys.ControlC, Keys.ControlD, Keys.SIGINT):
            bindings.add(key, eager=True)(lambda _: self.quit())
        self._app: Application[None] = Application(
            Layout(Window(FormattedTextControl(self._draw), always_hide_cursor=True)),
            key_bindings=bindings,
            full_screen=True,
            refresh_interval=_TICK,
            color_depth=ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None,
        )
        self._app.ttimeoutlen = 0.05

    def run(self, page: Page) -> None:
        self.open(page)
        self._app.run()

    def open(self, page: Page) -> None:
        page.screen = self
        self.pages.append(page)

    def close(self) -> None:
        self.pages.pop()

    def quit(self) -> None:
        self._take_keys()
        if not self._app.is_done:
            self._app.exit()

    def ring(self) -> None:
        self._app.output.bell()

    def below_heading(self, lines: list[Line], width: int, height: int) -> list[Line]:
        """Put as much of the first page's heading above these lines as there is room for."""
        return self.pages[0].heading(width)[: max(0, height - len(lines))] + lines

    def _draw(self) -> StyleAndTextTuples:
        rows, columns = self._app.output.get_size()
        width = max(20, min(columns, 100) - 1)
        message = wrapped(self.message, width, "bold ansired")[:4]
        lines = self.pages[-1].draw(width, rows - len(message))[: rows - len(message)] + message
        return [(style, f"{text}\n") for style, text in lines]

    def _on_key(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        name = _NAMES.get(key.value, "") if isinstance(key, Keys) else key
        if not self._keys:  # Keys that were read together are all here before this call runs.
            asyncio.get_running_loop().call_soon(self._take_keys)
        self._keys.append(name)

    def _take_keys(self) -> None:
        keys = list(filter(None, self._keys))
        self._keys = []
        if len(keys) < 2 or self._guarded(lambda: self.pages[-1].burst(keys)) is False:
            for at, key in enumerate(keys, 1):
                self._guarded(partial(self.pages[-1].press, key))
                if self._failed and keys[at:]:
                    self.message += f" Not entered: {' '.join(keys[at:])}"
                    break
        self._app.invalidate()

    def _on_paste(self, event: KeyPressEvent) -> None:
        self._take_keys()
        self._guarded(lambda: self.pages[-1].paste(event.data))

    def _guarded(self, action: Callable[[], bool | None]) -> bool | None:
        self.message = ""
        self._failed = False
        try:
            return action()
        except OnesuitError as error:
            self.message = str(error)
            self._failed = True
            self.ring()
            return None


class Reader(Page):
    """A document to scroll through. It may still be on its way."""

    def __init__(self, document: Document | Future[Document]) -> None:
        self._document = document
        self._top = 0
        self._page = 1
        self._laid_out: dict[int, list[str]] = {}

    def draw(self, width: int, height: int) -> list[Line]:
        text = self._text(width)
        self._page = max(1, height - 1)
        self._top = max(0, min(self._top, len(text) - self._page))
        shown = text[self._top : self._top + self._page]
        more = "space or ↓ more, ↑ back, " if len(text) > self._page else ""
        footer = ("reverse", f" {more}Esc closes; a game key goes through ")
        return [*(("", line) for line in shown), footer]

    def press(self, key: str) -> None:
        moves = {"down": 1, "up": -1, " ": self._page, "pageup": -self._page}
        if key in moves:
            self._top += moves[key]
            return
        self.screen.close()
        if len(key) == 1:  # The dealer does not wait for a reader, so a card must not be lost.
            self.screen.pages[-1].press(key)

    def paste(self, text: str) -> None:
        self.screen.close()
        self.screen.pages[-1].paste(text)

    def _text(self, width: int) -> list[str]:
        document = self._document
        if isinstance(document, Future):
            if not document.done():
                return ["Working..."]
            try:
                document = document.result()
            except OnesuitError as error:
                document = Document(str(error))
        if width not in self._laid_out:
            self._laid_out[width] = document.as_text(width).splitlines()
        return self._laid_out[width]


class Prompt(Page):
    """One line of typing, below the heading of the page that asked for it."""

    def __init__(self, question: str, accept: Callable[[str], None]) -> None:
        self._question = question
        self._accept = accept
        self._typed = ""

    def draw(self, width: int, height: int) -> list[Line]:
        own = [("", ""), *wrapped(self._question, width), ("bold", f"> {self._typed}_"[-width:])]
        return self.screen.below_heading([*own, ("", "Enter accepts, Esc cancels.")], width, height)

    def press(self, key: str) -> None:
        if key == "enter":
            self._accept(self._typed.strip())  # If it is refused, the line stays to be mended.
        if key in ("enter", "escape"):
            self.screen.close()
        elif key == "backspace":
            self._typed = self._typed[:-1]
        elif len(key) == 1:
            self.paste(key)

    def paste(self, text: str) -> None:
        self._typed = (self._typed + re.sub(r"\s", " ", text))[:MOST_TYPED]


class Chooser(Page):
    """Lists answers by their keys, and passes on the chosen one's index. Other keys cancel."""

    def __init__(
        self, question: str, answers: dict[str, str], accept: Callable[[int], None], note: str = ""
    ) -> None:
        self._question = question
        self._answers = answers
        self._accept = accept
        self._note = note

    def draw(self, width: int, height: int) -> list[Line]:
        listed = [f"{key}  {text}" for key, text in self._answers.items() if text]
        own = wrapped("\n".join([*listed, self._note]), width)
        own.append(("bold reverse", f" {self._question} (Esc cancels) "))
        return self.screen.below_heading(own, width, height)

    def press(self, key: str) -> None:
        if key.lower() in self._answers:
            self.screen.close()
            self._accept(list(self._answers).index(key.lower()))
        elif key != "1":  # It may begin 10.
            self.screen.close()
