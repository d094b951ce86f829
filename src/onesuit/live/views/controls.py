"""The keys of the keyboard, what can be pointed at, and the corrections that each target offers."""

from dataclasses import dataclass
from typing import Literal

CARDS = tuple("A23456789TJQK?")
TABLE_KEYS = {
    **{face.lower(): face for face in CARDS},
    "0": "T",
    "s": "s",
    "d": "d",
    "h": "h",
    "x": "shuffle",
    "n": "next",
    "b": "burn",
    "u": "undo",
    "backspace": "undo",
    "y": "redo",
}
STEPS = ("undo", "redo")  # The others are tokens.
ANSWER_KEYS = "zcvg"  # For the first answers to a question. The digits are cards.
PLAY_KEYS = {
    "h": "hit",
    "s": "stand",
    "d": "double",
    " ": "onward",
    "p": "pause",
    "?": "hint",
    "w": "why",
    "c": "count",
    "a": "minds",
    "r": "review",
}


TargetKind = Literal["card", "hit", "place", "after-stand", "seat", "score", "key", "burn"]


@dataclass(frozen=True)
class Target:
    kind: TargetKind
    name: str  # Such as "Seat 2's 10".
    at: dict[str, int]  # The fields of a command that say where it acts.


@dataclass(frozen=True)
class Correction:
    """A command that lacks a target's `at`, and whatever it `needs` from the user.

    A card or a key is added to the command's text. A partner is the other card of a swap.
    """

    command: dict[str, int | str]
    needs: Literal["nothing", "card", "key", "partner", "score"] = "nothing"
    prompt: str = ""  # It asks for what is needed.
    text: str = ""  # A correction without one is in force as soon as its target is pointed at.
    key: str = ""  # On the keyboard.


def _replace(text: str = "") -> dict[str, int | str]:
    return {"kind": "edit", "remove": 1, "text": text}


def _insert(text: str = "") -> dict[str, int | str]:
    return {"kind": "edit", "remove": 0, "text": text}


_BURNED = "key the burned card, or ? if you did not see it"
_DELETE = Correction(_replace(), text="Delete it", key="delete")
_BURN_BEFORE = Correction(_insert("burn="), "card", _BURNED, "A burn before it", "b")
_OF_A_CARD = [
    Correction(_replace(), "card", "key the true card"),
    _DELETE,
    Correction({"kind": "swap"}, "partner", "choose the card to swap it with", "Swap it", "v"),
    Correction(_insert(), "card", "key the card that came before it", "Insert before it", "i"),
    _BURN_BEFORE,
]
_INSERT_KEY = Correction(_insert(), "key", "key what came before it", "Insert before it", "i")

CORRECTIONS: dict[TargetKind, list[Correction]] = {
    "card": _OF_A_CARD,
    "hit": [Correction(_insert("s"), text="The seat stood before it", key="s"), *_OF_A_CARD],
    "place": [Correction({"kind": "fill", "text": ""}, "card", "key its card")],
    "after-stand": [Correction(_insert(), "card", "key its card")],
    "seat": [
        Correction({"kind": "turn"}, text="It is on turn", key="enter"),
        Correction({"kind": "fill", "slot": 0, "text": ""}, "card", "key a card of its deal"),
    ],
    "score": [Correction({"kind": "score"}, "score", "give the true one")],
    "key": [Correction(_replace(), "key", "key the true one"), _DELETE, _INSERT_KEY, _BURN_BEFORE],
    "burn": [Correction(_replace("burn="), "card", _BURNED), _DELETE, _INSERT_KEY],
}
