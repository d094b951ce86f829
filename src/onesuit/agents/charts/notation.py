"""How people write a strategy chart's up-cards, hands and actions."""

import re
from functools import lru_cache
from typing import NamedTuple

from onesuit.blackjack.cards import ACE, RANKS, TEN
from onesuit.blackjack.charts import HANDS, UP_CARDS
from onesuit.blackjack.hands import SOFT, Hand, hand_of, is_soft, total
from onesuit.files.sheets import without_zero_decimal

# Marks that the game has no use for, beside those of `charts.MARKS`.
SPLIT = "P"
NO_SPLIT = "N"
SURRENDER = "R"

_WORDS = ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_CARDS = {
    **{word: card for card, word in enumerate(_WORDS, 1)},
    **{str(card): card for card in range(1, TEN + 1)},
    **dict.fromkeys(["t", "j", "q", "k", "jack", "queen", "king", "face"], TEN),
    **dict.fromkeys(["a", "11", "aces"], ACE),
}
_CARD = r"(a|10|[2-9tjqk])"
_TWO_CARDS = re.compile(rf"{_CARD}(?: and |[\s,;/+&-]*){_CARD}")
_TOTALS = re.compile(
    r"(?:(?P<kind>hard|soft|h|s|a)[ :-]*)?(?P<sign><=|>=|≤|≥|<|>|under|over)? ?"
    r"(?P<low>[0-9]{1,2})(?: ?(?:-|–|to) ?(?P<high>[0-9]{1,2}))? ?"
    r"(?:(?P<up>\+|(?:or|and|&) (?:more|higher|above|over|up))"
    r"|(?P<down>-(?![hsa])|(?:or|and|&) (?:less|lower|below|under|fewer)))?"
    r"[ -]*\(?(?P<kind_after>hard|soft|h|s|a)?\)?"
)
_HEADING = re.compile(
    r"\W*(?:(?:your|my|players?) )?(hard|soft|pair|split)(?:s|ting)?"
    r"(?: (?:totals?|hands?)(?: ?[:–-] .*)?| (?:splitting|splits?|pairs?|strategy|table|chart))?"
    r"\s*(?:\(.*\))?\W*"
)

# Each word as the actions that it names, in the order in which they are tried.
_SPELLINGS = {
    "S": "s st stand stay stick hold bj blackjack",
    "H": "h hit draw",
    "D": "d dd db dbl double doubledown",
    "DH": "dh ddh doublehit doubledownhit",
    "DS": "ds dds doublestand doubledownstand",
    "R": "r sr su sur surr surrender",
    "RH": "rh srh suh uh surrenderhit",
    "RS": "rs srs sus us surrenderstand",
    "P": "p sp spl split y yes ph pd ps rp splithit",
    "N": "n no",
}
_ACTIONS = {word: actions for actions, words in _SPELLINGS.items() for word in words.split()}
_MARKS = {"S": "S", "H": "H", "D": "D", "DH": "D", "DS": "Ds", "R": SURRENDER, "N": NO_SPLIT}


class Label(NamedTuple):
    """The hands that a row is for. A bare number does not say whether it is hard or soft."""

    hands: list[Hand]
    is_pair: bool = False
    is_bare: bool = False


@lru_cache(maxsize=1000)
def up_cards_named(text: str) -> tuple[int, ...]:
    """The up-cards of a cell such as "7", "10/J/Q/K", "2, 7–10, A" or "Any". Else it is empty."""
    text = re.sub(r"^((dealers?|d|up|card|shows|showing|vs\.?) ?)+", "", _plain(text))
    if re.fullmatch(r"(any|all)(thing|( up)?[ -]?cards?)?", text):
        return tuple(RANKS)
    text = re.sub(r" ?(?:[-–—]|\bto\b|\bthrough\b) ?", "-", text.removesuffix(")"))
    text = re.sub(r" ?(?:\+|or (?:more|higher))", "-a", text)
    spans = [_span(part) for part in re.split(r"(?:[\s/,;&(]|\bor\b|\band\b)+", text)]
    return tuple(sorted(set().union(*spans))) if all(spans) else ()


def up_card_named(text: str) -> int | None:
    """The up-card of a cell that names just one."""
    cards = up_cards_named(text)
    return cards[0] if len(cards) == 1 else None


def _span(text: str) -> set[int]:
    """One card, or a range. An ace is low at its start, as in A-6, and high at its end."""
    cards = [_CARDS.get(word, 0) for word in text.split("-")]
    if not all(cards):
        return set()
    if len(cards) != 2 or cards[0] == cards[1]:
        return set(cards)
    first, last = cards
    order = list(RANKS if first == ACE else UP_CARDS)
    return set(order[order.index(first) : order.index(last) + 1])


