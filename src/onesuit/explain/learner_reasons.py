"""What a learner sees and values, with the solver's values beside its own."""

from collections.abc import Sequence

from onesuit.agents.learners import NetworkAgent, QTableAgent
from onesuit.document import Document, Section
from onesuit.explain.numbers import signed
from onesuit.explain.phrases import DOING, counted_cards, runner_up, situation
from onesuit.game.cards import Cards, gather, size, spread
from onesuit.game.counting import hi_lo, running_count, true_count
from onesuit.game.features import COLUMNS, COMPOSITION, HI_LO, TRUE_COUNT, count_of, state_of
from onesuit.game.observation import Observation
from onesuit.game.round import ACTIONS
from onesuit.game.rules import house_of
from onesuit.learning.network import INPUTS, row_of
from onesuit.learning.q_table import FINE
from onesuit.learning.state_names import state_columns, state_names
from onesuit.solver.solve import Solution

_UNSEEN_BY_ALL = "what the next pile will hold, the later seats' hands, or the scores"
_COUNT_HIDES = (
    "It cannot see which cards make the count, how many are left, a hole card that counting "
    f"gives away, {_UNSEEN_BY_ALL}."
)
BLIND_SPOTS = {
    "total": "It cannot see any card but its own total and the up-card, so it never counts.",
    "hi-lo": _COUNT_HIDES,
    "true-count": _COUNT_HIDES,
    "composition": f"It cannot see {_UNSEEN_BY_ALL}.",
}


def explain_table(agent: QTableAgent, seen: Observation, exact: Solution) -> Document:
    reading, recipe = agent.read(seen), agent.table.recipe
    features, fine = recipe.feature_set, reading.level == FINE
    counts = features in (HI_LO, TRUE_COUNT)
    detail = ""
    if fine and counts:
        detail = f" at a count of {count_of(features, seen.position.unseen):+d}"
    elif fine and features == COMPOSITION:
        detail = " and these unseen cards"
    state = [agent.choose(seen).note]
    if fine:
        names = state_names(features, state_of(features, seen.position))
        state = [", ".join(map("{}: {}".format, state_columns(features), names)) + "."]
    sections = [Section("The state, as it sees it", state)]
    if counts and seen.counted:
        sections.append(
            count_section(house_of(seen.rules).deck, seen.deck.unseen, features == TRUE_COUNT)
        )
    sections.append(_values(reading.values, exact, reading.visits))
    sections.append(Section("What it cannot see", [BLIND_SPOTS[recipe.features]]))
    return Document(_lead(seen, detail, "my table", reading.values), sections)


def explain_network(agent: NetworkAgent, seen: Observation, exact: Solution) -> Document:
    values = agent.network.values(seen)
    row = zip(COLUMNS[COMPOSITION], row_of(seen), strict=True)
    sizes = " → ".join(str(len(biases)) for _, biases in agent.network.layers)
    inputs = [
        ", ".join(f"{name} {number}" for name, number in row) + ".",
        "The dealer's total is 0 unless counting gives the hole card away. Totals and the "
        f"up-card are one-hot and the unseen cards are shares. The layers: {INPUTS} → {sizes}.",
    ]
    return Document(
        _lead(seen, " and these unseen cards", "my network", values),
        [
            Section("The network's inputs", inputs),
            _values(values, exact),
            Section("What it cannot see", [BLIND_SPOTS["composition"]]),
        ],
    )


def tagged(cards: Cards, tag: int) -> Cards:
    """Those of the cards that have this Hi-Lo value."""
    return gather(card for card in spread(cards) if hi_lo(card) == tag)


def count_section(deck: Cards, unseen: Cards, with_true_count: bool = False) -> Section:
    by_tag = {tag: tagged(deck - unseen, tag) for tag in (1, 0, -1)}
    rows = [[f"{tag:+d}", counted_cards(c), f"{tag * size(c):+d}"] for tag, c in by_tag.items()]
    result = f"The running count is {running_count(unseen):+d}."
    if with_true_count:
        result += f" With {size(unseen)} cards unseen, that is {true_count(unseen):+d} for each 52."
    return Section(
        "The count", table=[["each counts", "seen in this deck", "sum"], *rows], closing=[result]
    )


def _lead(seen: Observation, detail: str, source: str, values: Sequence[float]) -> str:
    learned = dict(zip(ACTIONS, values, strict=False))
    best = max(learned, key=learned.__getitem__)
    second = runner_up(learned, best)
    return (
        f"With {situation(seen)}{detail}, I {best}, because {source} has learned that "
        f"{DOING[best]} is worth about {signed(learned[best], 2)} points here and "
        f"{DOING[second]} {signed(learned[second], 2)}."
    )


def _values(values: Sequence[float], exact: Solution, visits: Sequence[int] = ()) -> Section:
    rows = [
        [action, signed(value), *(f"{n:,}" for n in visits[index : index + 1])]
        + [signed(exact.values[action].points)]
        for index, (action, value) in enumerate(zip(ACTIONS, values, strict=False))
    ]
    header = ["action", "Q", *(["visits"] if visits else []), "exact"]
    note = (
        f"The solver would {exact.action}. Its values are for this very position, where a "
        "Q-value is an average over all that look alike. The learner never saw them."
    )
    return Section("Its values", table=[header, *rows], closing=[note])
