"""Rules and tokens in a student's words. No message names a setting."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from onesuit.blackjack.cards import CARDS_IN_A_SUIT, UNKNOWN_CARD, card_name
from onesuit.blackjack.deal import DEAL_ORDERS
from onesuit.blackjack.rules import Rules
from onesuit.transcript.tally import Refill
from onesuit.transcript.tokens import Kind, Token, parse_token
from onesuit.transcript.wording import key_name

DEAL_WORDS = {name: order.words for name, order in DEAL_ORDERS.items()}
_REFILLS = {
    "new-deck": "a new deck",
    "discards": "the discards",
    "face-up": "all face-up cards",
    "finished": "the finished hands",
    "busts": "the bust hands",
}
_CHOICES: dict[str, Mapping[Any, str]] = {
    "reshuffle": {
        "discards": "an empty pile is replaced by the discards",
        "fresh": "an empty pile is replaced by a new deck",
    },
    "shortfall": {
        name: f"with no discards, the dealer shuffles {cards}" for name, cards in _REFILLS.items()
    },
    "clear_busts": {True: "bust hands are cleared at once", False: "bust hands stay on the table"},
    "hit_soft_17": {True: "the dealer draws on soft 17", False: "the dealer stands on soft 17"},
    "dealer_first": {True: "the dealer's cards come first", False: "the dealer's cards come last"},
    "hole": {
        "second": "the dealer's second card is face down",
        "first": "the dealer's first card is face down",
        "late": "there is no hole card",
    },
}


def refill_name(refill: Refill) -> str:
    if refill.source == "busts" and refill.had_discards:
        return "discards and bust hands"
    return _REFILLS[refill.source]


def rule_in_words(name: str, value: Any) -> str:
    """One field of `Rules`, as a clause."""
    match name:
        case "seats":
            return "1 seat plays" if value == 1 else f"{value} seats play"
        case "suits":
            return f"the deck has {CARDS_IN_A_SUIT * value} cards"
        case "cut" if value == 0:
            return "the pile is dealt to its end"
        case "cut":
            return f"everything is shuffled once fewer than {value} cards are left"
        case "deal":
            return f"cards are dealt {DEAL_WORDS[value]}"
    return _CHOICES[name][value]


def other_rules_in_words(rules: Rules, other: Rules) -> str:
    """What is different about `other`."""
    names = [f.name for f in fields(Rules) if getattr(rules, f.name) != getattr(other, f.name)]
    return "; ".join(rule_in_words(name, getattr(other, name)) for name in names)


def token_in_words(token: Token, next_deal: int) -> str:
    """What a token says about the table, as a clause. It is empty for a card or an action."""
    seat = f"seat {token.number}"
    onward = f"from round {next_deal} on"
    match token.kind:
        case Kind.REFILL:
            return f"the dealer shuffled {_REFILLS[str(token.value)]}"
        case Kind.BURN if token.number == UNKNOWN_CARD:
            return "a card was burned unseen"
        case Kind.BURN:
            return f"the {key_name(parse_token(card_name(token.number)))} was burned"
        case Kind.GATHER:
            hands = {"all": "all face-up", "dealer": "the dealer's"}
            whose = hands.get(str(token.value), f"{seat}'s")
            return f"{whose} cards went to the discards"
        case Kind.OUT:
            return f"{seat} sits out {onward}"
        case Kind.IN:
            return f"{seat} plays {onward}"
        case Kind.ONLY if token.number:
            return f"only {seat}'s cards and the dealer's are keyed {onward}"
        case Kind.ONLY:
            return f"every seat's cards are keyed {onward}"
        case Kind.SCORE:
            return f"{seat}'s score is {int(token.value):+d}"
        case Kind.SWAP:
            return f"seats {token.number} and {token.value} change places, with their scores"
        case Kind.ROUND:
            return f"play goes on with round {token.number}"
        case Kind.LOST:
            return "advice is an estimate until a Shuffle"
        case Kind.RULE:
            return f"{rule_in_words(token.rule, token.value)} {onward}"
    return ""
