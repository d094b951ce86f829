"""What an agent scored in simulated games. Importing this loads no NumPy."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    """One agent's games. Each `ci95` is the half-width of a 95% interval, over whole games.

    Attributes:
        ev_per_round: Its mean points a round.
        top_band: The share of games that earned 25. `bands` has each grade's share.
        wins: The share of rounds that it won, and likewise `draws`, `losses` and `doubles`.
        score_sd: The standard deviation of a game's score.
        versus_first: Its points and grade less the first agent's, on the same shuffles.
        hands_per_second: The simulation's speed, counting every seat's hand.
    """

    agent: str
    games: int
    ev_per_round: float
    ci95: float
    top_band: float
    top_band_ci95: float
    expected_grade: float
    expected_grade_ci95: float
    bands: dict[str, float]
    wins: float
    draws: float
    losses: float
    doubles: float
    score_sd: float
    score_percentiles: dict[str, int]
    versus_first: dict[str, float]
    hands_per_second: float

    def __str__(self) -> str:
        return f"{self._points()}, and the top grade in {self.top_band:.1%} of {self.games:,} games"

    def _points(self) -> str:
        return f"{self.agent}: {self.ev_per_round:+.4f} ± {self.ci95:.4f} points a round"


class ResultAlone(Result):
    """A result with no rival. Every game then earns the top grade, so that is left unsaid."""

    def __str__(self) -> str:
        return f"{self._points()} in {self.games:,} games"
