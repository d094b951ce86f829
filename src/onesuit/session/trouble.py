"""A refused token, with the ways to mend it."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import product

from onesuit.errors import ImpossibleCardError, TranscriptError
from onesuit.game.deal import DEALS, HOLES, MAX_SEATS
from onesuit.game.rules import MAX_ROUNDS
from onesuit.session import habits
from onesuit.session.options import Option, OtherSetup, Question
from onesuit.session.questions import order_words
from onesuit.session.session import GameOverError, Session
from onesuit.table.evidence import Evidence
from onesuit.table.plausibility import Budget, chance_of_choice
from onesuit.table.repairs import Repair, suggest_repairs
from onesuit.table.state import State
from onesuit.table.tokens import Token, parse_token
from onesuit.table.wording import key_name

_SHOWN = 3  # Ranked mends. Those that always work come after them.
_WORK = 20_000  # For the search through slips, in units of `State.work`: a fraction of a second.
_LOOK_AHEAD = 12  # Waiting keys that a mend should let in too.
_EARLY = 120  # Tokens. Wrong seats or a wrong order cannot stay unnoticed for longer.
# How common each wrong setting is, on the scale of the slips in `repairs`.
_WRONG_HABIT, _WRONG_SEATS, _WRONG_ORDER = 60.0, 10.0, 1.0

Weighed = tuple[float, Option]


class Trouble:
    """`token` is a key that was turned away, or else the first of those that wait.

    It keeps its own copy of the game, so that the mends can be ranked while keying goes on.
    """

    def __init__(self, session: Session, token: Token, refusal: TranscriptError) -> None:
        self.token, self._refusal, self._waiting = token, refusal, session.waiting[:]
        self._setup, self._log = session.setup, session.log.copy()

    @classmethod
    def of(cls, session: Session, token: Token | None) -> "Trouble | None":
        """That of the waiting keys if there are any, and otherwise that of `token`."""
        if session.refusal is not None:
            return cls(session, session.waiting[0], session.refusal)
        try:
            if token is not None:
                session.check(token)
        except TranscriptError as refusal:
            return token and cls(session, token, refusal)
        return None

    @cached_property
    def question(self) -> Question:
        cause, count = str(self._refusal).splitlines()[0], len(self._waiting)
        if isinstance(self._refusal, GameOverError):
            longer = replace(self._setup, rounds=min(MAX_ROUNDS, self._log.state.rounds_played + 1))
            return Question(
                "refusal", cause, [OtherSetup("Play an extra round", longer)], self.token
            )
        if count:
            waits = f"{count} keys wait" if count > 1 else "1 key waits"
            cause = f"{waits}, from {key_name(self.token)}. {cause}"
            return Question("refusal", cause, self._mends())
        return Question(
            "refusal", f"{cause} A typo? Just key the right one.", self._mends(), self.token
        )

    def _mends(self) -> list[Option]:
        """The likeliest first, and then those that always work."""
        end, count, key = len(self._log.tokens), len(self._waiting), key_name(self.token)
        budget = Budget(_WORK)
        weighed = self._weighed(self._waiting[:_LOOK_AHEAD], budget) if count > 1 else []
        weighed = weighed or self._weighed([self.token], budget)
        ranked = sorted(weighed, key=lambda pair: -pair[0])
        mends = list({mend.text: mend for _, mend in reversed(ranked)}.values())
        order = [mend.text for _, mend in ranked]
        mends.sort(key=lambda mend: order.index(mend.text))
        # The likeliest setting is always in view, and the runners-up to it never are.
        settings = [mend for mend in mends if isinstance(mend, OtherSetup)]
        mends = [mend for mend in mends if mend not in settings[2:]][:_SHOWN]
        mends += [mend for mend in settings[:1] if mend not in mends]
        if count:
            rest = f", and enter the {count - 1} after it" * (count > 1)
            drop = Repair(f"Drop that {key}{rest}", end, 1)
            mends.insert(0 if self._rest_goes_in() else len(mends), drop)
        if count > 1:
            mends.append(Repair(f"Drop all {count} waiting keys", end, count))
        if isinstance(self._refusal, ImpossibleCardError):
            lost = (parse_token("lost"),)
            mends.append(Repair("Just go on, with estimates until a Shuffle", end, 0, lost))
        return mends

    def _rest_goes_in(self) -> bool:
        rest = self._waiting[1:_LOOK_AHEAD]
        return len(rest) > 1 and Budget(_WORK // 10).chance_of(self._log.state.copy(), rest) > 0

    def _weighed(self, coming: list[Token], budget: Budget) -> list[Weighed]:
        repairs = suggest_repairs(self._log, coming, budget)
        return [*repairs, *self._other_habits(coming), *self._other_tables(coming)]

    def _other_habits(self, coming: list[Token]) -> Iterator[Weighed]:
        if not isinstance(self._refusal, ImpossibleCardError):
            return
        setup, log, evidence = self._setup, self._log, Evidence(self._setup.rules)
        evidence.follow([*log.tokens, *coming], habits.EVIDENCE_BUDGET)
        choice = chance_of_choice(log.state, self.token)
        for rules, other in evidence.logs.items():
            odds = math.exp(min(other.log_chance - log.log_chance, 100))
            text = f"Wrong setting: {habits.described(setup.rules, rules)}"
            # Between settings that fit alike, the one that changes least.
            near = 0.9 ** len(habits.differences(setup.rules, rules))
            weight = _WRONG_HABIT * habits.prior(setup, rules) * near * odds * choice
            yield weight, OtherSetup(text, habits.switched(setup, rules))

    def _other_tables(self, coming: list[Token]) -> Iterator[Weighed]:
        setup, rules, tokens = self._setup, self._setup.rules, self._log.tokens
        budget = Budget(_WORK // 4)
        as_keyed = len(tokens) <= _EARLY and budget.chance_of(State.start(rules), tokens)
        others = [
            (
                replace(rules, seats=seats),
                f"{seats} seat{'s play' if seats > 1 else ' plays'}",
                _WRONG_SEATS / abs(seats - rules.seats),
            )
            for seats in range(1, MAX_SEATS + 1)
            if seats != rules.seats
        ] + [
            (
                replace(rules, deal=deal, dealer_first=first, hole=hole),
                f"the deal is {order_words(deal, first, hole)}",
                _WRONG_ORDER,
            )
            for deal, hole, first in product(DEALS, HOLES, (False, True))
        ]
        for other, words, commonness in others if as_keyed else []:
            if chance := budget.chance_of(State.start(other), [*tokens, *coming]):
                new = replace(setup, rules=other, seat=min(setup.seat, other.seats))
                moved = f", and I am in seat {new.seat}" * (new.seat != setup.seat)
                yield (
                    commonness * chance / as_keyed,
                    OtherSetup(f"Wrong setting: {words}{moved}", new),
                )
