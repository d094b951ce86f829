"""Rules and tokens in a student's words. No message names a setting."""

from typing import Any

from onesuit.blackjack.cards import UNKNOWN_CARD, card_name
from onesuit.blackjack.rules import OPTIONS, Rules
from onesuit.transcript.tally import Refill
from onesuit.transcript.tokens import Kind, Token, parse_token
from onesuit.transcript.wording import key_name, signed

_REFILLS = {
    "new-deck": "a new deck",
    "discards": "the discards",
    "face-up": "all face-up cards",
    "finished": "the finished hands",
    "busts": "the bust hands",
}


def refill_name(refill: Refill) -> str:
    if refill.source == "busts" and refill.had_discards:
        return "discards and bust hands"
    return _REFILLS[refill.source]


def rule_in_words(name: str, value: Any) -> str:
    """One field of `Rules`, as a clause."""
    return OPTIONS[name].words(value).clause


def other_rules_in_words(rules: Rules, other: Rules) -> str:
    """What is different about `other`."""
    names = [name for name in OPTIONS if getattr(rules, name) != getattr(other, name)]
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
        case Kind.SCORE if token.value == "?":
            return f"{seat}'s score is not known"
        case Kind.SCORE:
            return f"{seat}'s score is {signed(int(token.value))}"
        case Kind.SWAP:
            return f"seats {token.number} and {token.value} change places, with their scores"
        case Kind.ROUND:
            return f"play goes on with round {token.number}"
        case Kind.LOST:
            return "advice is an estimate until a Shuffle"
        case Kind.RULE:
            return f"{rule_in_words(token.rule, token.value)} {onward}"
    return ""
