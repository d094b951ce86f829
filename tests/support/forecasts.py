"""The chance of the top grade that `grade` states, beside the share of games that earn it."""

from onesuit import Rules
from onesuit.agents.loading import load_agent
from onesuit.simulation.chance import Purpose, root_seed
from onesuit.simulation.policies import OUTSIDE, Policy
from onesuit.simulation.stepping import Chair, Games


def forecast(name, rounds, behind, games, seed):
    """Seat 5 starts behind seats 1 and 3. Its first decision is the forecast; `name` plays on."""
    rules, root = Rules(), root_seed(seed, Purpose.EVALUATION)
    grade, agent = load_agent("grade", rules), load_agent(name, rules)
    rivals = [load_agent("basic", rules).policy(1)] * 4
    paused = Games([rules], [*rivals, Policy(OUTSIDE)], rounds, Chair(5))
    played = Games([rules], [*rivals, agent.policy(5)], rounds)
    stated = earned = 0
    for number in range(games):
        for game in (paused, played):
            game.begin(root, number)
            game.states[0].seen.scores[:] = [behind, 0, max(0, behind - 1), 0, 0]
        paused.step()
        seen = paused.onlooker.observe()
        stated += grade.solution(seen).values[agent.act(seen)].top_band
        for _ in range(rounds):
            played.step()
        scores = played.states[0].seen.scores
        earned += max(scores) - scores[4] <= 10
    return stated / games, earned / games
