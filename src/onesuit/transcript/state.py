"""The game as it stands after some tokens, and what each further token does to it."""

from dataclasses import dataclass, replace
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from onesuit.blackjack import round as rounds
from onesuit.blackjack.cards import UNKNOWN_CARD
from onesuit.blackjack.deal import DEALER, HOLE, MAX_SEATS
from onesuit.blackjack.grading import gap
from onesuit.blackjack.hands import BEST_TOTAL, is_bust
from onesuit.blackjack.pile import is_cleared, is_past_cut, refills_at_once
from onesuit.blackjack.round import CHOICE, DEALING, HOLE_CARD, OVER, Round
from onesuit.blackjack.rules import MAX_ROUNDS, House, Rules, check_seat, house_of
from onesuit.errors import IllegalActionError, ImpossibleCardError, OnesuitError, require_range
from onesuit.transcript import wording
from onesuit.transcript.styles import NEW_PLAYER, Style, play_in, style_after
from onesuit.transcript.tally import BURNED, NOBODY, SOURCES, Sighting, Tally
from onesuit.transcript.tokens import MIX, Kind, Token

Hands = tuple[tuple[Token, ...], ...]  # By seat from 0, and then the dealer's.
_NO_CARDS: Hands = ((),) * (DEALER + 1)
_SURPRISE = 0.01  # The chance that a dealer shuffles against their habit.


class RoundResult(NamedTuple):
    """A finished round. `points` is None for a seat that sat out or whose hand is unsettled."""

    hands: Hands
    stakes: tuple[int, ...]
    points: tuple[int | None, ...]


