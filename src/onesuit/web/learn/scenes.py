"""One round of training, moment by moment: its decisions, its reward and its updates."""

from collections.abc import Sequence
from dataclasses import replace

from onesuit.blackjack.cards import card_name
from onesuit.blackjack.charts import HANDS, UP_CARDS
from onesuit.blackjack.hands import Hand, hand_name, hand_of, is_bust
from onesuit.blackjack.round import ACTIONS
from onesuit.explain.kinds import describe_update
from onesuit.learning.learner import Learner
from onesuit.learning.training.steps import Update
from onesuit.web.learn.view import ActionValue, GridRow, Scene


def scenes_of(
    learned: Learner,
    updates: Sequence[Update],
    my_cards: Sequence[int],
    dealers_cards: Sequence[int],
    before: list[GridRow],
    after: list[GridRow],
) -> list[Scene]:
    """There is an update for each decision. The grids are from `before` and `after` the round."""
    mine = list(map(card_name, my_cards))
    dealer = list(map(card_name, dealers_cards))
    face_up = [dealer[0]] if learned.hyperparameters.rules.hole == "late" else [dealer[0], "#"]
    decisions = []
    changes = []
    grid = before
    for number, update in enumerate(updates, 1):
        state, choice, *working = describe_update(update, learned).paragraphs
        hand = hand_of(my_cards[: number + 1])
        cell = [hand_name(hand), dealer[0]]
        values = _values_before(update)
        held = mine[: number + 1]
        lines = [state, choice]
        decisions.append(Scene(f"Decision {number}", face_up, held, lines, before, cell, values))
        grid = _with_cell(grid, after, hand, dealers_cards[0])
        changes.append(Scene(f"Update {number}", dealer, mine, lines + working, grid, cell))
    # The cells that borrow from the updated ones follow at the end.
    changes[-1] = replace(changes[-1], grid=after)
    end = (
        f"It ends on {_ending(my_cards)}, and the dealer on {_ending(dealers_cards)}. "
        f"The reward is {updates[-1].final_reward:+g}."
    )
    return [*decisions, Scene("The reward", dealer, mine, [end], before), *changes]


def _values_before(update: Update) -> list[ActionValue]:
    step = update.step
    return [
        ActionValue(ACTIONS[action], float(update.values[action]), bool(action == step.action))
        for action in range(step.legal)
    ]


def _with_cell(grid: list[GridRow], after: list[GridRow], hand: Hand, up: int) -> list[GridRow]:
    """A copy of the grid, with this one cell as it is `after`."""
    row = HANDS.index(hand)
    column = UP_CARDS.index(up)
    changed = GridRow(grid[row].hand, [*grid[row].marks], [*grid[row].met])
    changed.marks[column] = after[row].marks[column]
    changed.met[column] = after[row].met[column]
    return [*grid[:row], changed, *grid[row + 1 :]]


def _ending(cards: Sequence[int]) -> str:
    hand = hand_of(cards)
    return "a bust" if is_bust(hand) else hand_name(hand)
