"""What a learner sees and values, with the solver's values beside its own."""

from onesuit.agents.learners import LENDERS, LearnedAgent, NetworkAgent, OwnTableAgent, QTableAgent
from onesuit.document import Document, Section
from onesuit.explain.numbers import signed
from onesuit.explain.phrases import DOING, counted_cards, runner_up, situation
from onesuit.explain.states import features_in_words, state_in_words
from onesuit.game.cards import RANKS, Cards, gather, size, spread
from onesuit.game.counting import HI_LO_TAGS, Tags, running_count, tag_of, true_count
from onesuit.game.features import COMPOSITION, TRUE_COUNT, count_of, known_dealer
from onesuit.game.hands import hand_name
from onesuit.game.observation import Observation
from onesuit.game.round import ACTIONS
from onesuit.game.rules import house_of
from onesuit.learning.fallback import NOWHERE, OWN_ROW, Reading
from onesuit.learning.network import INPUTS
from onesuit.solver.solve import Solution


def explain_table(agent: QTableAgent, seen: Observation, exact: Solution) -> Document:
    reading, table, hyper = agent.read(seen), agent.learned, agent.learned.hyperparameters
    features, detail, state = hyper.feature_set, "", agent.choose(seen).note
    if reading.source == OWN_ROW:
        state = f"{state_in_words(table, table.state(seen.position))}."
        if hyper.counts:
            detail = f" at a count of {count_of(features, seen.position.unseen, hyper.tags):+d}"
        elif features == COMPOSITION:
            detail = " and these unseen cards"
    sections = [Section("The state, as it sees it", [state])]
    if hyper.counts and seen.counted:
        deck, unseen = house_of(seen.rules).deck, seen.deck.unseen
        sections.append(count_section(deck, unseen, features == TRUE_COUNT, hyper.tags))
    return Document(
        lead_for(seen, detail, "my table", reading), sections + closing(agent, reading, exact)
    )


def explain_own_table(agent: OwnTableAgent, seen: Observation, exact: Solution) -> Document:
    reading, table = agent.read(seen), agent.learned
    state = f"{table.hyperparameters.features} gives {table.state_text(seen)}."
    return Document(
        lead_for(seen, "", "my table", reading),
        [Section("The state, as it sees it", [state]), *closing(agent, reading, exact)],
    )


def explain_network(agent: NetworkAgent, seen: Observation, exact: Solution) -> Document:
    reading, position = agent.read(seen), seen.position
    sizes = " → ".join(str(len(biases)) for _, biases in agent.learned.layers)
    dealer = hand_name(known_dealer(position)) if position.known_hole else "not known"
    when = "as my first action" if position.can_double else "after a hit"
    inputs = [
        f"I have {situation(seen)}, {when}. The dealer's hand is {dealer}. "
        f"Drawable cards: {counted_cards(position.drawable)}.",
        "The dealer's hand is known only where counting gives the hole card away. Totals and the "
        f"up-card are one-hot and the drawable cards are shares. The layers: {INPUTS} → {sizes}.",
    ]
    return Document(
        lead_for(seen, " and these unseen cards", "my network", reading),
        [Section("The network's inputs", inputs), *closing(agent, reading, exact)],
    )


def tagged(cards: Cards, tag: int, tags: Tags = HI_LO_TAGS) -> Cards:
    """Those of the cards that have this tag."""
    return gather(card for card in spread(cards) if tag_of(card, tags) == tag)


def count_section(
    deck: Cards, unseen: Cards, with_true_count: bool = False, tags: Tags = HI_LO_TAGS
) -> Section:
    used = sorted({tag_of(card, tags) for card in RANKS}, reverse=True)
    by_tag = {tag: tagged(deck - unseen, tag, tags) for tag in used}
    rows = [[f"{tag:+d}", counted_cards(c), f"{tag * size(c):+d}"] for tag, c in by_tag.items()]
    result = f"The running count is {running_count(unseen, tags):+d}."
    if start := running_count(deck, tags):
        result = f"These tags do not balance, so the count starts at {start:+d}. {result}"
    if with_true_count:
        each = true_count(unseen, tags)
        result += f" With {size(unseen)} cards unseen, that is {each:+d} for each 52."
    return Section(
        "The count", table=[["each counts", "seen in this deck", "sum"], *rows], closing=[result]
    )


def lead_for(seen: Observation, detail: str, holder: str, reading: Reading) -> str:
    """It never calls a value learned that is borrowed, or that is still the 0 it started as."""
    values, best = dict(zip(ACTIONS, reading.values, strict=False)), ACTIONS[reading.action]
    start = f"With {situation(seen)}{detail}, I {best}"
    if reading.source == NOWHERE or not any(reading.visits or reading.values):
        return f"{start}, only because {holder} has learned nothing here and every value is 0."
    untried = [action for action, n in zip(ACTIONS, reading.visits, strict=False) if n == 0]
    first, second = (
        f"{DOING[action]} was never tried and so still has its first value, 0"
        if action in untried
        else f"{DOING[action]} is worth about {signed(values[action], 2)} points"
        for action in (best, runner_up(values, best))
    )
    level = " Between equal values I take the first." * (reading.values.count(values[best]) > 1)
    if reading.source != OWN_ROW:
        return (
            f"{start}. {holder.capitalize()} knows too little of this very state, so I borrow its "
            f"average for {LENDERS[reading.source]}. There, {first}, and {second}.{level}"
        )
    how = f"in {holder}" if untried else f"{holder} has learned that here"
    return f"{start}, because {how} {first}, and {second}.{level}"


def closing(agent: LearnedAgent, reading: Reading, exact: Solution) -> list[Section]:
    rows = [
        [action, signed(value), *(f"{n:,}" for n in reading.visits[index : index + 1])]
        + [signed(exact.values[action].points)]
        for index, (action, value) in enumerate(zip(ACTIONS, reading.values, strict=False))
    ]
    header = ["action", "Q", *(["visits"] if reading.visits else []), "solver"]
    note = (
        f"The solver would {exact.action}. Its values are for this very position, where a "
        "Q-value is an average over all that look alike. The learner never saw them."
    )
    title = "Its values" if reading.source in (OWN_ROW, NOWHERE) else "The values that it borrows"
    return [
        Section(title, table=[header, *rows], closing=[note]),
        Section("What it cannot see", [features_in_words(agent.learned, "hides")]),
    ]
