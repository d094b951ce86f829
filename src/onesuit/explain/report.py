"""The report: one page about one agent, with every number measured from that agent."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from onesuit.agents.base import Agent
from onesuit.agents.figures import heat_maps, learning_curves
from onesuit.agents.grids import Grid, grid_of
from onesuit.agents.learners import learned_by
from onesuit.agents.opponents import SOLVERS
from onesuit.agents.own.agent import CustomAgent
from onesuit.agents.solvers import TextbookAgent
from onesuit.blackjack.charts import HANDS, UP_CARDS, cell
from onesuit.blackjack.grading import GRADES
from onesuit.blackjack.rules import house_of
from onesuit.document import Document, Section
from onesuit.explain.charting import chart_of, how_flattened
from onesuit.explain.concepts import decision_process, method_of
from onesuit.explain.decisions import FEWEST_GAMES, Decision, Estimate, Seating, in_short_games
from onesuit.explain.gain import gain_section, measure_gain
from onesuit.explain.kinds import learners_kind
from onesuit.explain.plots import as_bytes
from onesuit.explain.results import (
    BASELINES,
    grades_section,
    measure,
    measure_named,
    points_section,
    survey,
)
from onesuit.explain.wording import as_html, situation, with_interval
from onesuit.simulation.result import Result

STEPS = 100  # Of progress.
_SURVEY_ROUNDS = 12_000
_GAIN_ROUNDS = 6_000
_MISTAKES_SHOWN = 8
_FEWEST_VOTES = 3
_POLICY = "The policy"
_BY_COUNT = "How the policy shifts with the count"
_CURVE = "Learning"
_LUCK = "One game is short, so luck counts for much in it: see the range of scores above."


def report(agent: Agent, seating: Seating, advance: Callable[[int], None]) -> str:
    agent = agent.in_seat(seating.seat)
    games = seating.games_for(_SURVEY_ROUNDS)
    decisions = survey(agent, seating, games)
    advance(40)
    results = {agent.name: measure(agent, seating)}
    for name in BASELINES:
        advance(12)
        results[name] = results.get(name) or measure_named(name, seating, agent.doubles)
    policy = grid_of(chart_of(agent, seating, decisions))
    by_count = _grids_by_count(decisions)
    figures = {_POLICY: heat_maps({"": policy}), _BY_COUNT: heat_maps(by_count)}
    sections = [
        _problem(agent, seating),
        _method(agent, seating),
        Section(_POLICY, [how_flattened(agent)]),
        Section(_BY_COUNT, [_count_caption(agent, by_count)]),
    ]
    if kind := learners_kind(agent):
        sections += kind.sections()
    learned = learned_by(agent)
    if learned and learned.curve:
        hyper = learned.hyperparameters
        same_table = (hyper.rules, hyper.seat) == (seating.rules, seating.seat)
        levels = [results[name] for name in BASELINES] if same_table else []
        figures[_CURVE] = learning_curves(learned.curve, levels)
        where = f"at one table ({hyper.rules})" if hyper.any_table else hyper.where
        caption = f"Greedy play during training, {where}, on games that training never saw."
        sections.append(Section(_CURVE, [caption]))
    sections += [
        *_results(agent, seating, list(results.values())),
        _gain(agent, seating, results[agent.name], results["basic"]),
        _mistakes(agent, decisions, games * seating.rounds),
        Section("Limits", [*method_of(agent).limits, _LUCK]),
    ]
    images = {title: as_bytes(figure, "png") for title, figure in figures.items()}
    advance(24)
    title = f"{method_of(agent).title} ({agent.name})"
    return as_html(title, Document(_summary(results[agent.name], seating), sections), images)


def _summary(result: Result, seating: Seating) -> str:
    scores = f"it scores {with_interval(result.ev_per_round, result.ci95, 3)} points a round"
    if seating.rules.seats == 1:
        return f"Alone at the table {scores}. The table: {seating.rules}."
    return (
        f"In seat {seating.seat} among {seating.opponents.name} opponents {scores}, and earns the "
        f"top grade, {GRADES[0]}, in {result.top_band:.1%} of {seating.rounds}-round games. "
        f"The table: {seating.rules}."
    )


def _problem(agent: Agent, seating: Seating) -> Section:
    rows = [[part, text] for part, text in decision_process(agent).items()]
    rest = "later seats and the dealer play" if seating.has_later_seats else "the dealer plays"
    rows.append(["transitions", f"a card from the pile, if I take one; once I stop, {rest}"])
    rows.append(["episode", "a whole game" if agent.method == "grade" else "one round"])
    return Section(
        "The problem as a Markov decision process (MDP)", table=[["part", "here"], *rows]
    )


def _method(agent: Agent, seating: Seating) -> Section:
    paragraphs = method_of(agent).paragraphs
    if isinstance(agent, CustomAgent) and agent.description:
        paragraphs.append(f"It describes itself: {agent.description}")
    if isinstance(agent, TextbookAgent):
        paragraphs.append(
            "This page measures the compiled solver, which takes the same actions much faster. "
            "Where that one gives an estimate, the textbook's may stop with a message instead."
        )
    kind = learners_kind(agent)
    if kind is None:
        if agent.method in SOLVERS and seating.has_later_seats:
            paragraphs.append(f"It assumes that later seats play {seating.opponents.assumed_name}.")
        return Section("The method", paragraphs)
    hyper = kind.hyper
    has_others = hyper.fullest_table.seats > 1
    others = f" among {', '.join(hyper.opponents)} opponents" if has_others else ""
    table = f"{house_of(hyper.rules).deck_size} cards" if hyper.any_table else hyper.rules
    closing = [f"It trained {hyper.where}{others}: {table}."]
    closing += [f"It had other hyperparameters {stage}." for stage in kind.learned.earlier]
    return Section("The method", paragraphs, kind.settings(), closing)


def _grids_by_count(decisions: Sequence[Decision]) -> dict[str, Grid]:
    """The commonest first action in each cell, at negative, zero and positive counts."""
    grids: dict[str, Grid] = {}
    for title, sign in (("count below 0", -1), ("count 0", 0), ("count above 0", 1)):
        votes: dict[int, Counter[str]] = defaultdict(Counter)
        for decision in decisions:
            count = decision.seen.running_count
            if (count > 0) - (count < 0) == sign:
                votes[decision.cell][decision.action] += 1
        grids[title] = {
            (hand, up_card): here.most_common(1)[0][0][0].upper()
            for hand in HANDS
            for up_card in UP_CARDS
            if (here := votes[cell(hand, True, up_card)]).total() >= _FEWEST_VOTES
        }
    return grids


def _count_caption(agent: Agent, grids: dict[str, Grid]) -> str:
    low, _, high = grids.values()
    shared = low.keys() & high.keys()
    changed = sum(low[at] != high[at] for at in shared)
    caption = (
        "The commonest first action in simulated games, by the Hi-Lo running count. Above 0, "
        "tens and aces outnumber small cards among the unseen. A blank cell came up too seldom. "
        f"Of the {len(shared)} cells seen on both sides of 0, {changed} differ."
    )
    if agent.method == "random":
        return f"{caption} For random play that is chance alone."
    learned = learned_by(agent)
    if agent.method in SOLVERS or (learned and learned.hyperparameters.features == "composition"):
        return f"{caption} This agent reads the cards themselves; the count only sorts them here."
    if learned and learned.hyperparameters.count != "hi-lo":
        return f"{caption} This agent keeps another count; Hi-Lo only sorts its decisions here."
    return caption


def _results(agent: Agent, seating: Seating, results: Sequence[Result]) -> list[Section]:
    games = ", ".join(f"{result.games:,} for {result.agent}" for result in results)
    note = f"± is a 95% interval over whole games, of which there were {games}."
    if learned_by(agent):
        note += " Their seeds were never used in training."
    if not agent.doubles:
        note += " For a fair comparison, no agent here may double."
    legend = "The average grade, the share of games that earned each grade, and the final scores."
    if seating.rules.seats == 1:
        legend += " With no rival, every score is the best."
    return [
        Section("Results", [note], points_section(results).table),
        Section("Grades", [legend], grades_section(results).table),
    ]


def _gain(agent: Agent, seating: Seating, mine: Result, charts: Result) -> Section:
    games = max(FEWEST_GAMES, in_short_games(seating).games_for(_GAIN_ROUNDS))
    # The two results share their seeds, so the sum of their intervals is on the safe side.
    lead = Estimate(mine.ev_per_round - charts.ev_per_round, mine.ci95 + charts.ci95)
    return gain_section(measure_gain(agent, seating, games), lead)


def _mistakes(agent: Agent, decisions: Sequence[Decision], rounds: int) -> Section:
    title = "Its costliest mistakes against the solver"
    costs: dict[tuple[str, str, str], list[float]] = defaultdict(list)
    for decision in decisions:
        if decision.cost > 0:
            costs[situation(decision.seen), decision.action, decision.best].append(decision.cost)
    if not costs:
        verdict = f"None in {len(decisions):,} decisions."
        if agent.method == "exact":
            verdict += " That proves nothing, as it is the solver."
        return Section(title, [verdict])
    worst = sorted(costs.items(), key=lambda item: -sum(item[1]))[:_MISTAKES_SHOWN]
    rows = [
        [*kind, str(len(each)), f"{sum(each) / len(each):.3f}", f"{100 * sum(each) / rounds:.3f}"]
        for kind, each in worst
    ]
    summary = (
        f"In {rounds:,} rounds it differed from the best for points in "
        f"{sum(map(len, costs.values())) / len(decisions):.1%} of its decisions, which cost "
        f"{sum(map(sum, costs.values())) / rounds:.3f} points a round. The solver's action "
        "depends on the unseen cards, so a row does not mean that the cell is always wrong."
    )
    header = ["position", "it chose", "solver", "times", "cost each", "cost in 100 rounds"]
    return Section(title, [summary], [header, *rows])
