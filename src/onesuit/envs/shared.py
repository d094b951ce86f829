"""What the environments share: their checks of options, their observations, and their rendering.

A rendered table, as text or as a picture, shows only what lies face up.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from onesuit.blackjack.cards import ACE, RANKS, TEN, card_name, card_names, copies
from onesuit.blackjack.counting import HI_LO_TAGS, Tags, tags_of
from onesuit.blackjack.cut import warn_of_missed_cut
from onesuit.blackjack.deal import DEALER
from onesuit.blackjack.features import (
    COLUMNS,
    COMPOSITION,
    COUNT_LIMIT,
    FEATURES,
    TOTAL,
    write_columns,
)
from onesuit.blackjack.hands import BEST_TOTAL, hand_name, hand_of, is_bust
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import CHOICE, DOUBLED_STAKE, OVER, points
from onesuit.blackjack.rules import Rules, check_rounds, check_rules, house_of
from onesuit.errors import require_choice
from onesuit.simulation.chance import MAX_SEED, Purpose, Seed, root_seed
from onesuit.simulation.state import GameState

MODES = ("ansi", "rgb_array", "human")

# Pixels.
_WIDTH = 560
_ROW = 56
_CARD = 34
_FELT = "#14573a"
_BACK = "#7a2430"
_GOLD = "#f0e442"


def encode(
    observation: Observation, features: str = "hi-lo", count: str | Sequence[int] = "hi-lo"
) -> NDArray[np.int64]:
    """The vector that an environment with these options shows for this decision.

    With it, a policy that learned in an environment can advise at the table:

        onesuit.advise(table, agent=lambda seen: my_policy(encode(seen)))

    Unlike an environment, the table refuses a double that is not among `seen.legal_actions`.
    """
    feature_set, tags = checked_features(features, count)
    row = np.zeros(len(COLUMNS[feature_set]), np.int64)
    write_columns(row, feature_set, observation.position, tags)
    return row


def checked_features(features: str, count: str | Sequence[int]) -> tuple[int, Tags]:
    require_choice("features", features, FEATURES)
    usual = isinstance(count, str) and count == "hi-lo"  # `encode` asks at every decision.
    return FEATURES.index(features), HI_LO_TAGS if usual else tags_of(count)


def check_mode(mode: str | None) -> None:
    if mode is not None:
        require_choice("render_mode", mode, MODES)


def checked_rules(rules: Rules | None, rule_options: dict[str, Any], rounds: int) -> Rules:
    check_rules(rules)
    check_rounds(rounds)
    rules = replace(rules or Rules(), **rule_options)
    warn_of_missed_cut(rules, rounds)
    return rules


def observation_box(rules: Rules, features: int) -> spaces.Box:
    """The bounds of `features.COLUMNS`."""
    bounds = [(4, BEST_TOTAL), (0, 1), (0, 1), (ACE, TEN)]
    if features == COMPOSITION:
        bounds += [(0, BEST_TOTAL), (0, 1), *((0, copies(house_of(rules).deck, c)) for c in RANKS)]
    elif features != TOTAL:
        bounds += [(-COUNT_LIMIT, COUNT_LIMIT)]
    low, high = np.array(bounds).T
    return spaces.Box(low, high, dtype=np.int64)


def new_root(rng: np.random.Generator) -> Seed:
    return root_seed(int(rng.integers(MAX_SEED)), Purpose.TRAINING)


class ShownHand(NamedTuple):
    who: str
    cards: tuple[int, ...]
    face_down: bool
    remark: str
    on_turn: bool


def _shown_hands(game: GameState, hands: tuple[tuple[int, ...], ...]) -> list[ShownHand]:
    """The dealer, and then each seat."""
    round = game.seen.this_round
    hidden = bool(round.hole_is_down)
    found = [
        ShownHand("Dealer", hands[DEALER], hidden, "" if hidden else _total(hands[DEALER]), False)
    ]
    for seat in range(game.seen.house.seats):
        remark = _total(hands[seat])
        if round.stakes[seat] == DOUBLED_STAKE:
            remark += ", doubled"
        if round.phase == OVER:
            remark += f": {points(round, seat):+d}"
        who = f"Seat {seat + 1}"
        if game.chair == seat + 1:
            who += " (me)"
        on_turn = bool(round.phase == CHOICE and round.turn == seat)
        found.append(ShownHand(who, hands[seat], False, remark, on_turn))
    return found


def rendered(mode: str, game: GameState, hands: tuple[tuple[int, ...], ...]) -> Any:
    """As Gymnasium has it: "human" prints, and returns nothing."""
    table = _shown_hands(game, hands)
    if mode == "human":
        print(_as_text(table), end="\n\n")
        return None
    return _as_picture(table) if mode == "rgb_array" else _as_text(table)


def _total(cards: tuple[int, ...]) -> str:
    return "bust" if is_bust(hand_of(cards)) else hand_name(hand_of(cards))


def _as_text(table: list[ShownHand]) -> str:
    lines = []
    for who, cards, hidden, remark, on_turn in table:
        marker = ">" if on_turn else " "
        faces = card_names(cards)
        if hidden:
            faces += " ?"
        lines.append(f"{marker} {who:<12}{faces:<13} {remark}".rstrip())
    return "\n".join(lines)


def _as_picture(table: list[ShownHand]) -> Any:
    from PIL import Image, ImageDraw, ImageFont

    image = Image.new("RGB", (_WIDTH, _ROW * len(table) + 16), _FELT)
    draw = ImageDraw.Draw(image)
    small, large = map(ImageFont.load_default, (15, 22))
    for row, (who, cards, hidden, remark, on_turn) in enumerate(table):
        top = 12 + row * _ROW
        middle = top + 24
        colour = _GOLD if on_turn else "white"
        draw.text((10, middle), f"> {who}" if on_turn else who, colour, small, "lm")
        faces = list(map(card_name, cards))
        if hidden:
            faces.append("")
        step = min(_CARD + 4, 280 // max(1, len(faces)))
        for number, face in enumerate(faces):
            left = 115 + number * step
            box = (left, top, left + _CARD, top + _ROW - 8)
            draw.rounded_rectangle(box, 4, "white" if face else _BACK, "black")
            draw.text((left + _CARD // 2, middle), face, "black", large, "mm")
        draw.text((_WIDTH - 10, middle), remark, colour, small, "rm")
    return np.array(image)
