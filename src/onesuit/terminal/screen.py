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

ENTER = "<enter>"
BACKSPACE = "<backspace>"
ESCAPE = "<escape>"
PAGE_UP = "<page up>"
UP, DOWN, LEFT, RIGHT, DELETE = "<up>", "<down>", "<left>", "<right>", "<delete>"
ARROWS = (UP, DOWN, LEFT, RIGHT)
FUNCTION_KEYS = tuple(f"<f{number}>" for number in range(1, 7))
_NAMED: dict[Keys, str] = {
    Keys.ControlM: ENTER, Keys.ControlJ: ENTER, Keys.ControlH: BACKSPACE, Keys.Escape: ESCAPE,
    Keys.Up: UP, Keys.Down: DOWN, Keys.Left: LEFT, Keys.Right: RIGHT, Keys.Delete: DELETE,
    Keys.PageDown: " ", Keys.PageUp: PAGE_UP, Keys.ControlI: " ",
    **{Keys(name.strip("<>")): name for name in FUNCTION_KEYS},
}  # fmt: skip
_TICK = 0.1  # Seconds between redraws.
_MOST_TYPED = 200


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
        for key in (Keys.Any, *_NAMED):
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

    def _draw(self) -> StyleAndTextTuples:
        rows, columns = self._app.output.get_size()
        width = max(20, min(columns, 100) - 1)
        message = wrapped(self.message, width, "bold ansired")[:4]
        lines = self.pages[-1].draw(width, rows - len(message))[: rows - len(message)] + message
        return [(style, f"{text}\n") for style, text in lines]

    def _on_key(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        name = _NAMED.get(key, "") if isinstance(key, Keys) else key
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
        return [
            *(("", line) for line in shown),
            ("reverse", f" {more}Esc closes; a game key goes through "),
        ]

    def press(self, key: str) -> None:
        moves = {DOWN: 1, UP: -1, " ": self._page, PAGE_UP: -self._page}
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
    """One line of typing, below the top of the page that asked for it."""

    def __init__(self, question: str, accept: Callable[[str], None], above: Page) -> None:
        self._question = question
        self._accept = accept
        self._above = above
        self._typed = ""

    def draw(self, width: int, height: int) -> list[Line]:
        own = [("", ""), *wrapped(self._question, width), ("bold", f"> {self._typed}_"[-width:])]
        own.append(("", "Enter accepts, Esc cancels."))
        return self._above.heading(width)[: max(0, height - len(own))] + own

    def press(self, key: str) -> None:
        if key == ENTER:
            self._accept(self._typed.strip())  # If it is refused, the line stays to be mended.
            self.screen.pages.remove(self)
        elif key == ESCAPE:
            self.screen.close()
        elif key == BACKSPACE:
            self._typed = self._typed[:-1]
        elif len(key) == 1:
            self.paste(key)

    def paste(self, text: str) -> None:
        self._typed = (self._typed + re.sub(r"\s", " ", text))[:_MOST_TYPED]
