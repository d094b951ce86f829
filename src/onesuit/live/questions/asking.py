"""What the table asks now, if anything. Only a refusal holds up the keys."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from operator import itemgetter

from onesuit.blackjack.hands import hand_name
from onesuit.blackjack.round import CHOICE, DEALING
from onesuit.blackjack.rules import MAX_ROUNDS
from onesuit.errors import ImpossibleCardError
from onesuit.live.game import keying
from onesuit.live.game.alignment import aligned
from onesuit.live.game.game import Game
from onesuit.live.questions.doubts import doubtful_hit
from onesuit.live.questions.question import Option, Question
from onesuit.live.questions.ranking import ranked_mends, wrong_statements
from onesuit.live.questions.shuffles import about_a_habit, about_the_shuffle
from onesuit.transcript.log import Spot, spot_in
from onesuit.transcript.tokens import HIT_KEY, STAND_KEY, Kind, Token, parse
from onesuit.transcript.wording import key_name, key_names, plural, who

# Under the right rules, the odds against them reach this in at most one game in this many.
_CLEAR_ODDS = 100
_DOUBT_WORK = 6000  # This search is made for each key while the question stands.
_CLEARLY = 2.5  # Another mend is left out if the stand is this many times likelier.
_RANKED = 6  # Mends. Those that always work come after them.
_WORK = 20_000  # For the search through slips, in units of `State.work`: a fraction of a second.
_LOOK_AHEAD = 12  # Waiting keys that a mend should let in too.


@lru_cache(maxsize=4)  # Ranking the mends is slow, and both the view and the answer need them.
def question_of(game: Game) -> Question | None:
    if game.waiting:
        return _about_a_refusal(game)
    if game.cursor:
        return None
    if game.is_over:
        return _about_a_stand(game)
    return (
        about_the_shuffle(game)
        or _about_a_stand(game)
        or about_the_rules(game)
        or about_a_habit(game)
    )


def _about_a_stand(game: Game) -> Question | None:
    """Ask whether a seat stood. After Yes and No comes any other mend that is about as likely."""
    doubt = doubtful_hit(game.log, game.advised)
    if doubt is None:
        return None
    text = f"Did seat {doubt.seat + 1} stand on {hand_name(doubt.hand)}"
    if doubt.round <= game.state.rounds_played:
        text += f" in round {doubt.round}"
    if doubt.stands == 2:
        text += ", and the next seat too"
    elif doubt.stands > 2:
        text += f", and the next {doubt.stands - 1} seats too"
    stood = game.edited(doubt.at, 0, [STAND_KEY] * doubt.stands)
    hit = game.edited(doubt.at, 0, [HIT_KEY])
    options = [Option.leading_to(stood, "Yes, it stood"), Option.leading_to(hit, "No, it hit")]

    ranked = ranked_mends(game, len(game.keys) - 1, len(game.keys), _DOUBT_WORK)
    of_stand = sum(weight for weight, mend in ranked if mend.outcomes[0].game == stood)
    others = [(weight, mend) for weight, mend in ranked if mend.outcomes[0].game != stood]
    if others and doubt.stands <= 2 and _CLEARLY * others[0][0] > of_stand:
        options.append(others[0][1])
    return Question("stand", f"{text}?", tuple(options))


def about_the_rules(game: Game) -> Question | None:
    """Offer another deck or habit than was stated, if the cards clearly favour it."""
    if game.keeps_rules:
        return None
    odds, words, switched = max(wrong_statements(game), key=itemgetter(0), default=(0, "", game))
    if odds < _CLEAR_ODDS:
        return None
    switch = Option.leading_to(switched, "Switch")
    keep = Option.leading_to(replace(game, keeps_rules=True), "Keep my rules")
    return Question("rules", f"The cards suggest that {words}.", (switch, keep))


def _about_a_refusal(game: Game) -> Question:
    """Say why the first waiting key is refused, and offer the mends and some ways to go on."""
    waiting = game.waiting
    cause = keying.why_waiting(game)
    text = str(cause).splitlines()[0]
    drop_all = _dropping(game, len(waiting))
    if isinstance(cause, keying.GameOverError):
        more = [_extra_rounds(game)] if waiting[0].kind == Kind.CARD else []
        return Question("refusal", text, (*more, drop_all))
    placed = keying.with_next_card_placed(game)
    mends = _ranked(placed)
    if len(waiting) > 1:
        text = f"{plural(len(waiting), 'key')} wait. {text}"
        drop_first = _dropping(game, 1)
        if all(mend.outcomes != drop_first.outcomes for mend in mends):
            mends.append(drop_first)
    mends.append(drop_all)
    if isinstance(cause, ImpossibleCardError):
        lost = placed.edited(len(placed.log.tokens), 0, parse("lost"))
        mends.append(Option.leading_to(lost, "Just go on, with estimates until a Shuffle"))
    return Question("refusal", text, tuple(mends))


def _ranked(game: Game) -> list[Option]:
    """The mends that let in all the waiting keys or, failing that, the first."""
    entered = len(game.log.tokens)
    mends = ranked_mends(game, entered, entered + _LOOK_AHEAD, _WORK)
    if not mends and len(game.waiting) > 1:
        mends = ranked_mends(game, entered, entered + 1, _WORK)
    all_dropped = game.keys[:entered]  # It is offered anyway.
    return [mend for _, mend in mends if mend.outcomes[0].game.keys != all_dropped][:_RANKED]


def _dropping(game: Game, count: int) -> Option:
    waiting = game.waiting
    text = f"Drop {key_names(waiting[:count])}"
    if count == 1:
        text = f"Drop that {key_name(waiting[0])}"
    if count < len(waiting):
        text += ", and enter the rest"
    return Option.leading_to(game.edited(len(game.log.tokens), count), text)


def _extra_rounds(game: Game) -> Option:
    longer = game.with_enough_rounds()
    if longer == game:  # Its card is impossible too, which is then the next question.
        longer = game.with_setup(rounds=min(MAX_ROUNDS, game.state.rounds_played + 1))
    extra = longer.setup.rounds - game.state.rounds_played
    text = f"Play {extra} extra rounds" if extra > 1 else "Play an extra round"
    return Option.leading_to(longer, text)


def follow_up_of(before: Game, after: Game) -> Question | None:
    """Offer to add or remove a Stand, if a correction changed whether a seat's turn has ended."""
    was_a_mend = bool(before.waiting) and not after.waiting
    if was_a_mend or before.setup != after.setup or _not_cards(before) != _not_cards(after):
        return None
    if (moved := _first_moved(before, after)) is None:
        return None
    at, was, now = moved
    key = after.keys[at]
    if now.phase == DEALING and now.round == was.round:  # The deal lacks a card, which comes first.
        return None
    if key == STAND_KEY and now.hand > was.hand:
        text = f"{who(was.owner).capitalize()}'s turn now ends before its Stand."
        option = Option.leading_to(after.edited(at, 1), "Remove that Stand")
    elif now.phase == CHOICE and now.hand < was.hand:
        seat = who(now.owner)
        text = f"The turn of {seat} now goes on, so the next {key_name(key)} has moved to it."
        option = Option.leading_to(after.edited(at, 0, [STAND_KEY]), f"Add a Stand for {seat}")
    else:
        return None
    return Question("stand", text, (option,))


def _first_moved(before: Game, after: Game) -> tuple[int, Spot, Spot] | None:
    """The first key that is now another hand's: its new index, and where it fell then and now."""
    spots = [*after.log.spots, spot_in(after.state)]  # The last is for a refused key.
    for old, new in aligned(before.keys, after.keys):
        if old is None or new is None or old >= len(before.log.spots) or new >= len(spots):
            continue
        if before.keys[old] == after.keys[new] and before.log.spots[old].hand != spots[new].hand:
            return new, before.log.spots[old], spots[new]
    return None


def _not_cards(game: Game) -> Sequence[Token]:
    return [key for key in game.keys if key.kind != Kind.CARD]