@lru_cache(maxsize=1000)
def mark_named(text: str) -> str | None:
    """The mark of a code, or of a phrase: "Double if allowed, otherwise stand"."""
    if text.lower() not in _ACTIONS:
        text = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text)  # As in DoubleOrHit.
    words = re.findall(r"[^\W_]+", re.sub(r"^always|^actions?\.|\b's\b", "", text.lower()))
    if not words or words[0] not in _ACTIONS:
        return None
    actions = "".join(dict.fromkeys("".join(_ACTIONS.get(word, "") for word in words)))
    actions = actions.replace(SURRENDER, "") or SURRENDER
    return SPLIT if actions.startswith(SPLIT) else _MARKS.get(actions)


def section_named(text: str) -> str | None:
    """The kind of hand: "hard", "soft" or "pair", if the cell is wholly a heading."""
    match = _HEADING.fullmatch(_plain(text))
    return match and match[1].replace("split", "pair")


@lru_cache(maxsize=1000)
def label_named(text: str, section: str | None) -> Label | None:
    """The hands that a cell names, under the heading `section`."""
    text = re.sub(r"^[(\[](.*)[)\]]$", r"\1", _plain(text))
    for word, card in _CARDS.items():
        if len(word) > 2:
            text = re.sub(rf"\b{word}s?\b", "a" if card == ACE else str(card), text)
    text = re.sub(rf"^11?[ ,]+(?={_CARD}$)", "a,", text)
    if (both := re.fullmatch(r"(\d\d?) ?(?:/|or) ?(\d\d)", text)) and (
        int(both[2]) - int(both[1]) == TEN
    ):
        text = f"soft {both[2]}"  # As in "7/17".
    if pair := re.fullmatch(rf"pair (?:of )?{_CARD}s?|{_CARD}s", text):
        return Label([hand_of([_CARDS[pair[1] or pair[2]]] * 2)], is_pair=True)
    label = _two_cards(re.sub(r"^(soft|hard|pair) ", "", text)) or _totals(text, section)
    if label is None and (glossed := re.fullmatch(r"(.+?) ?\([a\d ,+-]+\)", text)):
        return label_named(glossed[1], section)  # As in "soft 18 (A,7)".
    return label or _several(text, section)


def _several(text: str, section: str | None) -> Label | None:
    """As in "13,14" or "A2/A3". Smaller numbers could be the cards of one hand."""
    first, *others = re.split(r" ?[,/&] ?(?=a|1[2-9]|2[01])", text)
    if not (others and (label := label_named(first, section)) and label.hands):
        return None
    kind = "soft" if is_soft(label.hands[0]) else "hard"
    rest = [label_named(other, kind) for other in others]
    hands = [hand for each in rest if each for hand in each.hands]
    return label._replace(hands=label.hands + hands) if all(rest) else None


def _plain(text: str) -> str:
    words = text[:200].lower().replace("_", " ").replace("'", "").strip("*").split()
    return without_zero_decimal(" ".join(words))


def _two_cards(text: str) -> Label | None:
    if open_ended := re.fullmatch(rf"a[\s,/-]*{_CARD} ?(\+|or more|or higher)", text):
        least = hand_of([ACE, _CARDS[open_ended[1]]])
        return Label([hand for hand in HANDS if hand >= least])
    if span := re.fullmatch(rf"a[\s,]*{_CARD} ?(?:-|–|to) ?(?:a[\s,]*)?{_CARD}", text):
        ends = sorted(hand_of([ACE, _CARDS[card]]) for card in span.groups())
        return Label([hand for hand in HANDS if ends[0] <= hand <= ends[1]])
    if not (match := _TWO_CARDS.fullmatch(text)):
        return None
    first, second = _CARDS[match[1]], _CARDS[match[2]]
    if first != second and ACE not in (first, second):
        return None  # "5-8" is a range of totals.
    return Label([hand_of([first, second])], is_pair=first == second)


def _totals(text: str, section: str | None) -> Label | None:
    if not (match := _TOTALS.fullmatch(text)):
        return None
    if match["low"] == match["high"]:
        return None  # "11-11" is a pair.
    low, high = sorted((int(match["low"]), int(match["high"] or match["low"])))
    sign = (match["sign"] or "").replace("under", "<").replace("over", ">")
    if match["up"] or sign in (">=", "≥", ">"):
        low, high = low + (sign == ">"), SOFT
    elif match["down"] or sign:
        low, high = 0, high - (sign == "<")
    kind = match["kind"] or match["kind_after"]
    soft = (kind or section or "hard").startswith(("s", "a"))
    hands = [hand for hand in HANDS if is_soft(hand) == soft and low <= total(hand) <= high]
    return Label(hands, is_bare=not kind)
