"""The game as it stands after some tokens, and what each further token does to it."""

from copy import copy
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from onesuit.errors import IllegalActionError, ImpossibleCardError, OnesuitError, require_range
from onesuit.game import round as rounds
from onesuit.game.belief import HOLE, NOBODY
from onesuit.game.cards import UNKNOWN_CARD
from onesuit.game.grading import gap
from onesuit.game.hands import BEST_TOTAL
from onesuit.game.round import CHOICE, DEALER, DEALING, DOUBLE, HOLE_CARD, OVER, Round
from onesuit.game.rules import MAX_ROUNDS, MAX_SEATS, Rules, check_seat, house_of
from onesuit.table import wording
from onesuit.table.tally import Sighting, Tally
from onesuit.table.tokens import Kind, Token

Hands = tuple[tuple[Token, ...], ...]  # By seat from 0, and then the dealer's.
_NO_CARDS: Hands = ((),) * (DEALER + 1)


class Result(NamedTuple):
    """A finished round. `points` is None for a seat that sat out or whose hand is unsettled."""

    hands: Hands
    stakes: tuple[int, ...]
    points: tuple[int | None, ...]


@dataclass(slots=True)
class State:
    """`apply` may leave a refused token half done, so it is always called on a copy."""

    rules: Rules
    next_rules: Rules  # Changes of rules and of seating wait for the next deal.
    tally: Tally
    round: Round
    playing: tuple[int, ...] = ()  # The seats, from 0, that `round` deals to.
    hands: Hands = _NO_CARDS
    scores: tuple[int, ...] = (0,) * MAX_SEATS
    rounds_played: int = 0
    unsettled: tuple[int, ...] = (0,) * MAX_SEATS  # How many of a seat's hands scored a flagged 0.
    sitting_out: frozenset[int] = frozenset()
    only: int | None = None  # The one seat whose cards are keyed.
    counted: bool = True
    last: Result | None = None

    @classmethod
    def start(cls, rules: Rules) -> "State":
        state = cls(rules, rules, Tally.of_full_deck(house_of(rules)), Round())
        state._seat_players()
        return state

    def copy(self) -> "State":
        twin = copy(self)
        twin.tally = self.tally.copy()
        twin.round = replace(self.round, hands=self.round.hands[:], stakes=self.round.stakes[:])
        return twin

    @property
    def between_rounds(self) -> bool:
        return self.round.dealt == 0

    @property
    def due(self) -> int:
        """Who the next card goes to: a seat, from 0, or `DEALER`."""
        place = rounds.receiver(self.round, self.tally.house)
        return DEALER if place == DEALER else self.playing[place]

    @property
    def stakes(self) -> tuple[int, ...]:
        by_seat = dict(zip(self.playing, self.round.stakes, strict=False))
        return tuple(by_seat.get(seat, 1) for seat in range(self.rules.seats))

    @property
    def prompt(self) -> str:
        """What the table waits for."""
        return wording.prompt(self.round, self.due, len(self.hands[self.due]))

    def is_over(self, rounds: int) -> bool:
        """Whether a game of this many rounds has ended, with no extra round under way."""
        return self.between_rounds and self.rounds_played >= rounds

    def gap_of(self, seat: int) -> int | None:
        """How far a seat, from 1, is behind. None if it is absent, or its rivals are not keyed."""
        if seat > self.rules.seats or self._others_unkeyed():
            return None
        return gap(self.scores[: self.rules.seats], seat - 1)

    def apply(self, token: Token) -> float:
        """Take one token. Returns the chance that a seen card had, and otherwise 1."""
        if token.kind == Kind.CARD:
            return self._card(token)
        if token.kind == Kind.BURN:
            return self._burn(token.number)
        if token.kind == Kind.ACTION:
            self._act(token.number)
        elif token.kind == Kind.SHUFFLE:
            self.tally.reshuffle(whole_deck=not self.tally.house.reuses_discards)
            self.counted = not self._others_unkeyed()
        elif token.kind == Kind.NEXT:
            if self.between_rounds:
                raise IllegalActionError("There is no round to end: no card has been dealt.")
            self._end_round()
        else:
            try:
                self._correct(token)
            except OnesuitError as error:
                raise IllegalActionError(f"{token.text}: {error}") from None
        return 1.0

    def _card(self, token: Token) -> float:
        place, card, phase = self.due, token.number, self.round.phase
        if len(self.hands[place]) > BEST_TOTAL:
            raise IllegalActionError(wording.too_many_cards(place))
        if phase == HOLE_CARD:
            chance = 1.0 if card == UNKNOWN_CARD else self._show_hole(card)
        elif card == UNKNOWN_CARD:
            chance = 1.0
            self.tally.refill()
            self.tally.miss(place if phase == DEALING and place != DEALER else NOBODY)
        else:
            chance = self._check_drawn(card)
            self.tally.see(self._sighting(card, place))
        self.hands = (*self.hands[:place], (*self.hands[place], token), *self.hands[place + 1 :])
        rounds.give_card(self.round, self.tally.house, card)
        if phase == DEALING and self.round.phase == CHOICE:
            self.tally.refill()
            self.tally.miss(HOLE)
        elif self.round.phase == OVER:
            self._end_round()
        elif phase != DEALING and self.due != place:
            self.tally.belief = self.tally.belief.after_turn(place)
        return chance

    def _burn(self, card: int) -> float:
        self.tally.refill()
        chance = 1.0 if card == UNKNOWN_CARD else self._check_drawn(card)
        self.tally.burn(Sighting(card, self.rounds_played + 1, "burned"))
        return chance

    def _check_drawn(self, card: int) -> float:
        """The card's chance. Without a count to hold it against, it is from a new deck."""
        self.tally.refill()
        if (chance := self.tally.chance(card)) > 0:
            return chance
        if self.counted and not self.tally.may_have_dropped(card, is_hole=False):
            raise ImpossibleCardError(wording.impossible_card(self.tally, card))
        self.counted = False
        self.tally.reshuffle(whole_deck=True)
        return self.tally.chance(card)

    def _show_hole(self, card: int) -> float:
        if chance := self.tally.hole_odds().get(card):
            self.tally.show_hole(self._sighting(card, DEALER))
            return chance
        if self.counted and not self.tally.may_have_dropped(card, is_hole=True):
            raise ImpossibleCardError(wording.impossible_hole(self.tally, card))
        self.counted = False
        return 1.0

    def _sighting(self, card: int, place: int) -> Sighting:
        return Sighting(card, self.rounds_played + 1, wording.who(place))

    def _act(self, action: int) -> None:
        seat = self.due
        if self.round.phase != CHOICE or action >= rounds.legal_actions(self.round.can_double):
            late_double = self.round.phase == CHOICE and action == DOUBLE
            raise IllegalActionError(wording.illegal_action(action, self.prompt, late_double))
        rounds.choose(self.round, action)
        if self.due != seat:
            self.tally.belief = self.tally.belief.after_turn(seat)

    def _end_round(self) -> None:
        points: list[int | None] = [None] * MAX_SEATS
        unsettled = list(self.unsettled)
        for place, seat in enumerate(self.playing):
            if rounds.is_settled(self.round, place):
                points[seat] = rounds.points(self.round, place)
            else:
                unsettled[seat] += 1
        self.last = Result(self.hands, self.stakes, tuple(points))
        self.scores = tuple(old + (new or 0) for old, new in zip(self.scores, points, strict=True))
        self.unsettled = tuple(unsettled)
        self.rounds_played += 1
        self.hands = _NO_CARDS
        self.tally.end_round()
        if not self.counted:
            self.tally = Tally.of_full_deck(self.tally.house)
        self._seat_players()

    def _others_unkeyed(self) -> bool:
        return self.only is not None and self.rules.seats > 1

    def _seat_players(self) -> None:
        """Make ready for the next deal."""
        house = house_of(self.next_rules)
        if house.deck != self.tally.house.deck:
            self.tally, self.counted = Tally.of_full_deck(house), False
        self.rules, self.tally.house = self.next_rules, house
        self.counted |= house.cut == house.deck_size
        self.counted &= not self._others_unkeyed()
        self.playing = self._next_players()
        rounds.start_round(self.round, len(self.playing))

    def _next_players(self) -> tuple[int, ...]:
        seats = (seat for seat in range(self.next_rules.seats) if self.only in (None, seat))
        return tuple(seat for seat in seats if seat not in self.sitting_out)

    def _correct(self, token: Token) -> None:
        seat = token.number - 1
        if token.kind in (Kind.SCORE, Kind.OUT, Kind.IN, Kind.ONLY) and token.text != "only=all":
            check_seat(self.next_rules, token.number)
        match token.kind:
            case Kind.SCORE:
                self.scores = (*self.scores[:seat], int(token.value), *self.scores[seat + 1 :])
                self.unsettled = (*self.unsettled[:seat], 0, *self.unsettled[seat + 1 :])
            case Kind.ROUND:
                require_range("round", token.number, 1, MAX_ROUNDS)
                self.rounds_played = token.number - 1
            case Kind.LOST:
                self._lose_count()
            case Kind.OUT:
                self.sitting_out |= {seat}
            case Kind.IN:
                self.sitting_out -= {seat}
            case Kind.ONLY:
                self.only = seat if token.number else None
            case Kind.RULE:
                name = token.text.partition("=")[0].replace("-", "_")
                change: dict[str, Any] = {name: token.value}
                self.next_rules = replace(self.next_rules, **change)
        if not self._next_players():
            raise OnesuitError("at least one keyed seat has to play.")
        if self.between_rounds:
            self._seat_players()

    def _lose_count(self) -> None:
        """Start from a full deck, less this round's cards. A shuffle then makes the count true."""
        self.counted = False
        self.tally = Tally.of_full_deck(self.tally.house)
        for place, cards in enumerate(self.hands):
            for token in cards:
                if token.number == UNKNOWN_CARD:
                    self.tally.refill()
                    waits = place != DEALER and (self.round.phase == DEALING or place >= self.due)
                    self.tally.miss(place if waits else NOBODY)
                else:
                    self._check_drawn(token.number)
                    self.tally.see(self._sighting(token.number, place))
        if DEALING < self.round.phase <= HOLE_CARD:
            self.tally.refill()
            self.tally.miss(HOLE)
