"""What the table says: what it waits for, and why it refuses a token."""

from onesuit.game.cards import card_name, copies
from onesuit.game.deal import DEALER
from onesuit.game.hands import UNKNOWN_HAND
from onesuit.game.round import (
    ACTIONS,
    CHOICE,
    DEALER_CARD,
    DEALING,
    DOUBLE_CARD,
    HIT_CARD,
    HOLE_CARD,
    Round,
)
from onesuit.table.tally import BURNED, Tally

_SIGHTINGS_SHOWN = 4
_CAUSES = (
    "A typo, now or earlier? Key the right card, or replace the wrong one.",
    "A forgotten s? Insert it where that seat stood.",
    "Did the dealer shuffle? Put shuffle before this card.",
    "The wrong deck setting? Correct the suits, or how the dealer refills the pile.",
    "Otherwise put lost before this card and play on, with estimates until a shuffle.",
)


def who(place: int) -> str:
    return {DEALER: "dealer", BURNED: "burned"}.get(place, f"seat {place + 1}")


def prompt(round: Round, due: int, cards_held: int) -> str:
    if due == DEALER:
        drawn = "next card" if cards_held > 1 else "second card"
        wanted = {DEALING: "up-card", HOLE_CARD: "hole card"}.get(round.phase, drawn)
    else:
        wanted = {
            DEALING: "second card" if cards_held else "first card",
            CHOICE: "a card, stand or double" if round.can_double else "a card or stand",
            HIT_CARD: "the hit's card",
            DOUBLE_CARD: "the double's card",
        }[round.phase]
    # With a missed card in the hand, the table cannot tell when it has ended.
    if round.phase == DEALER_CARD and round.hands[DEALER] == UNKNOWN_HAND:
        wanted = "another card, or next when the round ends"
    elif round.phase == CHOICE and round.hands[round.turn] == UNKNOWN_HAND:
        wanted += " (stand also if it bust)"
    return f"{who(due).capitalize()}, {wanted}"


def illegal_action(action: int, waiting_for: str, late_double: bool) -> str:
    if late_double:
        return "Double is allowed only as a seat's first action, and this seat has hit."
    return f"Nobody can {ACTIONS[action]} now. The table waits for: {waiting_for}."


def too_many_cards(place: int) -> str:
    ending = "next" if place == DEALER else "s"
    return f"No hand can hold that many cards. End it with {ending}."


def impossible_card(tally: Tally, card: int) -> str:
    name = card_name(card)
    if copies(tally.pile.unseen, card) == 0:
        return _refusal(f"No {name} is left in the pile. {_sightings(tally, card)}")
    hidden = "the hole card" if tally.hole_odds().get(card) == 1 else "dealt face down or missed"
    return _refusal(f"The only unseen {name} must be {hidden}. {_sightings(tally, card)}")


def impossible_hole(tally: Tally, card: int) -> str:
    candidates = " or ".join(map(card_name, tally.hole_odds()))
    seen = _sightings(tally, card) if tally.hole_of_this_deck else "It came from the deck before."
    return _refusal(f"The hole card must be {candidates}, not {card_name(card)}. {seen}")


def _sightings(tally: Tally, card: int) -> str:
    seen = [at for at in tally.discarded + tally.on_table if at.card == card]
    places = [f"{who(at.place)} in round {at.round}" for at in seen[-_SIGHTINGS_SHOWN:]]
    if len(seen) > _SIGHTINGS_SHOWN:
        places.append(f"{len(seen) - _SIGHTINGS_SHOWN} earlier")
    return f"Seen: {', '.join(places)}." if seen else ""


def _refusal(reason: str) -> str:
    return "\n".join([reason.strip(), *_CAUSES])
