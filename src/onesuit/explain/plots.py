"""Figures. Colours are from the Okabe-Ito palette, and never carry meaning alone."""

import io
from collections.abc import Mapping, Sequence
from itertools import cycle
from pathlib import Path
from typing import Any

from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from onesuit.errors import OnesuitError
from onesuit.files.storage import write_whole
from onesuit.game.cards import card_name
from onesuit.game.charts import HANDS, UP_CARDS
from onesuit.game.hands import Hand, hand_name
from onesuit.learning.curve import CurvePoint

_BLUE, _ORANGE, _GREEN, _PINK, _SKY, _RED = (
    "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00",
)  # fmt: skip
_MARK_COLOURS = {"S": _SKY, "H": "#F0E442", "D": _RED, "Ds": _RED, "": "white"}
_LINES = [(_ORANGE, ":"), (_GREEN, "--"), (_PINK, "-."), (_SKY, (0, (5, 1, 1, 1, 1, 1)))]
_FORMATS = (".png", ".svg", ".pdf")

Grid = Mapping[tuple[Hand, int], str]  # A mark for each hand and up-card that has one.


def heat_maps(grids: Mapping[str, Grid]) -> Figure:
    figure = Figure(figsize=(max(4.6, 1.1 + 2.3 * len(grids)), 5.8), layout="constrained")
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
        axes.set(title=title, xlabel="dealer's up-card", ylim=(len(HANDS), 0))
    panels[0].set_ylabel("my hand")
    names = {"S": "stand", "H": "hit", "D": "double (Ds: else stand)"}
    keys = [
        Patch(color=_MARK_COLOURS[text], label=f"{text} {name}") for text, name in names.items()
    ]
    figure.legend(handles=keys, loc="outside lower center", ncols=3, frameon=False)
    return figure


def learning_curves(
    curve: Sequence[CurvePoint],
    baselines: Mapping[str, Mapping[str, Any]],
    regrets: Mapping[int, float] | None = None,
) -> Figure:
    figure = Figure(figsize=(8, 5.5 if regrets else 3.2), layout="constrained")
    panels = figure.subplots(2, 2).ravel() if regrets else figure.subplots(1, 3)
    episodes, points, margins, wins, epsilons = zip(*curve, strict=True)
    panels[0].errorbar(episodes, points, margins, color=_BLUE, marker=".", label="the learner")
    panels[1].plot(episodes, wins, color=_BLUE, marker=".")
    panels[2].plot(episodes, epsilons, color=_BLUE, marker=".")
    for (name, result), (colour, style) in zip(baselines.items(), _LINES, strict=False):
        panels[0].axhline(result["ev_per_round"], color=colour, linestyle=style, label=name)
        panels[1].axhline(result["wins"], color=colour, linestyle=style)
    if regrets:
        panels[3].plot(list(regrets), list(regrets.values()), color=_BLUE, marker=".")
        panels[3].set_ylim(bottom=0)
    labels = ("points a round, greedy", "win rate, greedy", "ε", "regret: points lost a decision")
    for axes, label in zip(panels, labels, strict=False):
        axes.set(xscale="log", xlabel="episodes", ylabel=label)
        axes.grid(alpha=0.25)
    figure.legend(loc="outside upper center", ncols=4, frameon=False)
    return figure


def score_lines(history: Sequence[Sequence[int]], my_seat: int) -> Figure:
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes, others = figure.subplots(), cycle(_LINES)
    for seat, scores in enumerate(zip(*history, strict=True), 1):
        mine = seat == my_seat
        colour, style = (_BLUE, "-") if mine else next(others)
        label = f"seat {seat}" + " (me)" * mine
        axes.plot(scores, color=colour, linestyle=style, linewidth=1.5 + mine, label=label)
    axes.set(xlabel="rounds played", ylabel="score")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(alpha=0.25)
    figure.legend(loc="outside right center", frameon=False)
    return figure


def as_bytes(figure: Figure, suffix: str) -> bytes:
    content = io.BytesIO()
    figure.savefig(content, format=suffix.lower().lstrip("."), dpi=150)
    return content.getvalue()


def check_plot_name(path: Path) -> None:
    if path.suffix.lower() not in _FORMATS:
        raise OnesuitError(f"A plot's name must end in {', '.join(_FORMATS)}, unlike {path}.")


def save_plot(figure: Figure, path: Path) -> None:
    write_whole(path, as_bytes(figure, path.suffix))
