"""A dress rehearsal: cards come at a dealer's pace, and the student keys them into a real table."""

import random
import statistics
import time
from bisect import bisect_right
from collections.abc import Callable
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from onesuit.agents.loading import load_agent, load_opponents
from onesuit.document import Document, Section
from onesuit.errors import OnesuitError
from onesuit.files.storage import home
from onesuit.game.cards import card_name
from onesuit.game.deal import DEALER
from onesuit.game.round import ACTIONS, CHOICE
from onesuit.session.game_file import new_game_path
from onesuit.session.practice import dealer_for
from onesuit.session.session import Session
from onesuit.table import wording
from onesuit.table.log import Log
from onesuit.table.observing import observe
from onesuit.table.saved_game import Setup
from onesuit.table.tokens import Kind, Token, parse

USUAL_PACE = 1.5  # Seconds a card.
_EARLY_SHUFFLES, _UNSEEN_CARDS = 0.12, 0.15  # The chance of each in a round.
_LONG_PAUSE = 3  # Times the pace: before a deal, and before each of my decisions.
_CUES_SHOWN = 6
_SLIPS = {"replace": "wrong", "delete": "left out", "insert": "extra"}


class Cue(NamedTuple):
    token: Token
    text: str
    pause: int  # Before it, in paces.


class Rehearsal:
    def __init__(
        self, setup: Setup, seed: int, pace: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        if not 0.05 <= pace <= 60:
            raise OnesuitError(f"pace must be from 0.05 to 60 seconds, not {pace}.")
        self.script = _script(setup, seed)
        self.cues = _cues(self.script, setup.seat)
        self.session = Session.begin(setup, new_game_path(home() / "rehearsals"))
        self.refusals = 0
        self._times = list(accumulate(cue.pause * pace for cue in self.cues))
        self._clock, self._started = clock, clock()
        self._keyed_at: list[float] = []  # When each place of the transcript was first filled.
        self._changes = 0

    @property
    def shown(self) -> int:
        return bisect_right(self._times, self._clock() - self._started)

    @property
    def done(self) -> bool:
        return self.shown == len(self.cues)

    def recent(self) -> list[str]:
        """The latest cues, oldest first."""
        return [cue.text for cue in self.cues[: self.shown][-_CUES_SHOWN:]] or ["Get ready"]

    def note_change(self) -> None:
        """Call this after each change to the session."""
        new = len(self.session.log.tokens) - len(self._keyed_at)
        self._keyed_at += [self._clock() - self._started] * new
        self._changes += new <= 0

    def report(self) -> Document:
        wanted = [cue.token.text for cue in self.cues[: self.shown]]
        keyed = [_plain(token) for token in self.session.log.tokens if token.text != "h"]
        matcher = SequenceMatcher(None, wanted, keyed, autojunk=False)
        slips = [
            [
                str(bisect_right(self.script.round_starts, min(start, len(wanted) - 1))),
                _SLIPS[kind],
                " ".join(wanted[start:end][:12]),
                " ".join(keyed[keyed_start:keyed_end][:12]),
            ]
            for kind, start, end, keyed_start, keyed_end in matcher.get_opcodes()
            if kind != "equal"
        ]
        delays = [
            max(0.0, self._keyed_at[match.b + step] - self._times[match.a + step])
            for match in matcher.get_matching_blocks()
            for step in range(min(match.size, len(self._keyed_at) - match.b))
        ]
        lead = f"You keyed {len(delays)} of {len(wanted)} cards and actions rightly"
        if delays:
            typical, worst = statistics.median(delays), max(delays)
            lead += f", typically {typical:.1f} s behind the dealer and at worst {worst:.1f} s"
        same = self.session.log.state.scores == self.script.state_before(len(wanted)).scores
        summary = (
            f"Keys refused: {self.refusals}. Undos and corrections: {self._changes}. Slips left "
            f"in the game: {len(slips)}. Your scores are {'right' if same else 'wrong'}."
        )
        table = [["round", "slip", "the dealer", "you keyed"], *slips] if slips else []
        return Document(f"{lead}.", [Section("Slips", [summary], table)])


def _plain(token: Token) -> str:
    return card_name(token.number) if token.kind == Kind.CARD else token.text


def _script(setup: Setup, seed: int) -> Log:
    """The game as a perfect student would key it. My seat follows the advice."""
    rules, rng = setup.rules, random.Random(seed)
    dealer, log = dealer_for(rules, setup.rounds, seed), Log(rules)
    others = load_opponents(setup.opponents_at(rules.seats), rules, setup.seat)
    me = load_agent(setup.agent, rules, others)
    for round in range(setup.rounds):
        if round and rng.random() < _EARLY_SHUFFLES:
            log.extend(parse(" ".join(dealer.shuffle_early())))
        log.extend(parse(" ".join(dealer.deal())))
        hides = rng.random() < _UNSEEN_CARDS
        while (turn := dealer.turn) is not None:
            seen = observe(log.state, setup.rounds)
            action = (me if turn + 1 == setup.seat else others.at(turn + 1)).choose(seen).action
            tokens = dealer.act(ACTIONS.index(action))
            if hides and (
                hidden := _hide_a_card(
                    tokens, action, turn + 1 == setup.seat, seen.rules.seats, dealer.turn != turn
                )
            ):
                tokens, hides = hidden, False
            log.extend(parse(" ".join(tokens)))
    return log


def _hide_a_card(
    tokens: list[str], action: str, mine: bool, seats: int, turn_ended: bool
) -> list[str] | None:
    """The card that ends another seat's turn or, at a table of one, the dealer's last."""
    if not turn_ended or (seats > 1 and (mine or action == "stand")):
        return None
    if seats == 1:
        return [*tokens[:-1], "?", "next"]
    return ["d", "?", *tokens[2:]] if action == "double" else ["?", "s", *tokens[1:]]


def _cues(script: Log, seat: int) -> list[Cue]:
    cues = []
    for _, state, token in script.steps():
        mine = state.due + 1 == seat and state.due != DEALER
        who = "You" if mine else wording.who(state.due).capitalize()
        texts = {
            "s": f"{who}: stand",
            "d": f"{who}: double",
            "?": f"{who}: an unseen card",
            "shuffle": "The dealer shuffles",
            "next": "The round ends",
        }
        slow = state.between_rounds or (mine and state.round.phase == CHOICE)
        text = texts.get(token.text, f"{who}: {token.text}")
        cues.append(Cue(token, text, _LONG_PAUSE if slow else 1))
    return cues
