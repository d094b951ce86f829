"""The set-up, in words that a student can put to the dealer."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from onesuit.game.deal import MAX_SEATS
from onesuit.game.rules import Rules

SECOND_SUIT = (
    "With one suit and four or five seats, the cards run out in most rounds with no discards to "
    "shuffle. Ask the dealer to have a second suit at hand."
)


class Question(NamedTuple):
    text: str
    choices: Mapping[Any, str]  # Each answer, in words.


QUESTIONS = {
    "seats": Question(
        "How many players sit at the table?", {n: str(n) for n in range(1, MAX_SEATS + 1)}
    ),
    "seat": Question(
        "Which seat is mine? Seat 1 is dealt first.", {n: str(n) for n in range(1, MAX_SEATS + 1)}
    ),
    "suits": Question(
        "How many cards are in the deck?",
        {1: "13, one suit", 2: "26", 3: "39", 4: "52, a pack", 8: "2 packs", 24: "6 packs"},
    ),
    "reshuffle": Question(
        "When the pile runs out in mid-round, what do you deal from?",
        {
            "discards": "the discards, else a new deck",
            "fresh": "a whole new deck, always",
        },
    ),
    "deal": Question(
        "How do you deal?",
        {
            "round-robin": "one card each, up-card, one more each, hole card",
            "pairs": "two cards each, then up-card and hole card",
        },
    ),
    "hit_soft_17": Question("Do you draw on soft 17, such as A and 6?", {False: "no", True: "yes"}),
}
CUT_QUESTION = "Do you shuffle everything before a deal when few cards are left? Below how many?"


def needs_second_suit(rules: Rules) -> bool:
    return rules.suits == 1 and rules.seats >= MAX_SEATS - 1
