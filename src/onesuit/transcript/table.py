"""The public face of a game in progress, and what the seat on turn is told."""

from onesuit.blackjack.cards import UNKNOWN_CARD, card_name, copies
from onesuit.blackjack.deal import DEALER
from onesuit.blackjack.hands import hand_of, is_bust
from onesuit.blackjack.observation import Observation, without_count
from onesuit.blackjack.round import CHOICE
from onesuit.blackjack.rules import CLASS_ROUNDS, Rules, check_rounds, house_of
from onesuit.errors import (
    ImpossibleCardError,
    InvalidTokenError,
    NoDecisionError,
    OnesuitError,
    TranscriptError,
)
from onesuit.transcript.log import Log
from onesuit.transcript.state import State
from onesuit.transcript.tokens import Kind, Token, parse, parse_token


class Table:
    """A game that is told what happened, and keeps the count and the scores.

    >>> table = Table(Rules(seats=2))
    >>> table.enter("2 T 9 3 T  4 T s  s  T")
    >>> table.scores
    [0, 1]

    `rounds` is the game's length, which matters only to play for the grade.
    """

    def __init__(self, rules: Rules | None = None, *, rounds: int = CLASS_ROUNDS) -> None:
        check_rounds(rounds)
        self._log = Log(rules or Rules())
        self._rounds = rounds

    @classmethod
    def from_position(cls, rules: Rules, hand: str, up: str, seen: str = "") -> "Table":
        """Seat 1 holds `hand` against `up`, alone. `seen` are the discards since the shuffle."""
        mine = _cards("hand", hand)
        dealers = _cards("up", up)
        discards = _cards("seen", seen)
        if len(mine) < 2 or len(dealers) != 1:
            raise OnesuitError("A position needs at least two cards in the hand, and one up-card.")
        if is_bust(hand_of(token.number for token in mine)):
            raise OnesuitError(f"The hand {hand} has bust, so there is nothing to decide.")
        _check_in_deck(rules, [token.number for token in mine + dealers + discards])
        table = cls(rules)
        table._log.extend([parse_token(f"out={seat}") for seat in range(2, rules.seats + 1)])
        up_at = table._log.state.deal.index(DEALER)
        burns = [parse_token(f"burn={token.text}") for token in discards]
        table._log.extend(burns + mine[:up_at] + dealers + mine[up_at:])
        return table

    def enter(self, transcript: str) -> None:
        """Take a stretch of transcript: all of it, or none."""
        if not isinstance(transcript, str):
            raise InvalidTokenError(f"A transcript is text, not {type(transcript).__name__}.")
        tokens = parse(transcript)
        before = len(self._log.tokens)
        try:
            self._log.extend(tokens)
        except TranscriptError as refusal:
            if len(tokens) > 1:
                at = refusal._index - before
                refusal.args = (f"Token {at + 1} ({tokens[at].text}): {refusal}",)
            raise

    def undo(self) -> None:
        """Take back the last token, if there is one."""
        self._log.cut(max(0, len(self._log.tokens) - 1))

    def observe(self) -> Observation:
        """What the seat whose turn it is can know."""
        return observe(self._log.state, self._rounds)

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._log.state.rules

    @property
    def scores(self) -> list[int]:
        """Every seat's score, seat 1 first."""
        return list(self._log.state.scores[: self.rules.seats])

    @property
    def rounds_played(self) -> int:
        """How many rounds have ended."""
        return self._log.state.rounds_played

    @property
    def transcript(self) -> str:
        """All that was entered, a round to a line."""
        return "\n".join(self._log.lines())


def _cards(name: str, text: str) -> list[Token]:
    tokens = parse(str(text))
    for token in tokens:
        if token.kind != Kind.CARD or (token.number == UNKNOWN_CARD and name != "seen"):
            raise InvalidTokenError(f"{name} takes only cards, not {token.text!r}.")
    return tokens


def _check_in_deck(rules: Rules, cards: list[int]) -> None:
    house = house_of(rules)
    for card in sorted(set(cards) - {UNKNOWN_CARD}):
        if cards.count(card) > copies(house.deck, card):
            raise ImpossibleCardError(
                f"The position has {cards.count(card)} of {card_name(card)}, and a deck of "
                f"{house.deck_size} cards has {copies(house.deck, card)}. Check the cards, or "
                "raise the number of suits."
            )
    if len(cards) > house.deck_size:
        raise ImpossibleCardError(f"The deck has only {house.deck_size} cards.")


def observe(state: State, rounds: int) -> Observation:
    """Describe the decision that is due, in a game of this many rounds."""
    if state.is_over(rounds):
        raise NoDecisionError("There is nothing to decide. The game is over.")
    if state.round.phase != CHOICE:
        raise NoDecisionError(f"There is nothing to decide. The table waits for: {state.prompt}.")
    hands = tuple(tuple(token.number for token in cards) for cards in state.hands)
    if UNKNOWN_CARD in hands[state.due] + hands[DEALER]:
        raise NoDecisionError(
            f"Advice needs seat {state.due + 1}'s own cards and the up-card. "
            "They lie face up: replace the ? with the card."
        )
    seen = Observation(
        rules=state.rules,
        seat=state.due + 1,
        hands=hands[: state.rules.seats],
        stakes=state.stakes,
        up_card=hands[DEALER][0],
        scores=state.scores[: state.rules.seats],
        rounds_left=max(0, rounds - state.rounds_played - 1),
        deck=state.tally.pile.copy(),
        belief=state.tally.belief,
        others_keyed=not state.unkeyed,
        scores_known=state.scores_are_sure and not state.unkeyed,
    )
    return seen if state.counted else without_count(seen)
