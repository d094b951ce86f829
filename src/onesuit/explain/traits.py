"""What is true of an agent and its table. `data/questions.toml` picks its words by these."""

from onesuit.agents.base import Agent
from onesuit.agents.baselines import ChartAgent
from onesuit.agents.learners import doubles
from onesuit.agents.opponents import SOLVERS
from onesuit.blackjack.charts import CHARTS
from onesuit.blackjack.rules import Rules, house_of
from onesuit.explain.kinds import learners_kind


def traits_of(agent: Agent, rules: Rules) -> set[str]:
    traits = {"all", rules.reshuffle}
    traits.add("late hole" if rules.hole == "late" else "hole")
    if rules.cut < house_of(rules).deck_size:
        traits.add("carries over")
    if doubles(agent):
        traits.add("doubles")
    if not (isinstance(agent, ChartAgent) and agent.chart == CHARTS["basic"]):
        traits.add("not the chart")

    if kind := learners_kind(agent):
        return traits | kind.traits()
    if agent.method in SOLVERS:
        return traits | {agent.method, "solvers", "sees hole"}
    if agent.method == "custom":
        return traits | {"fixed", "custom"}
    return traits | {agent.method, "fixed", "blind to hole"}
