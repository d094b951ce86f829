"""All that a screen shows of a live game: a pure function of it, as plain data."""

from dataclasses import asdict, dataclass, replace
from typing import Literal

from onesuit.blackjack.deal import DEALER
from onesuit.blackjack.round import CHOICE, DOUBLE_CARD
from onesuit.errors import require_range
from onesuit.live.game import habits, keying, pointing
from onesuit.live.game.value import Game
from onesuit.live.history import History
from onesuit.live.mends.question import FIRST_SHOWN, Question, Topic
from onesuit.live.storage.saved_game import Setup
from onesuit.live.views.keyboard import ANSWER_KEYS
from onesuit.live.views.table import AdviceView, HandView, RehearsalView, TableView, table_view
from onesuit.transcript import wording
from onesuit.transcript.log import Log

_RECENT_TOKENS = 30
_GUESS = "This rests on a guess at how the dealer shuffles."
_ORDER_TIP = "Cards landing in the wrong places? Change the deal's order; nothing is keyed again."


@dataclass(frozen=True)
class Entry:
    """One key of the game."""

    index: int
    text: str
    round: int
    place: str


@dataclass(frozen=True)
class OptionView:
    text: str
    asks_card: bool
    places: list[str]  # If there are any, the user picks one before naming any card.
    place_question: str
    is_guess: bool
    key: str  # On the keyboard. One without a key is behind "More".


@dataclass(frozen=True)
class QuestionView:
    topic: Topic
    reason: str
    mends: list[OptionView]


@dataclass(frozen=True)
class Ahead:
    """A step that the round will come to, for a screen that has lost its server."""

    prompt: str
    takes: Literal["card", "turn"]


@dataclass(frozen=True)
class RoundView:
    """A finished round, to be pointed at on the felt."""

    table: TableView
    entries: list[Entry]


@dataclass(frozen=True)
class GameView:
    table: TableView
    recent: list[Entry]
    waiting: str
    finished: int  # How many rounds `round_view` has.
    trouble: QuestionView | None  # About keys that wait.
    question: QuestionView | None  # It does not stop the keying.
    said: str  # What the latest command did.
    guess: str  # Why the advice is not certain to be for this dealer.
    ahead: list[Ahead]
    settings: dict[str, int | str | bool]
    only_mine: bool
    tip: str
    # The shell adds these.
    name: str = ""
    revision: int = 0
    unsaved: str = ""
    advice: AdviceView | None = None
    notice: str = ""
    rehearsal: RehearsalView | None = None


def game_view(history: History) -> GameView:
    game = history.game
    question = history.question
    asked = question_view(question) if question else None
    end = len(game.log.tokens)
    return GameView(
        table=_pointable(game),
        recent=entries(game, max(0, end - _RECENT_TOKENS), end + _RECENT_TOKENS),
        waiting=wording.key_names(game.waiting),
        finished=len(game.log.round_starts) - 1,
        trouble=asked if game.waiting else None,
        question=None if game.waiting else asked,
        said=history.said,
        guess=_GUESS if wants_advice(game) and habits.is_guessing(game) else "",
        ahead=[] if game.waiting or game.is_over or game.cursor else _ahead(game.log),
        settings=form_values(game.in_force),
        only_mine=game.state.only is not None,
        tip=_ORDER_TIP if game.state.last is None else "",
    )


def wants_advice(game: Game) -> bool:
    my_turn = game.state.round.phase == CHOICE and game.state.due + 1 == game.setup.seat
    return my_turn and not game.waiting and game.cursor is None


def round_view(game: Game, number: int) -> RoundView:
    """`number` counts the rounds that were keyed, from 1."""
    starts = game.log.round_starts
    require_range("The round", number, 1, len(starts) - 1)
    then = Game(game.setup, game.keys[: starts[number]])
    table = replace(_pointable(then), round=game.log.spots[starts[number] - 1].round, over=False)
    table = replace(table, seats=[replace(seat, due=False) for seat in table.seats])
    return RoundView(table, entries(game, starts[number - 1], starts[number]))


def entries(game: Game, start: int = 0, end: int | None = None) -> list[Entry]:
    found = []
    spots = game.log.spots
    for at, key in enumerate(game.keys[start:end], start):
        if at < len(spots):
            found.append(Entry(at, key.text, spots[at].round, wording.who(spots[at].owner)))
        else:
            found.append(Entry(at, key.text, game.state.rounds_played + 1, "waiting"))
    return found


def question_view(question: Question) -> QuestionView:
    keys = ANSWER_KEYS[:FIRST_SHOWN] if question.topic == "refusal" else ANSWER_KEYS
    options = [
        OptionView(o.text, o.asks_card, o.places, o.place_question, o.is_guess, keys[n : n + 1])
        for n, o in enumerate(question.options)
    ]
    return QuestionView(question.topic, question.text, options)


def form_values(setup: Setup) -> dict[str, int | str | bool]:
    return {**asdict(setup.rules), "seat": setup.seat, "rounds": setup.rounds, "agent": setup.agent}


def _pointable(game: Game) -> TableView:
    """The table, with the places that can be pointed at."""
    log = game.log
    cursor = game.cursor if keying.blanks(game) else None
    view = table_view(log.state, game.setup.seat, game.setup.rounds)
    shows_last_round = log.state.between_rounds and log.state.last
    to_deal = [] if shows_last_round else pointing.rest_of_deal(log)

    def marked(hand: HandView, owner: int) -> HandView:
        indexes = pointing.cards_of(log, owner)
        stand = pointing.stand_of(log, owner)
        empty = [place.slot for place in to_deal if place.owner == owner]
        return replace(
            hand,
            indexes=indexes,
            hits=[at for at in indexes if log.spots[at].phase == CHOICE],
            open=empty if stand is None else [log.spots[stand].slot],
            stand=stand,
            due=cursor.owner == owner if cursor else hand.due,
        )

    seats = [marked(hand, owner) for owner, hand in enumerate(view.seats)]
    view = replace(view, dealer=marked(view.dealer, DEALER), seats=seats)
    if cursor is None:
        return view
    prompt = wording.deal_prompt(cursor.owner, cursor.slot)
    return replace(view, prompt=prompt, my_turn=False, possible=list(view.unseen))


def _ahead(log: Log) -> list[Ahead]:
    state = log.state
    deal = pointing.rest_of_deal(log)
    steps = [Ahead(wording.deal_prompt(place.owner, place.slot), "card") for place in deal]
    to_play = state.playing[state.round.turn :]
    if state.round.phase == DOUBLE_CARD:
        steps.append(Ahead(state.prompt, "card"))
        to_play = to_play[1:]
    return steps + [Ahead(f"Seat {seat + 1}'s turn", "turn") for seat in to_play]
