"""All that a screen shows of a live game: a pure function of it, as plain data."""

from dataclasses import asdict, dataclass, replace
from typing import Literal

from onesuit.blackjack.deal import DEALER
from onesuit.blackjack.round import CHOICE, DOUBLE_CARD
from onesuit.errors import require_range
from onesuit.live.commands import DEALER_SEAT
from onesuit.live.game import keying
from onesuit.live.game.game import Game
from onesuit.live.game.setup import Setup
from onesuit.live.history import History
from onesuit.live.questions.question import FIRST_SHOWN, Question, Topic
from onesuit.live.views.controls import ANSWER_KEYS, Target
from onesuit.live.views.table import AdviceView, HandView, RehearsalView, TableView, table_view
from onesuit.transcript import wording
from onesuit.transcript.log import Log
from onesuit.transcript.tokens import BLANK, ON_THE_KEYPAD, Kind

_RECENT_KEYS = 30  # The fewest that are listed. The round on the felt is listed whole.
_WAITING_KEYS = 100  # The most that are listed.
_STATEMENTS = {Kind.REFILL: "New pile", Kind.IN: "Back", Kind.ONLY: "Keying", Kind.SWAP: "Seats"}
_LABELS = {"_": "·", "mix": "Shuffle"}
_ORDER_TIP = "Cards landing in the wrong places? Change the deal's order; nothing is keyed again."


@dataclass(frozen=True)
class KeyView:
    """One key of the game."""

    index: int
    text: str  # As a transcript spells it.
    label: str  # As a screen shows it.
    round: int
    place: str
    target: Target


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
    entries: list[KeyView]


@dataclass(frozen=True)
class GameView:
    table: TableView
    recent: list[KeyView]
    waiting: str
    finished: int  # How many rounds `round_view` has.
    trouble: QuestionView | None  # About keys that wait.
    question: QuestionView | None  # It does not stop the keying.
    said: str  # What the latest command did.
    ahead: list[Ahead]
    settings: dict[str, int | str | bool]
    only_mine: bool
    tip: str
    # The shell adds these.
    name: str = ""
    revision: int = 0
    unsaved: str = ""
    advice: AdviceView | None = None
    guess: str = ""  # Why the advice is not certain to be for this dealer.
    notice: str = ""
    rehearsal: RehearsalView | None = None


def game_view(history: History) -> GameView:
    game = history.game
    question = history.question
    asked = question_view(question) if question else None
    end = len(game.log.tokens)
    start = max(0, min(end - _RECENT_KEYS, keying.shown_round(game.log).start))
    return GameView(
        table=_pointable(game),
        recent=_key_views(game, start, end + _WAITING_KEYS),
        waiting=wording.key_names(game.waiting),
        finished=len(game.log.round_starts) - 1,
        trouble=asked if game.waiting else None,
        question=None if game.waiting else asked,
        said=history.said,
        ahead=[] if game.waiting or game.is_over or game.cursor else _ahead(game.log),
        settings=form_values(game.in_force),
        only_mine=game.state.only is not None,
        tip=_ORDER_TIP if game.state.last is None else "",
    )


def round_view(game: Game, number: int) -> RoundView:
    """Show a finished round. `number` counts the rounds that were keyed, from 1."""
    starts = game.log.round_starts
    require_range("The round", number, 1, len(starts) - 1)
    then = game.edited(starts[number], len(game.keys) - starts[number])
    then = replace(then, cursor=None).with_setup(seat=game.seat_before(starts[number]))
    table = replace(_pointable(then), round=game.log.spots[starts[number] - 1].round, over=False)
    seats = [replace(seat, due=False, seat_target=None, score_target=None) for seat in table.seats]
    keys = _key_views(game, starts[number - 1], starts[number])
    return RoundView(replace(table, seats=seats), keys)


def _key_views(game: Game, start: int, end: int) -> list[KeyView]:
    return [_key_view(game, at) for at in range(start, min(end, len(game.keys)))]


def _key_view(game: Game, at: int) -> KeyView:
    key = game.keys[at]
    log = game.log
    if at < len(log.spots):
        round, place = log.spots[at].round, wording.who(log.spots[at].owner)
    else:
        round, place = game.state.rounds_played + 1, "waiting"
    if key.kind in ON_THE_KEYPAD:
        label = _LABELS.get(key.text) or wording.key_name(key)
        name = f"{label} ({place}, round {round})"
    else:
        label = _STATEMENTS.get(key.kind) or key.kind.name.capitalize()
        name = wording.sentence(game.meaning_of(at)).removesuffix(".")
    target = Target("burn" if key.kind == Kind.BURN else "key", name, {"index": at})
    return KeyView(at, key.text, label, round, place, target)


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
    """The table, with all that can be pointed at."""
    log = game.log
    view = table_view(log.state, game.setup.seat, game.setup.rounds)
    dealer = _with_places(view.dealer, DEALER, log)
    seats = [
        replace(
            _with_places(hand, owner, log),
            seat_target=Target("seat", hand.name, {"seat": owner + 1}),
            score_target=Target("score", f"{hand.name}'s score", {"seat": owner + 1}),
        )
        for owner, hand in enumerate(view.seats)
    ]
    cursor = game.cursor if keying.blanks(game) else None
    if cursor is None:
        return replace(view, dealer=dealer, seats=seats)
    return replace(
        view,
        dealer=replace(dealer, due=cursor.owner == DEALER),
        seats=[replace(hand, due=cursor.owner == owner) for owner, hand in enumerate(seats)],
        prompt=wording.deal_prompt(cursor.owner, cursor.slot),
        my_turn=False,
        possible=list(view.unseen),
    )


def _with_places(hand: HandView, owner: int, log: Log) -> HandView:
    """The hand, with a target for each of its cards and empty places."""
    indexes = keying.cards_of(log, owner)
    empty_place = f"{hand.name}'s empty place"
    targets = []
    for at in indexes:
        card = log.tokens[at]
        name = empty_place if card == BLANK else f"{hand.name}'s {wording.key_name(card)}"
        is_hit = log.spots[at].phase == CHOICE
        targets.append(Target("hit" if is_hit else "card", name, {"index": at}))
    slots = []
    shows_last_round = log.state.between_rounds and log.state.last
    if (stand := keying.stand_of(log, owner)) is not None:
        slots = [log.spots[stand].slot]
        targets.append(Target("after-stand", empty_place, {"index": stand}))
    elif not shows_last_round:
        seat = DEALER_SEAT if owner == DEALER else owner + 1
        slots = [place.slot for place in keying.rest_of_deal(log) if place.owner == owner]
        targets += [Target("place", empty_place, {"seat": seat, "slot": slot}) for slot in slots]
    return replace(hand, indexes=indexes, open=slots, targets=targets)


def _ahead(log: Log) -> list[Ahead]:
    state = log.state
    deal = keying.rest_of_deal(log)
    steps = [Ahead(wording.deal_prompt(place.owner, place.slot), "card") for place in deal]
    to_play = state.playing[state.round.turn :]
    if state.round.phase == DOUBLE_CARD:
        steps.append(Ahead(state.prompt, "card"))
        to_play = to_play[1:]
    return steps + [Ahead(f"Seat {seat + 1}'s turn", "turn") for seat in to_play]
