"""Pointing at the felt with the arrows, to correct a card, an empty place, a seat or a score."""

from dataclasses import replace
from typing import Literal, NamedTuple

from onesuit.live import commands
from onesuit.live.commands import Command
from onesuit.live.game.fields import whole_number
from onesuit.live.live import LiveGame
from onesuit.live.views.game import GameView, round_view
from onesuit.live.views.keyboard import TABLE_KEYS
from onesuit.live.views.table import HandView
from onesuit.terminal.drawing import Line, table_lines, waiting_lines, wrapped
from onesuit.terminal.screen import (
    BACKSPACE,
    DELETE,
    DOWN,
    ENTER,
    ESCAPE,
    LEFT,
    PAGE_UP,
    RIGHT,
    UP,
    Page,
    Prompt,
)
from onesuit.transcript.tokens import Kind, parse_token

_HELP = {
    "card": "A card replaces it. Delete deletes it. i and a card inserts before it. v swaps it.",
    "hit": " s: the seat stood before it.",
    "place": "A card's key fills this place.",
    "seat": "Enter: this seat is on turn. A card goes to its empty place in the deal.",
    "score": "Enter types the true score. + and - change it by one. = confirms it.",
    "swap": "Point at the other card, and press Enter.",
    "insert": "Key the card to insert before it.",
}


class Target(NamedTuple):
    kind: Literal["seat", "card", "place", "score"]
    number: int = 0  # A card's or an empty place's position in the hand.


class Pointer(Page):
    """One correction closes it, so that the table shows what came of it."""

    def __init__(self, live: LiveGame, view: GameView) -> None:
        self._live = live
        self._now = view
        self._mode = ""
        self._first = 0  # The index of the card that waits for another to swap with.
        self._latest = view.finished + 1  # The round under way, or the one that has just ended.
        if view.finished and live.game.state.between_rounds:
            self._latest -= 1
        self._bring(self._latest)

    def _bring(self, round: int) -> None:
        """Put a round on the felt."""
        self._round = round
        is_latest = round == self._latest
        self._view = self._now.table if is_latest else round_view(self._live.game, round).table
        self._hands = [self._view.dealer, *self._view.seats]
        latest = max(self._hands, key=lambda hand: max(hand.indexes, default=-1))
        self._row = self._hands.index(latest)  # As the commands number the seats.
        self._column = max(0, len(latest.cards) - (self._row == 0))

    def draw(self, width: int, height: int) -> list[Line]:
        hand = self._hands[self._row]
        target = self._target
        cards = [[*each.cards, *"." * len(each.open)] for each in self._hands]
        if target.kind in ("card", "place"):
            at = (
                target.number
                if target.kind == "card"
                else len(hand.cards) + hand.open.index(target.number)
            )
            cards[self._row][at] = f"[{cards[self._row][at]}]"
        dealer, *seats = (
            replace(each, cards=faces) for each, faces in zip(self._hands, cards, strict=True)
        )
        lines = table_lines(
            replace(self._view, dealer=dealer, seats=seats), width, with_count=False
        )
        if target.kind in ("seat", "score"):
            lines[self._row + 1] = ("reverse", lines[self._row + 1][1])
        is_hit = target.kind == "card" and hand.indexes[target.number] in hand.hits
        about = _HELP[self._mode or target.kind]
        if is_hit and not self._mode:
            about += _HELP["hit"]
        what = {
            "seat": "",
            "score": "'s score",
            "card": f"'s card {target.number + 1}",
            "place": "'s empty place",
        }
        title = ("bold reverse", f" Pointing at {hand.name}{what[target.kind]} ")
        return [
            *lines,
            *(waiting_lines(self._now.waiting, width) or [("", "")]),
            title,
            *wrapped(
                f"{about}\nThe arrows move. < and > bring another round. Esc goes back.", width
            ),
        ]

    def press(self, key: str) -> None:
        key = key.lower()
        target = self._target
        hand = self._hands[self._row]
        if key in (UP, DOWN):
            self._row = (self._row + (1 if key == DOWN else -1)) % len(self._hands)
        elif key in (LEFT, RIGHT):
            count = len(self._targets(hand))
            self._column = (min(self._column, count - 1) + (1 if key == RIGHT else -1)) % count
        elif key in ("<", ",", PAGE_UP):
            self._bring(max(1, self._round - 1))
        elif key in (">", ".", " "):
            self._bring(min(self._latest, self._round + 1))
        elif key == ESCAPE:
            self.screen.close()
        elif key in ("i", "v") and target.kind == "card":
            self._mode = "insert" if key == "i" else "swap"
            self._first = hand.indexes[target.number]
        elif key == ENTER and target.kind == "score":
            self.screen.close()
            self.screen.open(
                Prompt(f"{hand.name}'s true score:", self._set_score, self.screen.pages[-1])
            )
        elif command := self._command(key, target, hand):
            self._live.do(command)
            self.screen.close()
        elif key != "1":  # It may begin 10.
            self.screen.refuse()

    @property
    def _target(self) -> Target:
        targets = self._targets(self._hands[self._row])
        return targets[min(self._column, len(targets) - 1)]

    def _targets(self, hand: HandView) -> list[Target]:
        cards = [
            *(Target("card", at) for at in range(len(hand.cards))),
            *(Target("place", at) for at in hand.open),
        ]
        if hand is self._view.dealer or self._round != self._latest:
            return cards or [Target("seat")]
        return [Target("seat"), *cards, Target("score")]

    def _command(self, key: str, target: Target, hand: HandView) -> Command | None:
        text = TABLE_KEYS.get(key, "")
        card = text if len(text) == 1 and parse_token(text).kind == Kind.CARD else ""
        if target.kind == "score" and key in ("+", "-", "="):
            return commands.Score(self._row, hand.score + (key == "+") - (key == "-"))
        if target.kind == "seat" and key == ENTER:
            return commands.Turn(self._row)
        if target.kind == "place" and card and hand.stand is not None:
            return commands.Edit(hand.stand, 0, card)
        if target.kind in ("seat", "place") and card:
            return commands.Fill(self._row, target.number, card)
        if target.kind != "card":
            return None
        index = hand.indexes[target.number]
        if self._mode == "swap":
            return commands.Swap(self._first, index) if key == ENTER else None
        if key in (DELETE, BACKSPACE):
            return commands.Edit(index, 1, "")
        if key == "s" and index in hand.hits:
            return commands.Edit(index, 0, "s")
        return commands.Edit(index, int(self._mode != "insert"), card) if card else None

    def _set_score(self, text: str) -> None:
        self._live.do(commands.Score(self._row, whole_number(text, "A score")))
