"""A game in hindsight: each of one seat's decisions beside the best, and skill beside luck."""

from bisect import bisect_right
from contextlib import suppress
from dataclasses import dataclass, field
from math import ceil
from typing import Any

from onesuit.blackjack.cards import card_name, card_names
from onesuit.blackjack.charts import ALL_BASIC, SeatCharts
from onesuit.blackjack.deal import MAX_SEATS
from onesuit.blackjack.grading import grade
from onesuit.blackjack.round import ACTIONS, CHOICE, HIT
from onesuit.blackjack.rules import check_seat
from onesuit.document import Document, Section
from onesuit.errors import NoDecisionError
from onesuit.explain.decisions import Decision, judge
from onesuit.explain.wording import signed
from onesuit.simulation.policies import without_doubling
from onesuit.transcript.log import Log
from onesuit.transcript.table import observe
from onesuit.transcript.tokens import Kind
from onesuit.transcript.wording import plural
from onesuit.transcript.wording import signed as signed_whole

_PLOT_ROWS = 9
_PLOT_COLUMNS = 20


@dataclass(frozen=True)
class PlottedDocument:
    """A `Document`, and the scores for a plot that the page draws itself."""

    lead: str
    sections: list[Section]
    history: list[list[int]]  # Every seat's score at the start, and after each round.
    seat: int
    mine: bool  # Whether that seat is the user's own.


@dataclass
class ReviewedRound:
    number: int
    decisions: list[Decision] = field(default_factory=list)
    points: int | None = None  # None while it is unfinished or unsettled.


@dataclass(frozen=True)
class Review:
    seat: int
    rounds_played: int
    scores: list[int]
    history: list[list[int]]  # Every seat's score at the start, and after each round.
    rounds: list[ReviewedRound]
    gap: int | None  # None if the other seats' scores are not keyed.
    scores_are_sure: bool = True
    mine: bool = True  # Whether the seat is the user's own.

    @property
    def cost(self) -> float:
        """What the decisions gave up, in every round so far."""
        return sum(decision.cost for round in self.rounds for decision in round.decisions)

    @property
    def parts(self) -> dict[str, float]:
        """They add up to the score."""
        scored = [round for round in self.rounds if round.decisions and round.points is not None]
        dealt = sum(max(round.decisions[0].values.values()) for round in scored)
        skill = -sum(decision.cost for round in scored for decision in round.decisions)
        points = sum(round.points or 0 for round in scored)
        return {
            "deal": dealt,
            "skill": skill,
            "draws": points - dealt - skill,
            "other": self.scores[self.seat - 1] - points,
        }

    def document(self) -> Document:
        return _document(self, with_plot=True)

    def for_page(self) -> PlottedDocument:
        plain = _document(self, with_plot=False)
        return PlottedDocument(plain.lead, plain.sections, self.history, self.seat, self.mine)

    def to_dict(self) -> dict[str, Any]:
        return {
            "rounds": self.rounds_played,
            "scores": self.scores,
            "seat": self.seat,
            "gap": self.gap,
            "grade": None if self.gap is None else grade(self.gap),
            "scores_are_sure": self.scores_are_sure,
            "cost": self.cost,
            "parts": self.parts,
            "decisions": [
                {"round": round.number, "action": made.action, "best": made.best}
                | {"cost": made.cost, "ev": made.values}
                for round in self.rounds
                for made in round.decisions
            ],
        }


def review(
    log: Log, seat: int, game_rounds: int, later_seats: SeatCharts = ALL_BASIC, double: bool = True
) -> Review:
    check_seat(log.state.rules, seat)
    seats = log.state.rules.seats
    seated = _seatings(log)
    ends = [log.state_before(start) for start in log.round_starts]
    rounds = [ReviewedRound(state.rounds_played + 1) for state in ends]
    for round, after, end in zip(rounds, ends[1:], log.round_starts[1:], strict=False):
        round.number = after.rounds_played
        round.points = after.last.points[seated[end][seat - 1]] if after.last else None
    for index, state, token in log.steps():
        if state.round.phase != CHOICE or state.due != seated[index][seat - 1]:
            continue
        if token.kind in (Kind.CARD, Kind.ACTION):
            action = ACTIONS[token.number if token.kind == Kind.ACTION else HIT]
            with suppress(NoDecisionError):  # A missed card leaves nothing to judge.
                seen = observe(state, game_rounds)
                decision = judge(seen if double else without_doubling(seen), action, later_seats)
                rounds[bisect_right(log.round_starts, index) - 1].decisions.append(decision)
    by_round = {
        state.rounds_played: [state.scores[at] for at in seated[start][:seats]]
        for state, start in zip(ends, log.round_starts, strict=True)
    }
    history = [by_round[0]]
    state = log.state
    for played in range(1, state.rounds_played + 1):  # A resynchronised game skips some.
        history.append(by_round.get(played, history[-1]))
    scores = list(state.scores[:seats])
    behind = state.gap_of(seat)
    return Review(seat, state.rounds_played, scores, history, rounds, behind, state.scores_are_sure)


