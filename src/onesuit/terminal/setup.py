"""The questions before a game."""

from typing import Any

from onesuit.game.cards import CARDS_IN_A_SUIT
from onesuit.game.rules import Rules
from onesuit.session.questions import CUT_QUESTION, QUESTIONS


def ask_table() -> tuple[Rules, int]:
    """The rules and my seat."""
    print("Ask the dealer. Enter takes the answer in brackets. All can be corrected later.")
    seats = _ask_number(QUESTIONS["seats"].text, 1, Rules().seats, Rules().seats)
    seat = _ask_number(QUESTIONS["seat"].text, 1, seats, seats) if seats > 1 else 1
    answers = {name: _ask_choice(name) for name in ("suits", "reshuffle", "deal", "hit_soft_17")}
    cards = CARDS_IN_A_SUIT * answers["suits"]
    cut = _ask_number(f"{CUT_QUESTION}\n  0 is never, {cards} is every round.", 0, cards, 0)
    return Rules(seats=seats, cut=cut, **answers), seat


def _ask_choice(name: str) -> Any:
    text, choices = QUESTIONS[name]
    listed = "".join(f"\n  {number}) {words}" for number, words in enumerate(choices.values(), 1))
    return list(choices)[_ask_number(text + listed, 1, len(choices), 1) - 1]


def _ask_number(text: str, low: int, high: int, usual: int) -> int:
    print(f"\n{text}")
    while True:
        answer = input(f"{low}-{high} [{usual}]: ").strip() or str(usual)
        if answer in map(str, range(low, high + 1)):
            return int(answer)
        print(f"Type a number from {low} to {high}.")
