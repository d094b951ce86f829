"""The weights settling, and bankrolls over time."""

from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from onesuit.agents.figures import BLUE, GREEN, ORANGE, RED, new_figure
from onesuit.betting.ledger import STRETCH, Terms
from onesuit.betting.wording import bettor_titles, conditions
from onesuit.blackjack.cards import RANKS, card_name
from onesuit.simulation.statistics import Numbers

_STYLES = {"learned": (BLUE, "-"), "count": (ORANGE, "--"), "flat": (GREEN, ":")}
_STRETCHES_DRAWN = 30


def figure_of(terms: Terms, history: dict[int, Numbers], won: dict[str, Numbers]) -> Figure:
    figure = new_figure(10, 7.5)
    figure.suptitle(f"Learning when to bet: {conditions(terms)}", wrap=True)
    panels = figure.subplot_mosaic([["weights", "weights"], ["long", "short"]])
    _draw_weights(panels["weights"], history)
    _draw_long_run(panels["long"], terms, won)
    _draw_stretches(panels["short"], terms, won["learned"])
    for axes in panels.values():
        axes.grid(alpha=0.25)
    return figure


def _draw_weights(axes: Axes, history: dict[int, Numbers]) -> None:
    axes.set(
        title="The ten weights: what one card out of a full deck adds",
        xlabel="rounds learned from",
        ylabel="percent of a bet",
        xscale="log",
    )
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    if not history:
        return
    rounds = list(history)
    weights = np.array(list(history.values()))  # [point, rank]
    # The first guesses are wild, so the scale is that of the last.
    reach = 2 * np.abs(weights[-1]).max() or 1.0
    axes.set(xlim=(0.9 * rounds[0], rounds[-1]), ylim=(-reach, reach))
    heights = _apart(weights[-1], 0.1 * reach)
    for card, line, height in zip(RANKS, weights.T, heights, strict=True):
        (drawn,) = axes.plot(rounds, line, linewidth=1.3)
        axes.annotate(
            f"{card_name(card)}  {line[-1]:+.2f}",
            (rounds[-1], line[-1]),
            (1.03, height),
            textcoords=("axes fraction", "data"),
            va="center",
            arrowprops={"arrowstyle": "-", "color": drawn.get_color(), "relpos": (0, 0.5)},
        )


def _apart(heights: Numbers, gap: float) -> Numbers:
    """Labels' heights, in the same order, with room for each."""
    placed = heights.copy()
    order = np.argsort(heights)
    for below, above in pairwise(order):
        placed[above] = max(placed[above], placed[below] + gap)
    return np.asarray(placed - (placed - heights).mean())


def _draw_long_run(axes: Axes, terms: Terms, won: dict[str, Numbers]) -> None:
    for name, title in bettor_titles(terms).items():
        colour, style = _STYLES[name]
        totals = _bankroll(terms, won[name])
        step = max(1, len(totals) // 500)
        rounds = np.arange(0, len(totals), step)
        axes.plot(rounds, totals[rounds], color=colour, linestyle=style, label=title)
    axes.axhline(terms.bankroll, color="black", linewidth=0.8)
    axes.set(title="Three ways to bet on the same cards", xlabel="rounds played")
    axes.set_ylabel("bankroll, with debt allowed")
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.legend(frameon=False)


def _draw_stretches(axes: Axes, terms: Terms, won: Numbers) -> None:
    count = min(_STRETCHES_DRAWN, len(won) // STRETCH)
    for stretch in won[: count * STRETCH].reshape(count, STRETCH):
        totals = _bankroll(terms, stretch).round(6)
        broke = np.flatnonzero(totals <= 0)
        if len(broke):
            axes.plot(totals[: broke[0] + 1], color=RED, linewidth=0.8)
            axes.plot(broke[0], totals[broke[0]], "x", color=RED)
        else:
            axes.plot(totals, color=BLUE, linewidth=0.7, alpha=0.45)
    axes.axhline(terms.bankroll, color="black", linewidth=0.8)
    axes.set(title="Its first stretches of play (× is ruin)", xlabel="rounds played")
    axes.set_ylabel("bankroll in smallest bets")


def _bankroll(terms: Terms, won: Numbers) -> Numbers:
    return np.cumsum(np.append(terms.bankroll, won))
