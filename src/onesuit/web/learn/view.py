"""What a screen shows of a lesson. Importing this loads no compiled code."""

from dataclasses import dataclass, field

USUAL_GOAL = 1_000_000  # Episodes.


@dataclass(frozen=True)
class GridRow:
    hand: str
    marks: list[str]  # For each up-card.
    met: list[bool]  # False where the mark is borrowed from other cells.


@dataclass(frozen=True)
class ActionValue:
    action: str
    value: float
    taken: bool


@dataclass(frozen=True)
class Scene:
    """One moment of a hand. "#" is the face-down card."""

    title: str
    dealer: list[str]
    mine: list[str]
    lines: list[str]
    grid: list[GridRow]  # As it stands at this moment.
    cell: list[str] = field(default_factory=list)  # The grid's row and column that it is about.
    values: list[ActionValue] = field(default_factory=list)  # Of the legal actions.


@dataclass(frozen=True)
class ExploringPoint:
    episodes: int
    wins: float  # The win rate with random actions, at the ε of that moment.


@dataclass(frozen=True)
class Run:
    """A learning curve, by column."""

    title: str  # What differs from the usual choices.
    settings: str  # All of them.
    table: str  # Only at the same table can two runs' points be compared.
    episodes: list[int]
    points: list[float]
    wins: list[float]
    ci95: float  # Of the latest points.
    exploring: list[ExploringPoint] = field(default_factory=list)

    def __post_init__(self) -> None:
        if not 0 < len(self.episodes) == len(self.points) == len(self.wins):
            raise ValueError("A curve has a point or more, and each is in every column.")


@dataclass(frozen=True)
class ListedRun:
    name: str
    title: str
    episodes: int
    goal: int
    points: float
    ci95: float


@dataclass(frozen=True)
class LessonView:
    name: str
    episodes: int
    goal: int
    epsilon: float
    run: Run
    before: Run | None  # The run to compare with. Until another is chosen, the one before.
    compared_with: str | None  # Its name.
    up_cards: list[str]
    grid: list[GridRow]
    hand: list[Scene]  # Empty unless the latest step was one hand.
    unsaved: str  # Why it could not be saved, if it could not.


@dataclass(frozen=True)
class Level:
    agent: str
    points: float
    ci95: float
    wins: float


@dataclass(frozen=True)
class Baselines:
    levels: list[Level]
