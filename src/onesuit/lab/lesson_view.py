"""What a screen shows of a lesson. Importing this loads no compiled code."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class GridRow:
    hand: str
    marks: list[str]  # For each up-card.
    met: list[bool]  # False where the mark is borrowed from other cells.


@dataclass(frozen=True)
class Scene:
    """One moment of a hand. "#" is the face-down card."""

    title: str
    dealer: list[str]
    mine: list[str]
    lines: list[str]
    cell: list[str] = field(default_factory=list)  # The grid's row and column that it is about.


@dataclass(frozen=True)
class Run:
    """A learning curve, by column."""

    title: str
    episodes: list[int]
    points: list[float]
    wins: list[float]
    ci95: float  # Of the latest points.


@dataclass(frozen=True)
class LessonView:
    name: str
    episodes: int
    goal: int
    epsilon: float
    run: Run
    before: Run | None  # The last run, to compare with.
    up_cards: list[str]
    grid: list[GridRow]
    hand: list[Scene]  # Empty unless the latest step was one hand.


@dataclass(frozen=True)
class Level:
    agent: str
    points: float
    ci95: float
    wins: float


@dataclass(frozen=True)
class Baselines:
    levels: list[Level]


@dataclass(frozen=True)
class LessonChoices:
    algorithms: list[str]
    features: list[str]
    counts: list[str]
