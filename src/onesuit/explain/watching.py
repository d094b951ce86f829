"""A learning curve with the baselines and the regret, as a plot and as CSV."""

from pathlib import Path

from onesuit.agents.learners import NetworkAgent, QTableAgent
from onesuit.agents.loading import load_agent
from onesuit.agents.opponents import Opponents
from onesuit.explain.plots import check_plot_name, learning_curves, save_plot
from onesuit.explain.results import BASELINES, measure_named
from onesuit.explain.survey import Setting, survey
from onesuit.files.sheets import as_csv
from onesuit.files.storage import check_writable, write_whole
from onesuit.learning.curve import CurvePoint
from onesuit.learning.network import Network
from onesuit.learning.training import Learned

_PROBE_ROUNDS = 3000


class Watcher:
    """Regret is the mean cost of the learner's choices in positions from exact play."""

    def __init__(self, learned: Learned, opponents: Opponents, plot: Path) -> None:
        check_plot_name(plot)
        check_writable(plot)
        recipe = learned.recipe
        self._learned, self._plot = learned, plot
        self._setting = Setting(recipe.rules, recipe.seat, opponents, recipe.rounds, recipe.seed)
        exact = load_agent("exact", recipe.rules, opponents)
        self._probes = survey(exact, self._setting, self._setting.games_for(_PROBE_ROUNDS))
        self.regrets: dict[int, float] = {}

    def measure_regret(self) -> None:
        learned = self._learned
        agent = (
            NetworkAgent("", learned)
            if isinstance(learned, Network)
            else QTableAgent("", learned, learned.recipe.rules)
        )
        costs = [p._replace(action=agent.choose(p.seen).action).cost for p in self._probes]
        self.regrets[learned.episodes] = round(sum(costs) / len(costs), 5)

    def save(self) -> None:
        curve, plot = self._learned.curve, self._plot
        baselines = {name: measure_named(name, self._setting) for name in BASELINES}
        levels = [round(result["ev_per_round"], 4) for result in baselines.values()]
        header = [*CurvePoint._fields, "regret", *(f"{name}_ev_per_round" for name in baselines)]
        rows = [[*point, self.regrets.get(point.episodes, ""), *levels] for point in curve]
        write_whole(plot.with_suffix(".csv"), as_csv([header, *rows]))
        save_plot(learning_curves(curve, baselines, self.regrets), plot)
