"""A refused token, with the ways to mend it."""

from dataclasses import dataclass, replace
from functools import cached_property

from onesuit.errors import ImpossibleCardError, OnesuitError, TranscriptError, require_range
from onesuit.game.rules import Rules
from onesuit.session.session import Session
from onesuit.table.log import Log
from onesuit.table.repairs import Repair, suggest_repairs
from onesuit.table.tokens import Token, parse_token

_REPAIRS_SHOWN = 3
_OTHER_RULES_TRIED_UP_TO = 600  # Tokens.
_PACK = 4  # Suits.


@dataclass(frozen=True)
class OtherRules:
    text: str
    rules: Rules
    asks_card: bool = False
    places: tuple[str, ...] = ()


@dataclass
class Trouble:
    """`token` is a key that was turned away, or else the first of those that wait."""

    session: Session
    token: Token
    refusal: TranscriptError
    waits: bool

    @classmethod
    def of_waiting(cls, session: Session) -> "Trouble | None":
        if session.refusal is None:
            return None
        return cls(session, session.waiting[0], session.refusal, waits=True)

    @classmethod
    def of_key(cls, session: Session, token: Token) -> "Trouble | None":
        try:
            session.log.state.copy().apply(token)
        except TranscriptError as refusal:
            return cls(session, token, refusal, waits=False)
        return None

    @property
    def reason(self) -> str:
        cause = str(self.refusal).splitlines()[0]
        if not self.waits:
            return f"{cause} A typo? Just key the right one. Or else:"
        count = len(self.session.waiting)
        return f"{count} key{'s wait' if count > 1 else ' waits'}, from {self.token.text}. {cause}"

    @cached_property
    def mends(self) -> list[Repair | OtherRules]:
        """The likeliest first, and then those that always work."""
        log, waiting = self.session.log, len(self.session.waiting)
        end = len(log.tokens)
        mends: list[Repair | OtherRules] = [*suggest_repairs(log, self.token)[:_REPAIRS_SHOWN]]
        if isinstance(self.refusal, ImpossibleCardError):
            mends += self._other_rules()
            lost = (parse_token("lost"),)
            mends.append(Repair("Just go on, with estimates until a shuffle", end, 0, lost))
        if self.waits:
            mends.append(Repair(f"Delete that {self.token.text}", end, 1))
        if self.waits and waiting > 1:
            mends.append(Repair(f"Delete all {waiting} waiting keys", end, waiting))
        return mends

    def mend(self, number: int, card: Token | None, place: int = 0, request: str = "") -> None:
        """Apply one of `mends`. A key that was turned away then goes in."""
        if not 0 <= number < len(self.mends) or (self.mends[number].asks_card and card is None):
            raise OnesuitError("That mend is not on offer.")
        session, mend = self.session, self.mends[number]
        turned_away = [] if self.waits else [self.token]
        if isinstance(mend, OtherRules):
            setup = replace(session.setup, rules=mend.rules)
            session.edit(len(session.log.tokens), 0, turned_away, request, setup)
            return
        require_range("place", place, 0, max(0, len(mend.places) - 1))
        mend = replace(mend, index=mend.index + place)
        insert = [card] if card and mend.asks_card else list(mend.insert)
        if self.waits:
            session.edit(mend.index, mend.remove, insert, request)
        else:
            later = session.log.tokens[mend.index :]
            kept = [*later, *turned_away][mend.remove :]
            session.edit(mend.index, len(later), insert + kept, request)

    def _other_rules(self) -> list[OtherRules]:
        """A near setting of the deck under which the whole game, and this token, are possible."""
        rules, tokens = self.session.setup.rules, [*self.session.log.tokens, self.token]
        way, text = (
            ("fresh", "a fresh deck") if rules.reshuffle == "discards" else ("discards",) * 2
        )
        others = [
            OtherRules(
                f"Wrong setting: an empty pile is replaced by {text}", replace(rules, reshuffle=way)
            )
        ]
        if rules.suits < _PACK:
            others.append(
                OtherRules("Wrong setting: the deck has 52 cards", replace(rules, suits=_PACK))
            )
        if len(tokens) > _OTHER_RULES_TRIED_UP_TO:
            return []
        return [other for other in others if not Log(other.rules).take_while_possible(tokens)][:1]
