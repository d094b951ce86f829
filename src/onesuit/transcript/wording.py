"""What the table says: its prompts and refusals, and rules and tokens in a student's words."""

from collections.abc import Sequence
from typing import Any

from onesuit.blackjack import round as rounds
from onesuit.blackjack.cards import UNKNOWN_CARD, card_name, copies
from onesuit.blackjack.deal import DEALER
from onesuit.blackjack.hands import UNKNOWN_HAND, is_bust
from onesuit.blackjack.rules import OPTIONS
from onesuit.transcript.tally import BURNED, Refill, Tally
from onesuit.transcript.tokens import PLAYS, Kind, Token

_SIGHTINGS_SHOWN = 4
_KEY_NAMES = {"T": "10", "s": "Stand", "d": "Double", "h": "Hit", "_": "(empty place)"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_REFILLS = {
    "new-deck": "a new deck",
    "discards": "the discards",
    "face-up": "all face-up cards",
    "finished": "the finished hands",
    "busts": "the bust hands",
}
_CAUSES = (
    "A typo, now or earlier? Key the right card, or replace the wrong one.",
    "A forgotten s? Insert it where that seat stood.",
    "Did the dealer shuffle? Put shuffle before this card.",
    "The wrong deck setting? Correct the suits, or how the dealer refills the pile.",
    "Otherwise put lost before this card and play on, with estimates until a shuffle.",
)


def who(place: int) -> str:
    return {DEALER: "dealer", BURNED: "burned"}.get(place, f"seat {place + 1}")


def key_name(token: Token) -> str:
    """Name a key as the keypad does, or say what kind of statement it is."""
    return _KEY_NAMES.get(token.text, token.text) if token.kind in PLAYS else token.kind.value


def key_names(tokens: Sequence[Token], most: int = 12) -> str:
    names = " ".join(map(key_name, tokens[:most]))
    if len(tokens) > most:
        return f"{names} and {plural(len(tokens) - most, 'more key')}"
    return names


def plural(number: int, noun: str) -> str:
    """Write a number with its noun, since alone it would read as a card."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def signed(points: float, decimals: int = 0) -> str:
    """Write a score or a value with its sign, which 0 does not have."""
    return f"{points:+.{decimals}f}" if round(points, decimals) else f"{0:.{decimals}f}"


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def slot_name(place: int, slot: int) -> str:
    """Name the card that follows `slot` others in a hand, as in "seat 2's first card"."""
    card = f"{_ORDINALS[slot]} card" if slot < len(_ORDINALS) else f"card {slot + 1}"
    if place == DEALER:
        return "the dealer's up-card" if slot == 0 else f"the dealer's {card}"
    return f"{who(place)}'s {card}"


def deal_prompt(place: int, slot: int) -> str:
    wanted = "up-card" if place == DEALER else f"{_ORDINALS[slot]} card"
    return f"{who(place).capitalize()}, {wanted}"


def prompt(round: rounds.Round, due: int, cards_held: int) -> str:
    if round.phase == rounds.DEALING:
        return deal_prompt(due, cards_held)
    if due == DEALER:
        drawn = "next card" if cards_held > 1 else "second card"
        wanted = "hole card" if round.phase == rounds.HOLE_CARD else drawn
    else:
        wanted = {
            rounds.CHOICE: "a card, stand or double" if round.first_action else "a card or stand",
            rounds.HIT_CARD: "the hit's card",
            rounds.DOUBLE_CARD: "the double's card",
        }[round.phase]
    # With a missed card in the hand, the table cannot tell when it has ended.
    if round.phase == rounds.DEALER_CARD and round.hands[DEALER] == UNKNOWN_HAND:
        wanted = "another card, or Next when the round ends"
    elif due == DEALER and cards_held == 1 and all(map(is_bust, round.hands[: round.seats])):
        wanted += ", or Next if the dealer does not play"
    elif round.phase == rounds.CHOICE and round.hands[round.turn] == UNKNOWN_HAND:
        wanted += " (stand also if it bust)"
    return f"{who(due).capitalize()}, {wanted}"


def impossible_card(tally: Tally, card: int, is_hole: bool) -> str:
    """Say why the count rules out a card, and what may have gone wrong."""
    name = _face(card)
    seen = _sightings(tally, card)
    if is_hole:
        reason = f"The hole card must be {' or '.join(map(_face, tally.hole_odds()))}, not {name}."
        seen = seen if tally.hole_of_this_deck else "It came from the deck before."
    elif copies(tally.pile.unseen, card) == 0:
        reason = f"No {name} is left in the pile."
    elif tally.hole_odds().get(card) == 1:
        reason = f"The only unseen {name} must be the hole card."
    else:
        reason = f"The only unseen {name} must be dealt face down or missed."
    return "\n".join([f"{reason} {seen}".strip(), *_CAUSES])


def _face(card: int) -> str:
    return _KEY_NAMES.get(card_name(card), card_name(card))


def _sightings(tally: Tally, card: int) -> str:
    seen = [at for at in tally.discarded + tally.on_table if at.card == card]
    places = [f"{who(at.place)} in round {at.round}" for at in seen[-_SIGHTINGS_SHOWN:]]
    if len(seen) > _SIGHTINGS_SHOWN:
        places.append(f"{len(seen) - _SIGHTINGS_SHOWN} earlier")
    return f"Seen: {', '.join(places)}." if seen else ""


def refill_name(refill: Refill) -> str:
    if refill.source == "busts" and refill.had_discards:
        return "discards and bust hands"
    return _REFILLS[refill.source]


def rule_in_words(name: str, value: Any) -> str:
    """Put one field of `Rules` as a clause."""
    return OPTIONS[name].words(value).clause


def token_in_words(token: Token, next_deal: int) -> str:
    """Put what a token says about the table as a clause. A card or an action says nothing."""
    seat = f"seat {token.number}"
    onward = f"from round {next_deal} on"
    match token.kind:
        case Kind.REFILL:
            return f"the dealer shuffled {_REFILLS[str(token.value)]}"
        case Kind.BURN if token.number == UNKNOWN_CARD:
            return "a card was burned unseen"
        case Kind.BURN:
            return f"the {_face(token.number)} was burned"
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
