"""A game that the program deals. Cards that are not yet shown stay in here."""

import secrets
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from onesuit.agents.advice import Advice, advice_from
from onesuit.agents.base import Agent
from onesuit.agents.loading import load_agent
from onesuit.document import Document, Section
from onesuit.errors import IllegalActionError, NoDecisionError
from onesuit.explain.learner_reasons import count_section
from onesuit.explain.phrases import counted_cards
from onesuit.explain.review import Review, review
from onesuit.explain.why import explain
from onesuit.game.charts import ALL_BASIC
from onesuit.game.observation import Observation
from onesuit.game.round import ACTIONS, HOLE_CARD
from onesuit.game.rules import Rules, check_rounds, check_seat
from onesuit.session.adviser import warm_up_solver
from onesuit.session.view import TableView, table_view
from onesuit.simulation.chance import Purpose, root_seed
from onesuit.simulation.players import OUTSIDE, Player
from onesuit.simulation.stepping import SteppedGame
from onesuit.table.log import Log
from onesuit.table.observing import observe
from onesuit.table.tokens import parse

USUAL_RIVALS = ("exact", "basic", "grade", "dealer", "random")


def fresh_seed() -> int:
    return secrets.randbelow(10**6)


def dealer_for(rules: Rules, rounds: int, seed: int) -> SteppedGame:
    """A game in which Python decides for every seat."""
    check_rounds(rounds)
    game = SteppedGame(rules, [Player(OUTSIDE)] * rules.seats, rounds)
    game.begin(root_seed(seed, Purpose.PLAY), 0)
    return game


class Practice:
    """`rivals` fill the other seats in order, and repeat. With no `seat`, the user watches."""

    def __init__(
        self, rules: Rules, seat: int | None, rivals: Sequence[Agent], rounds: int, seed: int
    ) -> None:
        if seat is not None:
            check_seat(rules, seat)
        self.seat, self.rounds, self.seed, self.log = seat, rounds, seed, Log(rules)
        others = [at for at in range(1, rules.seats + 1) if at != seat]
        self._agents = {at: rivals[n % len(rivals)].in_seat(at) for n, at in enumerate(others)}
        self._exact = load_agent("exact", rules)
        warm_up_solver()
        self._dealer = dealer_for(rules, rounds, seed)
        self._unshown: deque[str] = deque()
        self._decisions: list[Observation] = []  # The agents', in the round on show.
        self.said = ""

    @property
    def waits_for(self) -> str:
        """The user's "action", the next "deal", a "step" of the program's, or "nothing"."""
        state = self.log.state
        if self._unshown:
            return "step"
        if state.between_rounds:
            return "nothing" if state.is_over(self.rounds) else "deal"
        return "action" if state.due + 1 == self.seat else "step"

    def view(self) -> TableView:
        seats = range(1, self.log.rules.seats + 1)
        names = [self._agents[at].name if at in self._agents else "You" for at in seats]
        view = table_view(self.log.state, self.seat, self.rounds, names)
        prompts = {"action": "Your turn", "deal": "Ready to deal", "nothing": "Game over"}
        mine = self.waits_for == "action"
        return replace(view, prompt=prompts.get(self.waits_for, self.said), my_turn=mine)

    def step(self) -> None:
        """Show one more card or choice, starting a new round if none is under way."""
        if self.waits_for == "deal":
            self._decisions.clear()
            self._unshown += self._dealer.deal()
            self.said = "Dealing"
        if self.waits_for != "step":
            return
        if not self._unshown:
            seen = self._observe()
            agent = self._agents[seen.seat]
            action = agent.choose(seen).action
            self._decisions.append(seen)
            self._unshown += self._dealer.act(ACTIONS.index(action))
            self.said = f"Seat {seen.seat}, {agent.name}, {action}s on {seen.total}"
        elif self.log.state.round.phase >= HOLE_CARD:
            self.said = "The dealer plays"
        self.log.extend(parse(self._unshown.popleft()))

    def skip_ahead(self) -> None:
        """To the user's turn, or the round's end."""
        while self.waits_for == "step":
            self.step()

    def act(self, action: str) -> None:
        seen = self._my_decision()
        if action not in seen.legal_actions:
            raise IllegalActionError(f"You may {' or '.join(seen.legal_actions)} now.")
        self._unshown += self._dealer.act(ACTIONS.index(action))
        self.said = f"You {action} on {seen.total}"
        self.log.extend(parse(self._unshown.popleft()))

    def hint(self) -> Advice:
        return advice_from(self._exact, self._my_decision(), ALL_BASIC)

    def why(self) -> Document:
        return explain(self._exact, self._my_decision(), ALL_BASIC)

    def count(self) -> Document:
        state = self.log.state.upcoming() if self.log.state.between_rounds else self.log.state
        unseen = state.tally.pile.unseen
        lead = f"Unseen: {counted_cards(unseen)}. Left to draw: {state.tally.pile.left}."
        return Document(lead, [count_section(state.tally.house.deck, unseen)])

    def minds(self) -> Document:
        """What each agent saw in this round, and why it acted."""
        sections = []
        for seen in self._decisions:
            agent = self._agents[seen.seat]
            why = explain(agent, seen, ALL_BASIC)
            title = f"Seat {seen.seat}, {agent.name}"
            first = why.sections[0]
            sections.append(
                Section(title, [why.lead, *first.paragraphs], first.table, first.closing)
            )
        lead = "The agents' decisions in this round." if sections else "No agent has acted yet."
        return Document(lead, sections)

    def review(self) -> Review:
        scores = self.log.state.scores[: self.log.rules.seats]
        return review(self.log, self.seat or scores.index(max(scores)) + 1, self.rounds)

    def _observe(self) -> Observation:
        return observe(self.log.state, self.rounds)

    def _my_decision(self) -> Observation:
        if self.waits_for != "action":
            raise NoDecisionError("It is not your turn.")
        return self._observe()