def _seatings(log: Log) -> list[list[int]]:
    """Before each token and after the last: where the player who ends in each seat was sitting."""
    seatings = [list(range(MAX_SEATS))]
    for token in reversed(log.tokens):
        pair = (token.number - 1, int(token.value) - 1) if token.kind == Kind.SWAP else ()
        swapped = dict(zip(pair, pair[::-1], strict=True))
        seatings.append([swapped.get(at, at) for at in seatings[-1]])
    return seatings[::-1]


def _standing(found: Review) -> str:
    if not found.rounds_played:
        return "No round is over yet."
    score = f"After round {found.rounds_played}, seat {found.seat} has "
    score += signed_whole(found.scores[found.seat - 1])
    if found.gap is None:
        return f"{score}."
    place = f"{found.gap} behind the best" if found.gap else "the best score"
    return f"{score}, {place}, which at the game's end earns grade {grade(found.gap)}."


def _lead(found: Review) -> str:
    decisions = [decision for each in found.rounds for decision in each.decisions]
    worse = sum(decision.cost > 0 for decision in decisions)
    lead = _standing(found)
    made = plural(len(decisions), "decision")
    if not decisions:
        lead += f" Seat {found.seat} made no decision that can be judged."
    elif not worse:
        lead += f" Seat {found.seat} made {made}, and gave up nothing against exact play."
    else:
        lead += (
            f" In {worse} of {made}, seat {found.seat} gave up expected points against exact play: "
            f"{found.cost:.2f} in all."
        )
    if unscored := round(found.cost + found.parts["skill"], 2):
        lead += f" Of that, {unscored:.2f} is in rounds with no result, and so not in the score."
    if not found.scores_are_sure:
        lead += (
            " Some hands scored 0 for want of their cards, so the gap and the grade may be wrong."
        )
    if uncounted := sum(not decision.seen.counted for decision in decisions):
        lead += f" With no count, {plural(uncounted, 'decision')} had to be judged by an estimate."
    return lead


def _document(found: Review, with_plot: bool) -> Document:
    meanings = {
        "deal": "luck of the deal: the hands' worth with best play",
        "skill": "skill: what the decisions gave up",
        "draws": "luck of the draws after that",
        "other": "corrections, and hands with missed cards",
    }
    parts = {key: round(value, 2) for key, value in found.parts.items()}
    parts["draws"] += found.scores[found.seat - 1] - sum(parts.values())  # So that they add up.
    split = [
        [text, signed(parts[key], 2)]
        for key, text in meanings.items()
        if parts[key] or key != "other"
    ]
    scores = [
        [f"seat {n}" for n in range(1, len(found.scores) + 1)],
        [signed_whole(s) for s in found.scores],
    ]
    sections = [
        Section("Scores", table=scores, closing=_text_plot(found) if with_plot else []),
        Section("Skill and luck", table=[["the score is made of", "points"], *split]),
        Section(
            "Round by round",
            [
                "Best means the most expected points, and = that the action taken had them. Play "
                "for the grade sometimes gives some up on purpose."
            ],
            [["round", "cards", "up", "did", "best", "cost", "scored"], *_rows(found)],
        ),
    ]
    return Document(_lead(found), sections)


def _rows(found: Review) -> list[list[str]]:
    rows = []
    for round in found.rounds:
        for made in round.decisions:
            number = str(round.number) if made is round.decisions[0] else ""
            cards = card_names(made.seen.cards), card_name(made.seen.up_card)
            verdict = (made.best, f"{made.cost:.3f}") if made.cost else ("=", "")
            rows.append([number, *cards, made.action, *verdict, ""])
        if round.decisions and round.points is not None:
            rows[-1][-1] = signed_whole(round.points)
    return rows


def _text_plot(found: Review) -> list[str]:
    """Each seat's score by round. My own mark is drawn over the others'."""
    history = found.history[:: max(1, ceil((len(found.history) - 1) / _PLOT_COLUMNS))]
    low = min(map(min, history))
    high = max(map(max, history))
    step = max(1, ceil((high - low) / (_PLOT_ROWS - 1)))
    lines = []
    for level in range(round(high / step), round(low / step) - 1, -1):
        marks = []
        for scores in history:
            here = [n for n, score in enumerate(scores, 1) if round(score / step) == level]
            marks.append("*" if found.seat in here else str(here[0]) if here else " ")
        lines.append(f"{level * step:+4d} | {'  '.join(marks)}")
    return ["", *lines, f"       rounds 0 to {found.rounds_played}; * is seat {found.seat}"]
