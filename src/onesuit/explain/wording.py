"""Numbers, cards and states as a student would write or say them, and the prose in `data/`."""

import base64
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Any

from onesuit.blackjack.cards import ACE, RANKS, TEN, Cards, card_name, spread
from onesuit.blackjack.counting import SYSTEMS, tag_of
from onesuit.blackjack.hands import hand_name
from onesuit.blackjack.observation import Observation
from onesuit.document import Document
from onesuit.learning.hyperparameters import Hyperparameters
from onesuit.transcript.wording import signed as signed_whole

_LARGEST_DENOMINATOR = 400
DOING = {"stand": "standing", "hit": "hitting", "double": "doubling"}
_SPELLED = {"ko": "KO", "hi-opt-i": "Hi-Opt I", "hi-opt-ii": "Hi-Opt II", "omega-ii": "Omega II"}
_PARTS = {
    "hand": "{}",
    "up_card": "up-card {}",
    "dealer": "the dealer's {}",
    "running_count": "running count {}",
    "true_count": "true count {}",
    "unseen": "drawable cards: {}",
    "drawable": "{} cards drawable",
}


def fraction(number: float) -> str:
    """A fraction where it is small and exact, and otherwise four decimals."""
    near = Fraction(number).limit_denominator(_LARGEST_DENOMINATOR)
    return str(near) if abs(near - number) < 1e-11 else f"{number:.4f}"


def factor(number: float) -> str:
    text = fraction(number)
    return f"({text})" if text.startswith("-") else text


def signed(number: float, digits: int = 3) -> str:
    return f"{round(number, digits) + 0.0:+.{digits}f}"


def digits_apart(first: float, second: float, fewest: int) -> int:
    """How many decimals show that two numbers differ."""
    return next((n for n in range(fewest, 12) if round(first, n) != round(second, n)), 12)


def with_interval(value: float, ci95: float, digits: int = 4) -> str:
    return f"{signed(value, digits)} ± {ci95:.{digits}f}"


def weighted_sum(name: str, terms: Iterable[tuple[float, float]]) -> str:
    """Such as "hit = 1/4 × 1 + 3/4 × (-1) = -1/2 = -0.500". Equal values share a term."""
    chances: dict[float, float] = {}
    for chance, value in terms:
        equal = next((known for known in chances if abs(known - value) < 1e-12), value)
        chances[equal] = chances.get(equal, 0.0) + chance
    parts = [f"{fraction(p)} × {factor(value)}" for value, p in chances.items() if p > 0]
    result = sum(p * value for value, p in chances.items())
    exactly = f" = {fraction(result)}" if "/" in fraction(result) else ""
    return f"{name} = {' + '.join(parts)}{exactly} = {signed(result)}"


def spoken(card: int) -> str:
    """A card as it is said aloud."""
    return {ACE: "ace", TEN: "ten"}.get(card, card_name(card))


def a_card(card: int) -> str:
    return f"{'an' if card in (ACE, 8) else 'a'} {spoken(card)}"


def tie_break(action: str, other: str) -> str:
    return f"where two actions are equal I {action} rather than {other}"


def situation(seen: Observation) -> str:
    return f"{hand_name(seen.position.hand)} against the dealer's {spoken(seen.up_card)}"


def counted_cards(cards: Cards) -> str:
    """Such as "A, 4, T×3". Without the commas, "4 T" would read as four tens."""
    counts = Counter(map(card_name, spread(cards)))
    return ", ".join(name if n == 1 else f"{name}×{n}" for name, n in counts.items()) or "none"


def runner_up(values: Mapping[str, float], chosen: str) -> str:
    return max((action for action in values if action != chosen), key=values.__getitem__)


def count_title(count: str, otherwise: str = "custom") -> str:
    """A counting system's name, such as "Hi-Lo". Tags that have none are called `otherwise`."""
    return _SPELLED.get(count, count.title() if count in SYSTEMS else otherwise)


def tags_in_words(hyper: Hyperparameters) -> str:
    """Such as "+1 for 2 3 4 5 6, and -1 for A T"."""
    cards: dict[int, list[str]] = {}
    for card in RANKS:
        cards.setdefault(tag_of(card, hyper.tags), []).append(card_name(card))
    parts = [
        f"{signed_whole(tag)} for {' '.join(cards[tag])}"
        for tag in sorted(cards, reverse=True)
        if tag
    ]
    return "; ".join(parts) or "0 for every card"


def in_words(columns: Iterable[str], names: Iterable[str]) -> str:
    """A state, from the cells that name it in a learner's file."""
    return ", ".join(map(_part, columns, names))


def _part(column: str, name: str) -> str:
    if column == "can_double":
        return "first action" if name == "yes" else "after a hit"
    if column == "dealer" and " " not in name:  # One card, not a hand such as "hard 20".
        column = "up_card"
    if column == "unseen":
        name = name.strip("[]") or "none"
    return _PARTS[column].format(signed_whole(int(name)) if column.endswith("count") else name)


@cache
def load_data(name: str) -> dict[str, Any]:
    return tomllib.loads(_read(name))


def as_html(
    title: str, document: Document, images: Mapping[str, bytes], sheet: bool = False
) -> str:
    """`images` are PNGs, by the title of their section. A `sheet` is a chart on one page."""
    import jinja2

    template = jinja2.Template(_read("page.html"), autoescape=True, trim_blocks=True)
    encoded = {name: base64.b64encode(image).decode() for name, image in images.items()}
    return str(template.render(title=title, document=document, images=encoded, sheet=sheet))


def _read(name: str) -> str:
    return files(__package__).joinpath("data", name).read_text("utf-8")
