"""A game that the program deals. Cards that are not yet shown stay in here."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from onesuit.agents.advice import Advice, advice_from
from onesuit.agents.base import Agent
from onesuit.agents.loading import load_agent
from onesuit.blackjack.charts import ALL_BASIC
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import ACTIONS, DEALING, HOLE_CARD
from onesuit.blackjack.rules import Rules, check_seat
from onesuit.document import Document, Section
from onesuit.errors import FileError, IllegalActionError, NoDecisionError, collected_warnings, warn
from onesuit.explain.kinds.base import count_section
from onesuit.explain.review import Review, review
from onesuit.explain.why import explain
from onesuit.explain.wording import counted_cards
from onesuit.files.settings import from_pairs, pairs_of
from onesuit.live.game.setup import agent_title
from onesuit.live.practice.script import dealer_for
from onesuit.live.practice.seating import own_seat
from onesuit.live.storage.catalogue import Progress, progress_of, try_to_save
from onesuit.live.views.table import PracticeView, WaitsFor, table_view
from onesuit.transcript.table import observe

USUAL_RIVALS = ("exact", "basic", "grade", "dealer", "random")


@dataclass
class PracticeRecord:
    """All that it takes to play the game again up to where it stopped."""

    rules: list[str]
    seat: int | None  # None to watch.
    agents: list[str]  # They fill the other seats in order, and repeat.
    rounds: int
    seed: int
    actions: list[int] = field(default_factory=list)  # Every seat's, in order.
    shown: int = 0  # Tokens.
    progress: Progress | None = None


class Practice:
    """A game against agents, which `load` makes from their names. It is saved at any `path`.

    Without `double` it is the plain game, in which every seat may only hit or stand.
    """

    def __init__(
        self,
        record: PracticeRecord,
        load: Callable[[str, Rules], Agent],
        path: Path | None = None,
        double: bool = True,
    ) -> None:
        rules = from_pairs(Rules(), pairs_of(record.rules))
        seat = record.seat
        if seat is not None:
            check_seat(rules, seat)
        self.seat = seat
        self.rounds = record.rounds
        self.seed = record.seed
        others = [at for at in range(1, rules.seats + 1) if at != seat]
        with collected_warnings() as caught:
            rivals = [load(name, rules) for name in record.agents or USUAL_RIVALS]
            self._agents = {at: rivals[n % len(rivals)].in_seat(at) for n, at in enumerate(others)}
            for at, agent in self._agents.items():
                if own_seat(agent) not in (0, at):
                    title = self._title(at)
                    warn(f"{title}, was trained in seat {own_seat(agent)}, and may play worse.")
        self._notice = " ".join(caught)
        self._exact = load_agent("exact", rules)
        self._dealer = dealer_for(rules, record.rounds, record.seed)
        self.log = self._dealer.log
        self.double = double
        self._decisions: list[Observation] = []  # The agents', in the round on show.
        self._record = replace(record, actions=[])
        self._path = path
        self._said = ""
        self._replay(deque(record.actions), record.shown)

    @property
    def waits_for(self) -> WaitsFor:
        """The user's "action", the next "deal", a "step" of the program's, or "nothing"."""
        state = self.log.state
        if self._dealer.untold:
            return "step"
        if state.between_rounds:
            return "nothing" if state.is_over(self.rounds) else "deal"
        return "action" if state.due + 1 == self.seat else "step"

    def view(self) -> PracticeView:
        state = self.log.state
        waits_for = self.waits_for
        names = [self._name(seat) for seat in range(1, self.log.rules.seats + 1)]
        prompts = {"action": "Your turn", "deal": "Ready to deal", "nothing": "Game over"}
        table = table_view(state, self.seat, self.rounds, names)
        table = replace(table, can_double=table.can_double and self.double)
        return PracticeView(
            name=self._path.name if self._path else "",
            at=len(self.log.tokens),
            table=replace(
                table, prompt=prompts.get(waits_for, self._said), my_turn=waits_for == "action"
            ),
            waits_for=waits_for,
            dealing=state.round.phase == DEALING and not state.between_rounds,
            watching=self.seat is None,
            seed=self.seed if waits_for == "nothing" else None,
            notice=self._notice,
        )

    def save(self) -> None:
        """Save the game. If that fails, it goes on and says so."""
        progress = progress_of(self.log, self.seat or 0, self.rounds)
        record = replace(self._record, shown=len(self.log.tokens), progress=progress)
        if self._path:
            self._notice = try_to_save(self._path, record) or self._notice

    def step(self, recorded: str | None = None) -> None:
        """Show one more card or choice, starting a new round if none is under way."""
        if self.waits_for == "deal":
            self._decisions.clear()
            self._dealer.deal()
            self._said = "Dealing"
        if self.waits_for != "step":
            return
        if not self._dealer.untold:
            seen = self._observe()
            action = recorded or self._agents[seen.seat].choose(seen).action
            self._decisions.append(seen)
            self._take(seen, action)
            self._said = f"{self._title(seen.seat)}, {action}s on {seen.total}"
        elif self.log.state.round.phase >= HOLE_CARD:
            self._said = "The dealer plays"
        self._dealer.tell(1)

    def skip_ahead(self) -> None:
        """Go on to the user's turn, or the round's end."""
        while self.waits_for == "step":
            self.step()

    def act(self, action: str) -> None:
        seen = self._my_decision()
        self._take(seen, action)
        self._said = f"You {action} on {seen.total}"
        self._dealer.tell(1)

    def hint(self) -> Advice:
        return advice_from(self._exact, self._my_decision(), ALL_BASIC)

    def why(self) -> Document:
        return explain(self._exact, self._my_decision(), ALL_BASIC)

    def count(self) -> Document:
        state = self.log.state.upcoming() if self.log.state.between_rounds else self.log.state
        unseen = state.tally.pile.unseen
        lead = f"Unseen: {counted_cards(unseen)}. Left to draw: {state.tally.pile.left}."
        return Document(lead, [count_section(state.tally.house.deck, unseen)])

    def agent_reasons(self) -> Document:
        """What each agent saw in this round, and why it acted."""
        sections = []
        for seen in self._decisions:
            why = explain(self._agents[seen.seat], seen, ALL_BASIC)
            first = why.sections[0]
            paragraphs = [why.lead, *first.paragraphs]
            sections.append(Section(self._title(seen.seat), paragraphs, first.table, first.closing))
        lead = "The agents' decisions in this round." if sections else "No agent has acted yet."
        return Document(lead, sections)

    def review(self, seat: int | None = None) -> Review:
        """Review any seat's play. By default it is mine or, for a watcher, the first."""
        seat = seat or self.seat or 1
        found = review(self.log, seat, self.rounds, double=self.double)
        return replace(found, mine=seat == self.seat)

    def _name(self, seat: int) -> str:
        return f"{seat} {agent_title(self._agents[seat].name)}" if seat in self._agents else "You"

    def _title(self, seat: int) -> str:
        return f"Seat {seat}, {agent_title(self._agents[seat].name)}"

    def _take(self, seen: Observation, action: str) -> None:
        if action not in seen.legal_actions:
            raise IllegalActionError(f"You may {' or '.join(seen.legal_actions)} now.")
        self._record.actions.append(ACTIONS.index(action))
        self._dealer.act(ACTIONS.index(action))

    def _replay(self, actions: deque[int], shown: int) -> None:
        while len(self.log.tokens) < shown and self.waits_for != "nothing":
            decides = not (self._dealer.untold or self.log.state.between_rounds)
            if decides and not (actions and 0 <= actions[0] < len(ACTIONS)):
                raise FileError(f"{self._path} is damaged: its actions do not fit its cards.")
            action = ACTIONS[actions.popleft()] if decides else None
            if action and self.waits_for == "action":
                self.act(action)
            else:
                self.step(action)

    def _observe(self) -> Observation:
        return replace(observe(self.log.state, self.rounds), may_double=self.double)

    def _my_decision(self) -> Observation:
        if self.waits_for != "action":
            raise NoDecisionError("It is not your turn.")
        return self._observe()
