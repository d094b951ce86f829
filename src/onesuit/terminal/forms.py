"""The menu and its forms."""

from string import ascii_lowercase

from onesuit.live.commands import Submit
from onesuit.live.game.menu import MenuItem
from onesuit.live.game.setup import ORDER, ORDER_LEGEND, Field
from onesuit.live.live_game import LiveGame
from onesuit.terminal.drawing import Line, choice_texts, wrapped
from onesuit.terminal.screen import MOST_TYPED, Chooser, Page, Screen


def menu_page(live: LiveGame, screen: Screen) -> Page:
    """List the menu's items by number."""
    items = live.menu()

    def take(at: int) -> None:
        if items[at].fields:
            screen.open(FormPage(live, items[at]))
        else:
            live.do(Submit(items[at].name))

    titles = {str(number): item.title for number, item in enumerate(items, 1)}
    about = f"{live.game.state.rules}.\nSaved in {live.saved.path}"
    return Chooser("Which number?", titles, take, about)


class FormPage(Page):
    """Asks for a menu item's fields. If it is refused, it stays open with what was typed."""

    def __init__(self, live: LiveGame, item: MenuItem) -> None:
        self._live = live
        self._item = item
        self._at = 0
        self._values = {each.name: each.value for each in item.fields}
        self._typed: set[str] = set()  # The first key in a field replaces its value.

    def draw(self, width: int, height: int) -> list[Line]:
        here = self._item.fields[self._at]
        lines = [("bold", self._item.title)]
        for each in self._item.fields:
            value = self._values[each.name]
            shown = next((choice.text for choice in each.choices if choice.value == value), value)
            if each is here and not each.choices:
                shown += "_"
            text = f"{each.label[: max(8, width - len(shown) - 4)]}  {shown}"
            lines.append(("bold", f"> {text}") if each is here else ("", f"  {text}"))
        detail = wrapped(here.label, width, "bold")
        seats = int(self._values.get("seats", self._live.game.state.next_rules.seats))
        texts = choice_texts(here, seats)
        for (key, value), text in zip(_values_by_key(here).items(), texts, strict=False):
            detail.append(("", f"{'*' if value == self._values[here.name] else ' '} {key}  {text}"))
        if here.name == ORDER:
            detail += wrapped(ORDER_LEGEND, width)
        footer = ("bold reverse", " ↑↓ field  ←→ or a key chooses  Enter applies  Esc cancels ")
        room = max(1, height - len(detail) - 2)
        top = max(0, min(self._at + 2 - room, len(lines) - room))
        return [*lines[top : top + room], ("", ""), *detail, footer]

    def press(self, key: str) -> None:
        here = self._item.fields[self._at]
        value = self._values[here.name]
        choices = [choice.value for choice in here.choices]
        if key == "enter":
            self._live.do(Submit(self._item.name, self._values))
        if key in ("enter", "escape"):
            self.screen.close()
        elif key in ("up", "down") or (key == " " and here.name != "agent"):
            self._at = (self._at + (-1 if key == "up" else 1)) % len(self._item.fields)
        elif key in ("left", "right") and choices:
            now = choices.index(value) if value in choices else 0
            self._values[here.name] = choices[(now + (1 if key == "right" else -1)) % len(choices)]
        elif choices:
            self._values[here.name] = _values_by_key(here).get(key, value)
        elif key == "backspace":
            self._typed.add(here.name)
            self._values[here.name] = value[:-1]
        elif len(key) == 1:
            self.paste(key)

    def paste(self, text: str) -> None:
        here = self._item.fields[self._at]
        if not here.choices:
            before = self._values[here.name] if here.name in self._typed else ""
            self._values[here.name] = (before + text.strip("\r\n"))[:MOST_TYPED]
            self._typed.add(here.name)


def _values_by_key(field: Field) -> dict[str, str]:
    keys = "123456789" if len(field.choices) < 10 else ascii_lowercase
    return {key: choice.value for key, choice in zip(keys, field.choices, strict=False)}
