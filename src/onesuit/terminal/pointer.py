"""Pointing with the arrows at a card, an empty place, a seat, a score or a key, to correct it."""

from dataclasses import replace
from typing import Any

from onesuit.errors import OnesuitError
from onesuit.live.commands import Command, Edit, Fill, Score, Swap, Turn
from onesuit.live.game.setup import whole_number
from onesuit.live.live_game import LiveGame
from onesuit.live.views.controls import CARDS, CORRECTIONS, STEPS, TABLE_KEYS, Correction, Target
from onesuit.live.views.game import round_view
from onesuit.live.views.table import HandView
from onesuit.terminal.drawing import Line, cue_lines, table_lines, waiting_lines, wrapped
from onesuit.terminal.screen import Page, Prompt

_COMMANDS: dict[str, type[Command]] = {"edit": Edit, "fill": Fill, "turn": Turn}
_SCORE_STEPS = {"+": 1, "-": -1, "=": 0}
_HINTS = {
    "score": " Enter types it. + and - change it by one. = confirms it.",
    "partner": " Then press Enter.",
}
_MOVING = "The arrows move. < and > bring another round. Esc goes back."


class Pointer(Page):
    """Moves over the dealer, the seats and the round's keys. One correction closes it."""

    def __init__(self, live: LiveGame, at_the_keys: bool) -> None:
        self._live = live
        self._now = live.view(0)
        self._chosen: tuple[Correction, Target] | None = None  # It waits for what it needs.
        self._latest = self._now.finished + 1  # The round under way, or the one just ended.
        if self._now.finished and live.game.state.between_rounds:
            self._latest -= 1
        self._bring(self._latest, at_the_keys)

    def _bring(self, round: int, at_the_keys: bool) -> None:
        """Put a round on the felt, and point at its latest card or key."""
        self._round = round
        if round == self._latest:
            self._table, self._keys = self._now.table, self._now.recent
        else:
            earlier = round_view(self._live.game, round)
            self._table, self._keys = earlier.table, earlier.entries
        self._hands = [self._table.dealer, *self._table.seats]
        self._rows = [*map(_targets_of, self._hands), [key.target for key in self._keys]]
        if at_the_keys and self._keys:
            waiting = (at for at, key in enumerate(self._keys) if key.place == "waiting")
            self._row = len(self._hands)
            self._column = next(waiting, len(self._keys) - 1)
        else:
            hands = [hand for hand in self._hands if _targets_of(hand)]
            latest = max(hands, key=lambda hand: max(hand.indexes, default=-1))
            self._row = self._hands.index(latest)
            self._column = max(0, len(latest.cards) - (latest.seat_target is None))

    @property
    def _target(self) -> Target:
        row = self._rows[self._row]
        return row[min(self._column, len(row) - 1)]

    @property
    def _in_force(self) -> tuple[Correction, Target]:
        """The correction that was chosen, or else the one that the target begins with."""
        first = next(each for each in CORRECTIONS[self._target.kind] if not each.text)
        return self._chosen or (first, self._target)

    def draw(self, width: int, height: int) -> list[Line]:
        dealer, *seats = map(self._marked, self._hands)
        lines = table_lines(replace(self._table, dealer=dealer, seats=seats), width, False)
        if self._target.kind in ("seat", "score"):
            lines[self._row + 1] = ("reverse", lines[self._row + 1][1])
        keys = [self._mark(key.label, key.target) for key in self._keys]
        lines += wrapped(f"Keys: {' '.join(keys)}", width)
        lines += waiting_lines(self._now.waiting, width) or [("", "")]
        correction, target = self._in_force
        about = f"{correction.prompt.capitalize()}.{_HINTS.get(correction.needs, '')}"
        offers = "  ".join(f"[{each.key}] {each.text}" for each in self._offers())
        lines.append(("bold reverse", f" Pointing at {target.name} "))
        lines += wrapped(f"{about}\n{offers}\n{_MOVING}", width)
        if self._live.rehearsal:
            lines += cue_lines(self._live.rehearsal.view(), width)
        return lines

    def _marked(self, hand: HandView) -> HandView:
        faces = [*hand.cards, *"." * len(hand.open)]
        return replace(hand, cards=list(map(self._mark, faces, hand.targets)))

    def _mark(self, text: str, target: Target) -> str:
        return f"[{text}]" if target is self._target else text

    def _offers(self) -> list[Correction]:
        if self._chosen:
            return []
        return [each for each in CORRECTIONS[self._target.kind] if each.text]

    def press(self, key: str) -> None:
        key = key.lower()
        offers = {each.key: each for each in self._offers()}
        if key in ("up", "down"):
            rows = [number for number, row in enumerate(self._rows) if row]
            self._row = rows[(rows.index(self._row) + (1 if key == "down" else -1)) % len(rows)]
        elif key in ("left", "right"):
            row = self._rows[self._row]
            self._column = (row.index(self._target) + (1 if key == "right" else -1)) % len(row)
        elif key in ("<", ",", "pageup"):
            self._bring(max(1, self._round - 1), self._row == len(self._hands))
        elif key in (">", ".", " "):
            self._bring(min(self._latest, self._round + 1), self._row == len(self._hands))
        elif key == "escape":
            self.screen.close()
        elif offer := offers.get("delete" if key == "backspace" else key):
            if offer.needs == "nothing":
                self._do(_command(offer, self._target))
            else:
                self._chosen = offer, self._target
        elif key != "1":  # It may begin 10.
            self._supply(key)

    def paste(self, text: str) -> None:
        raise OnesuitError("Nothing can be pasted here. Esc goes back to the game.")

    def _supply(self, key: str) -> None:
        """Take the key as what the correction in force needs."""
        correction, target = self._in_force
        needs = correction.needs
        text = TABLE_KEYS.get(key)
        if text and text not in STEPS and (needs == "key" or (needs == "card" and text in CARDS)):
            self._do(_command(correction, target, text))
        elif needs == "partner" and key == "enter" and self._target.kind in ("card", "hit"):
            self._do(Swap(target.at["index"], self._target.at["index"]))
        elif needs == "score" and key in _SCORE_STEPS:
            self._do(Score(self._row, self._hands[self._row].score + _SCORE_STEPS[key]))
        elif needs == "score" and key == "enter":
            self.screen.close()
            self.screen.open(Prompt(f"{target.name}:", self._set_score))
        else:
            raise OnesuitError("That key does nothing here. Esc goes back to the game.")

    def _do(self, command: Command) -> None:
        self._live.do(command)
        self.screen.close()

    def _set_score(self, text: str) -> None:
        self._live.do(Score(self._row, whole_number(text, "A score")))


def _targets_of(hand: HandView) -> list[Target]:
    return [target for target in (hand.seat_target, *hand.targets, hand.score_target) if target]


def _command(correction: Correction, target: Target, keyed: str = "") -> Command:
    fields: dict[str, Any] = correction.command | target.at
    if keyed:
        fields["text"] = f"{fields['text']}{keyed}"
    return _COMMANDS[fields["kind"]](**fields)
