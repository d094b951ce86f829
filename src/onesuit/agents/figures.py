"""An agent's policy and learning curve as figures.

Colours are from the Okabe-Ito palette, and never carry meaning alone.
"""

import io
from collections.abc import Mapping, Sequence
from itertools import cycle

from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from onesuit.agents.grids import Grid
from onesuit.blackjack.cards import card_name
from onesuit.blackjack.charts import HANDS, UP_CARDS
from onesuit.blackjack.hands import hand_name
from onesuit.learning.learner import CurvePoint
from onesuit.simulation.result import Result

BLUE = "#0072B2"
ORANGE = "#E69F00"
GREEN = "#009E73"
PINK = "#CC79A7"
SKY = "#56B4E9"
RED = "#D55E00"
LINES = [(ORANGE, ":"), (GREEN, "--"), (PINK, "-."), (SKY, (0, (5, 1, 1, 1, 1, 1)))]
_MARK_COLOURS = {"S": SKY, "H": "#F0E442", "D": RED, "Ds": RED, "": "white"}


class _ShownFigure(Figure):
    """A notebook shows it even if pyplot was never imported."""

    def _repr_png_(self) -> bytes:
        content = io.BytesIO()
        self.savefig(content, format="png")
        return content.getvalue()


def new_figure(width: float, height: float) -> Figure:
    return _ShownFigure(figsize=(width, height), layout="constrained")


def as_label(name: str) -> str:
    """Between two dollar signs, matplotlib would read a formula."""
    return name.replace("$", r"\$")


def heat_maps(grids: Mapping[str, Grid]) -> Figure:
    figure = new_figure(max(4.6, 1.1 + 2.3 * len(grids)), 5.8)
    marks = list(_MARK_COLOURS)
    colours = ListedColormap(list(_MARK_COLOURS.values()))
    panels = figure.subplots(1, len(grids), sharey=True, squeeze=False)[0]
    for axes, (title, grid) in zip(panels, grids.items(), strict=True):
        cells = [[grid.get((hand, up_card), "") for up_card in UP_CARDS] for hand in HANDS]
        places = [[marks.index(text) for text in row] for row in cells]
        axes.pcolormesh(places, cmap=colours, vmin=0, vmax=len(marks), ec="white", lw=0.5)
        for y, row in enumerate(cells):
            for x, text in enumerate(row):
                axes.text(x + 0.5, y + 0.55, text, ha="center", va="center", size=7)
        axes.set_xticks([x + 0.5 for x in range(len(UP_CARDS))], map(card_name, UP_CARDS))
        axes.set_yticks([y + 0.5 for y in range(len(HANDS))], map(hand_name, HANDS), size=8)
        axes.set(title=as_label(title), xlabel="dealer's up-card", ylim=(len(HANDS), 0))
    panels[0].set_ylabel("my hand")
    names = {"S": "stand", "H": "hit", "D": "double (Ds: else stand)"}
    used = {text[:1] for grid in grids.values() for text in grid.values()}
    keys = [Patch(color=_MARK_COLOURS[m], label=f"{m} {names[m]}") for m in names if m in used]
    figure.legend(handles=keys, loc="outside lower center", ncols=3, frameon=False)
    return figure


def learning_curves(
    curve: Sequence[CurvePoint],
    baselines: Sequence[Result] = (),
    regrets: Mapping[int, float] | None = None,
) -> Figure:
    """Points, wins, ε and any regrets along the training, with `baselines` as level lines."""
    figure = new_figure(8, 5.5 if regrets else 3.2)
    panels = figure.subplots(2, 2).ravel() if regrets else figure.subplots(1, 3)
    episodes, points, margins, wins, epsilons = zip(*curve, strict=True)
    panels[0].errorbar(episodes, points, margins, color=BLUE, marker=".", label="the learner")
    panels[1].plot(episodes, wins, color=BLUE, marker=".")
    if None in epsilons:
        panels[2].text(0.5, 0.5, "set by its own code", ha="center", transform=panels[2].transAxes)
        panels[2].set_yticks([])
    else:
        panels[2].plot(episodes, epsilons, color=BLUE, marker=".")
    for result, (colour, style) in zip(baselines, cycle(LINES), strict=False):
        name = as_label(result.agent)
        panels[0].axhline(result.ev_per_round, color=colour, linestyle=style, label=name)
        panels[1].axhline(result.wins, color=colour, linestyle=style)
    if regrets:
        panels[3].plot(list(regrets), list(regrets.values()), color=BLUE, marker=".")
        panels[3].set_ylim(bottom=0)
    labels = ("points a round, greedy", "win rate, greedy", "ε", "regret: points lost a decision")
    for axes, label in zip(panels, labels, strict=False):
        axes.set_xscale("symlog", linthresh=10)  # A plain log scale has no episode 0.
        axes.set(xlabel="episodes", ylabel=label, xlim=(0, 1.5 * max(1, *episodes)))
        step = 10 if max(episodes) < 10**4 else 100
        axes.set_xticks([0, *(step**n for n in range(1, 7) if step**n <= max(episodes))])
        axes.grid(alpha=0.25)
    figure.legend(loc="outside upper center", ncols=4, frameon=False)
    return figure
