"""How people write a strategy chart's up-cards, hands and actions."""

import re
from typing import NamedTuple

from onesuit.game.cards import ACE, TEN
from onesuit.game.charts import HANDS
from onesuit.game.hands import SOFT, Hand, hand_of, is_soft, total

SPLIT = "P"
NO_SPLIT = "N"

_WORDS = ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_CARDS = {
    **{word: card for card, word in enumerate(_WORDS, 1)},
    **{str(card): card for card in range(1, TEN + 1)},
    **dict.fromkeys(["t", "j", "q", "k", "jack", "queen", "king"], TEN),
    **dict.fromkeys(["a", "11", "aces"], ACE),
}
_CARD = r"(a|10|[2-9tjqk])"
_TWO_CARDS = re.compile(rf"{_CARD}([\s,;/+&-]*){_CARD}")
_TOTALS = re.compile(
    r"(?P<kind>hard|soft|h|s)? ?(?P<sign><=|>=|≤|≥|<|>)? ?(?P<low>[0-9]{1,2})"
    r"(?: ?(?:-|–|to) ?(?P<high>[0-9]{1,2}))? ?"
    r"(?:(?P<up>\+|(?:or|and|&) (?:more|higher|above|over|up))"
    r"|(?P<down>-|(?:or|and|&) (?:less|lower|below|under|fewer)))? ?(?P<kind_after>hard|soft)?"
)
_HEADING = re.compile(
    r"\W*(?:(?:your|my|player'?s?) )?(hard|soft|pair|split)(?:s|ting)?"
    r"(?: (?:totals?|hands?|splitting|splits?|pairs?))?\s*(?:\(.*\))?\W*"
)
_MARKS = {
    "S": ["s", "st", "stand", "stay", "stick", "rs", "surrenderstand"],
    "H": ["h", "hit", "draw", "rh", "surrenderhit"],
    "D": ["d", "dd", "dbl", "dh", "double", "doubledown", "doublehit"],
    "Ds": ["ds", "doublestand", "doubledownstand"],
    SPLIT: ["p", "sp", "split", "y", "yes", "yn", "ph", "pd", "ps", "rp", "splithit"],
    NO_SPLIT: ["n", "no"],
}
_BY_SPELLING = {spelling: mark for mark, spellings in _MARKS.items() for spelling in spellings}
_FILLER = re.compile(r"\b(if allowed|if possible|otherwise|else|or)\b|[\s,/()-]")


class Label(NamedTuple):
    """The hands that a row is for."""

    hands: list[Hand]
    is_pair: bool = False


def up_card_named(text: str) -> int | None:
    """Also for a column of equals, such as "10/J/Q/K"."""
    words = re.split(r"[\s/,-]+", re.sub(r"^(dealer|vs\.?) ?", "", text.lower()))
    cards = {_CARDS.get(word) for word in words}
    return cards.pop() if len(cards) == 1 else None


def mark_named(text: str) -> str | None:
    return _BY_SPELLING.get(_FILLER.sub("", text.lower()))


def section_named(text: str) -> str | None:
    """Only for a cell that is wholly a heading. A title may mention splitting too."""
    match = _HEADING.fullmatch(text.lower())
    return match and match[1].replace("split", "pair")


def label_named(text: str, section: str | None) -> Label | None:
    text = " ".join(text.lower().split())
    for word, card in _CARDS.items():
        if len(word) > 2:
            text = re.sub(rf"\b{word}s?\b", "a" if card == ACE else str(card), text)
    if pair := re.fullmatch(rf"pair (?:of )?{_CARD}'?s?|{_CARD}'?s", text):
        return Label([hand_of([_CARDS[pair[1] or pair[2]]] * 2)], is_pair=True)
    if section == "pair" and re.fullmatch(_CARD, text):
        return Label([hand_of([_CARDS[text]] * 2)], is_pair=True)
    return _two_cards(re.sub(r"^(soft|hard|pair) ", "", text)) or _totals(text, section)


def _two_cards(text: str) -> Label | None:
    if open_ended := re.fullmatch(rf"a[\s,/-]*{_CARD} ?(\+|or more|or higher)", text):
        least = hand_of([ACE, _CARDS[open_ended[1]]])
        return Label([hand for hand in HANDS if hand >= least])
    if span := re.fullmatch(rf"a[\s,]*{_CARD} ?(?:-|–|to) ?a[\s,]*{_CARD}", text):
        ends = sorted(hand_of([ACE, _CARDS[card]]) for card in span.groups())
        return Label([hand for hand in HANDS if ends[0] <= hand <= ends[1]])
    if not (match := _TWO_CARDS.fullmatch(text)):
        return None
    first, second = _CARDS[match[1]], _CARDS[match[3]]
    if first != second and ACE not in (first, second):
        return None  # "5-8" is a range of totals.
    return Label([hand_of([first, second])], is_pair=first == second)


def _totals(text: str, section: str | None) -> Label | None:
    if not (match := _TOTALS.fullmatch(text)):
        return None
    low, high = sorted((int(match["low"]), int(match["high"] or match["low"])))
    sign = match["sign"] or ""
    if match["up"] or sign in (">=", "≥", ">"):
        low, high = low + (sign == ">"), SOFT
    elif match["down"] or sign:
        low, high = 0, high - (sign == "<")
    soft = (match["kind"] or match["kind_after"] or section or "hard").startswith("s")
    return Label([hand for hand in HANDS if is_soft(hand) == soft and low <= total(hand) <= high])