@dataclass(slots=True)
class State:
    """A game after some tokens. `apply` may leave a refused one half done, so use it on a copy."""

    rules: Rules
    next_rules: Rules  # Changes of rules and of seating wait for the next deal.
    tally: Tally
    round: Round
    playing: tuple[int, ...] = ()  # The seats, from 0, that `round` deals to.
    unkeyed: tuple[int, ...] = ()  # Those that play too, but whose cards are not keyed.
    hands: Hands = _NO_CARDS
    scores: tuple[int, ...] = (0,) * MAX_SEATS
    rounds_played: int = 0
    unsettled: tuple[int, ...] = (0,) * MAX_SEATS  # How many of a seat's hands scored a flagged 0.
    sitting_out: frozenset[int] = frozenset()
    only: int | None = None  # The one seat whose cards are keyed.
    counted: bool = True
    garbled: bool = False  # This round's own cards do not fit one deck, so no shuffle can help.
    cut_is_due: bool = False  # The cut is looked at when the next deal's first card comes.
    hole_took_a_shuffle: bool = False  # The latest token ended a deal whose hole card needed one.
    stated_refill: str = ""  # What this round's next pile is made of, if the user has said.
    surprised: bool = False  # The latest token's shuffle went against this dealer's habits.
    last: RoundResult | None = None
    styles: tuple[Style, ...] = (NEW_PLAYER,) * MAX_SEATS

    @classmethod
    def start(cls, rules: Rules) -> "State":
        state = cls(rules, rules, Tally.of_full_deck(house_of(rules)), Round())
        state._seat_players()
        return state

    def copy(self) -> "State":
        twin = State(*_fields_of(self))
        twin.tally = self.tally.copy()
        twin.round = self.round.copy()
        return twin

    def upcoming(self) -> "State":
        """The state as the next card finds it: after any cut, hole card and refill before it."""
        twin = self.copy()
        if twin.round.phase != HOLE_CARD:
            twin._make_ready()
        return twin

    @property
    def between_rounds(self) -> bool:
        return not any(self.hands)

    @property
    def next_deal(self) -> int:
        """The number of the next round to be dealt."""
        return self.rounds_played + (1 if self.between_rounds else 2)

    @property
    def work(self) -> int:
        """About what the next token costs, where 1 is a token with every card seen."""
        belief = self.tally.belief
        splits = len(belief.pooled) > 1 and self.tally.pile.left < 2  # A reshuffle may pin them.
        return len(belief.worlds) * (1 + (splits << min(2 * len(belief.pooled), 11)))

    @property
    def deal(self) -> list[int]:
        """Who gets each face-up card of this round's deal."""
        house = self.tally.house
        return [self._owner(at) for at in house.deal[: house.deal_length] if at != HOLE]

    @property
    def due(self) -> int:
        """Who the next face-up card goes to: a seat, from 0, or `DEALER`."""
        place = rounds.receiver(self.round, self.tally.house)
        return self._owner(self.tally.house.deal[self.round.dealt + 1] if place == HOLE else place)

    @property
    def stakes(self) -> tuple[int, ...]:
        by_seat = dict(zip(self.playing, self.round.stakes, strict=False))
        return tuple(by_seat.get(seat, 1) for seat in range(self.rules.seats))

    @property
    def prompt(self) -> str:
        """What the table waits for."""
        return wording.prompt(self.round, self.due, len(self.hands[self.due]))

    @property
    def scores_are_sure(self) -> bool:
        """False while some hand has scored 0 for want of its cards."""
        return not any(self.unsettled[: self.rules.seats])

    def is_over(self, rounds: int) -> bool:
        """Whether a game of this many rounds has ended, with no extra round under way."""
        return self.between_rounds and self.rounds_played >= rounds

    def gap_of(self, seat: int) -> int | None:
        """How far a seat, from 1, is behind. None if it is absent, or its rivals are not keyed."""
        if seat > self.rules.seats or self.unkeyed:
            return None
        return gap(self.scores[: self.rules.seats], seat - 1)

    def apply(self, token: Token) -> float:
        """Take one token, and return the chance that these rules gave it."""
        self.surprised = False
        chance = self._take(token)
        return chance * _SURPRISE if self.surprised else chance

    def _take(self, token: Token) -> float:
        just_shuffled = self.hole_took_a_shuffle
        self.hole_took_a_shuffle = False
        if play := play_in(self.round, token):
            seat = self.due
            styles = self.styles
            self.styles = (*styles[:seat], style_after(styles[seat], play), *styles[seat + 1 :])
        if token.kind == Kind.CARD:
            return self._card(token)
        if token.kind == Kind.BURN:
            self._apply_cut()
            return self._draw(token.number, BURNED)
        if token.kind == Kind.ACTION:
            self._act(token.number)
        elif token.kind == Kind.SHUFFLE:
            self._shuffle(token, just_shuffled)
        elif token.kind == Kind.REFILL:
            self.stated_refill = str(token.value)
        elif token.kind == Kind.NEXT:
            if self.between_rounds:
                raise IllegalActionError("There is no round to end: no card has been dealt.")
            self._end_round()
        else:
            try:
                self._take_statement(token)
            except OnesuitError as error:
                raise IllegalActionError(str(error)) from None
        return 1.0

    def _owner(self, place: int) -> int:
        """Turn a place in `round`, which skips the seats that sit out, into one at the table."""
        return DEALER if place == DEALER else self.playing[place]

    @property
    def _turn(self) -> int:
        return NOBODY if self.round.phase == DEALING else self.due

    def _card(self, token: Token) -> float:
        place = self.due
        card = token.number
        turn = self.round.turn
        dealer_plays = self.round.phase >= HOLE_CARD
        if len(self.hands[place]) > BEST_TOTAL:
            ending = "Next" if place == DEALER else "Stand"
            raise IllegalActionError(f"No hand can hold that many cards. End it with {ending}.")
        if self.round.phase == HOLE_CARD:
            chance = self._chance(card, is_hole=True)
            self.tally.show_hole(Sighting(card, self.rounds_played + 1, DEALER))
        else:
            self._make_ready()
            chance = self._draw(card, place)
        self.hands = (*self.hands[:place], (*self.hands[place], token), *self.hands[place + 1 :])
        house = self.tally.house
        rounds.give_card(self.round, house, card)
        if self.round.phase == OVER:
            self._end_round()
        elif self.round.dealt == house.deal_length - 1 and rounds.hole_is_next(self.round, house):
            self.hole_took_a_shuffle = self.tally.pile.left == 0
            self._deal_hole()
        elif place != DEALER and is_cleared(house, self.round.hands[turn]):
            self.tally.clear_bust(place, self._turn)
        if not dealer_plays and self.round.phase != DEALING:
            self._look_at_pile()
        return chance

    def _look_at_pile(self) -> None:
        """Replace an empty pile at once, as some dealers do after the deal and each seat's card.

        A `shuffle` that is keyed just then finds no discards to mix in, so it changes nothing.
        """
        tally = self.tally
        if tally.pile.left > 0:
            return
        if refills_at_once(tally.house, SOURCES[tally.usual_source(self._turn)]):
            self._refill()

    def _make_ready(self) -> None:
        """Do what has no token before a face-up card: the cut, the hole card, and a refill."""
        if self.round.phase == DEALING:
            self._apply_cut()
            if rounds.hole_is_next(self.round, self.tally.house):
                self._deal_hole()
        if self.tally.pile.left == 0:
            self._refill()

    def _refill(self) -> None:
        """Replace the empty pile by the dealer's habit, unless the user saw otherwise."""
        turn = self._turn
        usual = self.tally.usual_source(turn)
        seen = self._refilled_as_stated() if self.stated_refill else None
        self.tally.refill_from(usual, turn)
        if seen and seen.pile.left:
            left_the_busts = usual == "busts" and self.stated_refill == "discards"
            if left_the_busts or seen.drawable != self.tally.drawable:
                self.surprised = True
            self.tally = seen
        self.stated_refill = ""

    def _refilled_as_stated(self) -> Tally:
        tally = self.tally.copy()
        for place, seat in enumerate(self.playing):
            if self.stated_refill == "busts" and is_bust(self.round.hands[place]):
                tally.clear_bust(seat, self._turn)
        tally.refill_from(self.stated_refill, self._turn)
        return tally

    def _apply_cut(self) -> None:
        if not self.cut_is_due:
            return
        self.cut_is_due = False
        house = self.tally.house
        if is_past_cut(self.tally.pile, house) or house.cut == house.deck_size:
            self.tally = Tally.of_full_deck(house)
            self.counted |= house.cut == house.deck_size and not self.unkeyed

    def _deal_hole(self) -> None:
        self._draw(UNKNOWN_CARD, HOLE)
        rounds.give_hole(self.round, self.tally.house)

    def _draw(self, card: int, place: int) -> float:
        if self.tally.pile.left == 0:
            self._refill()
        chance = self._chance(card, is_hole=False)
        self.tally.deal(Sighting(card, self.rounds_played + 1, place))
        return chance

    def _chance(self, card: int, is_hole: bool) -> float:
        """Return a card's chance, or refuse it. With no count, the deck makes room for any card."""
        if card == UNKNOWN_CARD:
            return 1.0
        if chance := self.tally.chance(card, is_hole):
            return chance
        if self.counted and not self.tally.may_have_dropped(card, is_hole):
            raise ImpossibleCardError(wording.impossible_card(self.tally, card, is_hole))
        self._lose_count()  # It may be from the discards.
        if not self.tally.chance(card, is_hole):
            self._lose_count(garbled=True)
        return self.tally.chance(card, is_hole)

    def _shuffle(self, token: Token, for_the_hole_card: bool) -> None:
        """Take a shuffle. That of an empty pile may be keyed before or after the hole card."""
        self._apply_cut()
        tally = self.tally
        if not self.counted:
            self._lose_count()
            fits = not (self.garbled and tally.house.reuses_discards)
            self.counted = fits and not self.unkeyed
        elif not for_the_hole_card:
            last_card = tally.pile.left == 1 and not self.between_rounds
            if last_card and rounds.hole_is_next(self.round, tally.house):
                self._deal_hole()
            whole_deck = not tally.house.reuses_discards
            only_mixes = token == MIX and not whole_deck and tally.pile.discards == 0
            if tally.pile.left == 0 and not only_mixes:
                self._refill()
            else:
                self.surprised = bool(self.stated_refill)  # The user saw an empty pile.
                tally.reshuffle(whole_deck, self._turn)

    def _act(self, action: int) -> None:
        if self.round.phase != CHOICE:
            raise IllegalActionError(
                f"Nobody can {rounds.ACTIONS[action]} now. The table waits for: {self.prompt}."
            )
        if action >= rounds.legal_actions(self.round.first_action):
            raise IllegalActionError(
                "Double is allowed only as a seat's first action, and this seat has hit."
            )
        rounds.choose(self.round, action)

    def _end_round(self) -> None:
        points: list[int | None] = [None] * MAX_SEATS
        unsettled = list(self.unsettled)
        for seat in self.unkeyed:
            unsettled[seat] += 1
        for place, seat in enumerate(self.playing):
            if rounds.is_settled(self.round, place):
                points[seat] = rounds.points(self.round, place)
            else:
                unsettled[seat] += 1
        self.last = RoundResult(self.hands, self.stakes, tuple(points))
        self.scores = tuple(old + (new or 0) for old, new in zip(self.scores, points, strict=True))
        self.unsettled = tuple(unsettled)
        self.rounds_played += 1
        self.hands = _NO_CARDS
        self.garbled = False
        self.cut_is_due = True
        self.stated_refill = ""
        self.tally.end_round()
        if not self.counted:
            self.tally = Tally.of_full_deck(self.tally.house)
        self._seat_players()

    def _seat_players(self) -> None:
        """Make ready for the next deal."""
        self.playing = self._next_players()
        absent = {*self.playing, *self.sitting_out}
        self.unkeyed = tuple(seat for seat in range(self.next_rules.seats) if seat not in absent)
        house = _house_for(self.next_rules, len(self.playing))
        self.cut_is_due |= house.cut != self.tally.house.cut
        if house.deck != self.tally.house.deck:
            self.tally = Tally.of_full_deck(house)
            self.counted = False
        self.rules = self.next_rules
        self.tally.house = house
        self.counted &= not self.unkeyed
        self.cut_is_due |= not self.counted
        rounds.start_round(self.round, len(self.playing))

    def _next_players(self) -> tuple[int, ...]:
        seats = (seat for seat in range(self.next_rules.seats) if self.only in (None, seat))
        return tuple(seat for seat in seats if seat not in self.sitting_out)

    def _take_statement(self, token: Token) -> None:
        seat = token.number - 1
        if token.kind in (Kind.SCORE, Kind.OUT, Kind.IN, Kind.ONLY) and token.text != "only=all":
            check_seat(self.next_rules, token.number)
        match token.kind:
            case Kind.SCORE if token.value == "?":
                self.unsettled = (*self.unsettled[:seat], 1, *self.unsettled[seat + 1 :])
            case Kind.SCORE:
                self.scores = (*self.scores[:seat], int(token.value), *self.scores[seat + 1 :])
                self.unsettled = (*self.unsettled[:seat], 0, *self.unsettled[seat + 1 :])
            case Kind.ROUND:
                require_range("round", token.number, 1, MAX_ROUNDS)
                if token.number - 1 > self.rounds_played:  # Nobody's points in between are known.
                    self.unsettled = tuple(count + 1 for count in self.unsettled)
                self.rounds_played = token.number - 1
            case Kind.SWAP:
                check_seat(self.next_rules, max(token.number, int(token.value)))
                self._swap(seat, int(token.value) - 1)
            case Kind.LOST:
                self._lose_count()
            case Kind.GATHER:
                if not token.value:
                    check_seat(self.rules, token.number)
                for place in {"dealer": [DEALER], "all": range(HOLE)}.get(str(token.value), [seat]):
                    self.tally.gather(place, self._turn)
            case Kind.OUT:
                self.sitting_out |= {seat}
            case Kind.IN:
                self.sitting_out -= {seat}
            case Kind.ONLY:
                self.only = seat if token.number else None
            case Kind.RULE:
                change: dict[str, Any] = {token.rule: token.value}
                self.next_rules = replace(self.next_rules, **change)
        if not self._next_players():
            raise OnesuitError("At least one keyed seat has to play.")
        if self.between_rounds:
            self._seat_players()

    def _swap(self, first: int, second: int) -> None:
        """Let two players change seats, each with their score."""
        source = [{first: second, second: first}.get(seat, seat) for seat in range(MAX_SEATS)]
        self.scores = tuple(self.scores[seat] for seat in source)
        self.unsettled = tuple(self.unsettled[seat] for seat in source)
        self.sitting_out = frozenset(source[seat] for seat in self.sitting_out)
        self.only = None if self.only is None else source[self.only]

    def _lose_count(self, garbled: bool = False) -> None:
        """Forget all but this round's cards. A shuffle then makes the count true."""
        self.counted = False
        self.garbled |= garbled
        missed = sum(token.number == UNKNOWN_CARD for cards in self.hands for token in cards)
        whole_deck = garbled or not self.tally.house.reuses_discards
        self.tally.forget(whole_deck, self.round.hole_is_down, missed)


_fields_of = attrgetter(*State.__dataclass_fields__)


@lru_cache
def _house_for(rules: Rules, playing: int) -> House:
    return house_of(replace(rules, seats=playing))
